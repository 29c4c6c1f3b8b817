"""Lets the learner's updateBoard make a reveal, and checks what it did."""

from pathlib import Path
from typing import NamedTuple

from judge.checks.answers.differences import wrong_cells
from judge.checks.diagnosis.study import summary
from judge.checks.suite import Item
from judge.languages.register import in_child_processes, load_source
from judge.languages.source import NothingToRun
from judge.mines.board_files import as_played, cell_json
from judge.mines.game import Game
from judge.model.errors import InputError
from judge.model.problem import Problem
from judge.runners.limits import Limits
from judge.runners.runner import Mode, Runner, run_one
from judge.sources.solution_file import read_solution


class Slip(NamedTuple):
    message: str
    # The first wrong cell, and the board as the solution left it, if it returned one.
    cell: int | None = None
    values: tuple[str, ...] = ()


class Learner:
    def __init__(self, path: Path, entry: str | None, problem: Problem) -> None:
        self.name = path.name
        self._path, self._entry, self._problem = path, entry, problem
        self._runner = self._load()

    def reload(self) -> None:
        """For each new game, so that a mended file is tried without starting the server again."""
        runner = self._load()
        self._runner.close()
        self._runner = runner

    def click(self, game: Game, cell: int) -> Slip | None:
        """The game goes on only if the solution's board is the right one."""
        board = as_played(game.board_for(cell), game.opened)
        item = Item(self._problem, "play", {"board": board, "click": cell_json(game.field, cell)})
        outcome = run_one(self._runner, item.input, Mode())
        if item.accepts(outcome):
            game.click(cell)
            return None
        if not (wrong := wrong_cells(item.expected, outcome.value)):
            return Slip(summary(item, outcome))
        r, c = wrong[0]
        returned = tuple(str(value)[:3] for row in outcome.value for value in row)
        return Slip(summary(item, outcome), r * len(item.expected[0]) + c, returned)

    def close(self) -> None:
        self._runner.close()

    def _load(self) -> Runner:
        try:
            source = load_source(read_solution(self._path), self.name, self._problem.signature, self._entry)
            return in_child_processes(source, self._problem, Limits())()
        except NothingToRun as reason:
            raise InputError(f"{self.name} cannot play yet. {reason.message}") from None
