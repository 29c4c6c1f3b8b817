"""The games in progress, and what the page is told of each. It is never told where hidden mines are."""

import contextlib
import datetime
import importlib.util
import itertools
import secrets
from dataclasses import dataclass
from typing import Any

from judge.mines.analysis import analyse
from judge.mines.board import Board, BoardError, Field, Grid, members, without
from judge.mines.game import Game
from judge.mines.generation import LEVELS, USUAL_DENSITY, Safety, daily, generate, level_grid
from judge.mines.networks import SIZES, Network, named_network
from judge.mines.no_guess import Method
from judge.mines.playout import Rule
from judge.model.errors import InputError
from judge.play.learner import Learner, WrongReveal
from judge.views.links import routes

_GAMES_KEPT = 20  # one for each open tab


@dataclass
class _Session:
    game: Game
    choice: str
    no_guess: bool
    drawing: dict[str, Any]
    wrong: WrongReveal | None = None
    prints: str = ""
    is_left: bool = False  # its tab has started another, though a copy of that tab may still show it


class GameIsGone(InputError):
    pass


class Games:
    def __init__(self, learner: Learner | None, own: Network | None, seed: int | None) -> None:
        self.learner = learner
        self._own = own
        self._seeds = itertools.count(secrets.randbelow(10**9) if seed is None else seed)
        self._sessions: dict[str, _Session] = {}
        if own:
            own.layout()  # one that is too large to draw is refused at the start

    def menu(self) -> dict[str, dict[str, str]]:
        """The menu's groups, each with a title for each choice. The page starts on the first choice."""
        menu = {"Yours": {"own": self._own.title}} if self._own else {}
        menu["Grids"] = {level: level for level in LEVELS}
        menu["Daily"] = {f"daily-{level}": f"daily {level}" for level in LEVELS}
        if not self.learner and importlib.util.find_spec("networkx"):
            menu["Networks"] = {name: name for name in SIZES}
        return menu

    def new_game(self, choice: str, no_guess: bool, after: str = "") -> dict[str, Any]:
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
            fewest = min(3, max(field.size // 3, 1))  # with fewer, a small field is won by its first click
            mines = min(max(round(field.size * USUAL_DENSITY), fewest), field.size - 1)

        todays = daily(level, datetime.date.today())[0] if level != choice else None
        game = Game(field, mines, lambda click: todays or _deal(field, mines, seed, click, session.no_guess))
        name, session = secrets.token_hex(8), _Session(game, choice, no_guess, _drawing(field))
        self._sessions[name] = session
        if todays:
            self.click(name, todays.click)  # it needs no guess from this cell only
        if after in self._sessions:
            self._sessions[after].is_left = True
        for old in sorted(self._sessions, key=lambda each: not self._sessions[each].is_left)[:-_GAMES_KEPT]:
            del self._sessions[old]
        return self.about(name)

    def click(self, name: str, cell: Any) -> None:
        session = self._session(name, cell)
        if session.wrong or not session.game.can_click(cell):
            return
        if self.learner:
            session.wrong = self.learner.click(session.game, cell)
            session.prints = self.learner.prints
        else:
            session.game.click(cell)

    def flag(self, name: str, cell: Any) -> None:
        if not (session := self._session(name, cell)).wrong:
            session.game.flag(cell)

    def set_no_guess(self, name: str, no_guess: bool) -> None:
        """Turns no-guess boards on or off. That counts for this game too, as long as no mine has been dealt."""
        self._session(name).no_guess = no_guess

    def about(self, name: str) -> dict[str, Any]:
        """What a page needs to take the game up."""
        session = self._session(name)
        return {"game": name, "choice": session.choice, "noGuess": session.no_guess, "field": session.drawing}

    def state(self, name: str, with_chances: bool) -> dict[str, Any]:
        session = self._session(name)
        game, wrong = session.game, session.wrong
        cells = _cells(game)
        for cell, value in enumerate(wrong.values if wrong else ()):
            if value not in ("E", "M") or cells[cell] != "flag":
                cells[cell] = {"E": "hidden", "M": "mine", "B": "0", "X": "exploded"}.get(value, value)
        chances = analyse(game.position).probabilities if with_chances and game.status == "playing" else None
        finished = game.finished()
        return {
            "status": "wrong" if wrong else game.status,
            "isDealt": bool(game.board),
            "message": wrong.message if wrong else "",
            "wrong": wrong.cell if wrong else None,
            "prints": session.prints,
            "cells": cells,
            "minesLeft": game.mines - cells.count("flag"),
            "finished": members(finished),
            "components": len(game.components(finished)),
            "chances": chances,
        }

    def hint(self, name: str) -> dict[str, Any]:
        session = self._session(name)
        cell, text = (None, "The game is over.") if session.wrong else _hint_for(session.game)
        return {"cell": cell, "text": text}

    def _session(self, name: str, cell: Any = 0) -> _Session:
        if name not in self._sessions:
            raise GameIsGone("This game has ended. Start a new one.")
        if type(cell) is not int or not 0 <= cell < self._sessions[name].game.field.size:
            raise InputError("There is no such cell.")
        return self._sessions[name]


def _hint_for(game: Game) -> tuple[int | None, str]:
    """The next hint, from what the player can see: the cell that it is about, and what to say."""
    if not game.board:
        return None, "The first click is always safe."
    if game.status != "playing":
        return None, "The game is over."
    analysis, mention = analyse(game.position), game.field.mention
    for each in analysis.findings:  # first, since the player reasons from their flags
        if game.flags >> each.cell & 1 and not each.is_mine:
            return each.cell, f"Wrong flag: take it off {mention(each.cell)}, which is safe. {each.reason}"
    # In the order in which they were found, so that each reason rests on what the player already has.
    for each in analysis.findings:
        if not game.flags >> each.cell & 1:
            return each.cell, f"{'A mine' if each.is_mine else 'Safe'}: {mention(each.cell)}. {each.reason}"
    if analysis.guess is None or not analysis.probabilities:
        return None, "This position is too hard to count."
    guess, chance = analysis.guess, analysis.probabilities[analysis.guess]
    text = f"Nothing is sure. The safest guess is {mention(guess)}, a mine with chance {chance:.0%}."
    return guess, f"{text} Take your flag off it first." if game.flags >> guess & 1 else text


def _cells(game: Game) -> list[str]:
    cells = ["flag" if game.flags >> cell & 1 else "hidden" for cell in range(game.field.size)]
    for cell, number in game.position.shown.items():
        cells[cell] = str(number)
    if game.board and game.status != "playing":
        for cell in members(without(game.flags, game.board.mine_set)):
            cells[cell] = "misflag"
        for cell in members(without(game.board.mine_set, game.flags)):
            cells[cell] = "exploded" if cell == game.exploded else "flag" if game.status == "won" else "mine"
    return cells


def _deal(field: Field, mines: int, seed: int, click: int, no_guess: bool) -> Board:
    """Deals a board that the first click does not win, if the field has one. A hub leaves no room for a zero."""
    more_clicks = range(2, field.size + 1)
    method: Method | None = "repair" if no_guess else None
    rule: Rule | None = "pairs" if no_guess and isinstance(field, Grid) else None
    ways: list[tuple[Safety, range | None]] = [("zero", more_clicks), ("cell", more_clicks), ("cell", None)]
    for safety, three_bv in ways[:1] if no_guess else ways:
        with contextlib.suppress(BoardError):
            return generate(
                field, mines, seed, click=click, safety=safety, no_guess=method, rule=rule, three_bv=three_bv
            )
    raise BoardError("No board without a guess starts from that cell. Try another, or turn off No guessing.")


def _drawing(field: Field) -> dict[str, Any]:
    cells = range(field.size)
    places: list[tuple[float, float]] = []
    links: list[tuple[int, int]] = []
    if isinstance(field, Grid):
        places = [(cell % field.cols, cell // field.cols) for cell in cells]
    elif isinstance(field, Network):
        places = field.layout()
        links = [(cell, other) for cell in cells for other in field.neighbours(cell) if cell < other]
    return {
        "isGrid": isinstance(field, Grid),
        "names": [*map(field.name, cells)],
        "places": places,
        "neighbours": [*map(field.neighbours, cells)],
        "links": routes(places, links),
    }
