"""The games in progress, and what the page is told of each. It is never told where hidden mines are."""

import contextlib
import datetime
import importlib.util
import itertools
import secrets
from dataclasses import dataclass
from typing import Any

from judge.mines.analysis import analyse
from judge.mines.board import Board
from judge.mines.cellsets import members
from judge.mines.field import BoardError, Field, Grid
from judge.mines.game import Game
from judge.mines.generation import LEVELS, USUAL_DENSITY, daily, generate, level_grid
from judge.mines.networks import SIZES, Network, named_network
from judge.model.errors import InputError
from judge.play.learner import Learner, Slip

_GAMES_KEPT = 20  # one for each open tab


@dataclass
class _Seat:
    game: Game
    slip: Slip | None = None


class Table:
    def __init__(self, learner: Learner | None, own: Network | None, seed: int | None) -> None:
        self.learner = learner
        self._own = own
        self._seeds = itertools.count(secrets.randbelow(10**9) if seed is None else seed)
        self._seats: dict[str, _Seat] = {}
        if own:
            own.layout()  # one that is too large to draw is refused at the start

    def menu(self) -> dict[str, dict[str, str]]:
        """Titles by choice, in groups. The first is where the page starts."""
        menu = {"Yours": {"own": self._own.title}} if self._own else {}
        menu["Grids"] = {level: level for level in LEVELS}
        menu["Daily"] = {f"daily-{level}": f"daily {level}" for level in LEVELS}
        if not self.learner and importlib.util.find_spec("networkx"):
            menu["Networks"] = {name: name for name in SIZES}
        return menu

    def new_game(self, choice: str, no_guess: bool) -> dict[str, Any]:
        if not any(choice in group for group in self.menu().values()):
            raise InputError("That is not on the menu.")
        if self.learner:
            self.learner.reload()
        seed, level = next(self._seeds), choice.removeprefix("daily-")
        field: Field
        if level in LEVELS:
            field, mines = level_grid(level), LEVELS[level][2]
        else:
            field = self._own if choice == "own" and self._own else named_network(choice, seed=seed)
            mines = min(max(round(field.size * USUAL_DENSITY), 1), field.size - 1)

        name = secrets.token_hex(8)
        if level != choice:
            board = daily(level, datetime.date.today())[0]
            self._seats[name] = _Seat(Game(field, mines, lambda click: board))
            self.click(name, board.click)  # it needs no guess from this cell only
        else:
            self._seats[name] = _Seat(Game(field, mines, lambda click: _deal(field, mines, seed, click, no_guess)))
        for old in list(self._seats)[:-_GAMES_KEPT]:
            del self._seats[old]
        return {"game": name, "field": _drawing(field)}

    def click(self, name: str, cell: Any) -> None:
        seat = self._seat(name, cell)
        if seat.slip or not seat.game.can_click(cell):
            return
        if self.learner:
            seat.slip = self.learner.click(seat.game, cell)
        else:
            seat.game.click(cell)

    def flag(self, name: str, cell: Any) -> None:
        if not (seat := self._seat(name, cell)).slip:
            seat.game.flag(cell)

    def state(self, name: str, with_chances: bool) -> dict[str, Any]:
        seat = self._seat(name)
        game, slip = seat.game, seat.slip
        cells = ["flag" if game.flags >> cell & 1 else "hidden" for cell in range(game.field.size)]
        for cell, number in game.position.shown.items():
            cells[cell] = str(number)
        if game.board and game.status != "playing":
            for cell in game.board.mines:
                cells[cell] = "exploded" if cell == game.exploded else "flag" if game.status == "won" else "mine"
        for cell, value in enumerate(slip.values if slip else ()):
            cells[cell] = {"E": "hidden", "M": "mine", "B": "0", "X": "exploded"}.get(value, value)
        chances = analyse(game.position).probabilities if with_chances and game.status == "playing" else None
        return {
            "status": "wrong" if slip else game.status,
            "message": slip.message if slip else "",
            "wrong": slip.cell if slip else None,
            "cells": cells,
            "minesLeft": game.mines - cells.count("flag"),
            "finished": members(game.finished()),
            "components": len(game.components()),
            "chances": chances,
        }

    def hint(self, name: str) -> dict[str, Any]:
        game = self._seat(name).game
        if game.status != "playing" or not game.board:
            return {"cell": None, "text": "The first click is always safe." if not game.board else "The game is over."}
        analysis = analyse(game.position)
        # In the order in which they were found, so that each reason rests on what the player already has.
        for each in analysis.findings:
            if not (each.is_mine and game.flags >> each.cell & 1):
                return {
                    "cell": each.cell,
                    "text": f"{'A mine' if each.is_mine else 'Safe'}: {game.field.mention(each.cell)}. {each.reason}",
                }
        if analysis.guess is None or not analysis.probabilities:
            return {"cell": None, "text": "This position is too hard to count."}
        chance = f"a mine with chance {analysis.probabilities[analysis.guess]:.0%}"
        return {
            "cell": analysis.guess,
            "text": f"Nothing is sure. The safest guess is {game.field.mention(analysis.guess)}, {chance}.",
        }

    def _seat(self, name: str, cell: Any = 0) -> _Seat:
        if name not in self._seats:
            raise InputError("This game has ended. Start a new one.")
        if type(cell) is not int or not 0 <= cell < self._seats[name].game.field.size:
            raise InputError("There is no such cell.")
        return self._seats[name]


def _deal(field: Field, mines: int, seed: int, click: int, no_guess: bool) -> Board:
    if no_guess:
        try:
            return generate(
                field, mines, seed, click=click, no_guess="repair", rule="pairs" if isinstance(field, Grid) else None
            )
        except BoardError:
            raise BoardError(
                "No board without a guess starts from that cell. Try another, or turn off No guessing."
            ) from None
    with contextlib.suppress(BoardError):
        return generate(field, mines, seed, click=click)
    return generate(field, mines, seed, click=click, safety="cell")  # a hub leaves no room for a zero


def _drawing(field: Field) -> dict[str, Any]:
    cells = range(field.size)
    places: list[tuple[float, float]] = []
    if isinstance(field, Grid):
        places = [(cell % field.cols, cell // field.cols) for cell in cells]
    elif isinstance(field, Network):
        places = field.layout()
    return {
        "isGrid": isinstance(field, Grid),
        "names": [*map(field.name, cells)],
        "places": places,
        "neighbours": [*map(field.neighbours, cells)],
    }
