"""Simpler boards to try when a solution fails: fewer rows, columns, mines or earlier clicks."""

from collections.abc import Iterator

from judge.kit.grids import Grid, cells_with
from judge.kit.shrinking import simpler_grids
from judge.model.value_types import Input

from .rules import REVEALED, reveal


def simpler(board: Grid, click: list[int]) -> Iterator[Input]:
    for smaller, r, c in _cuts(board, *click):
        smaller = _replayed(smaller)
        if smaller[r][c] in "ME":
            yield {"board": smaller, "click": [r, c]}


def _cuts(board: Grid, r: int, c: int) -> Iterator[tuple[Grid, int, int]]:
    if cells_with(board, REVEALED):
        yield _hidden(board), r, c
    yield from simpler_grids(board, "M", "E", (r, c))


def _hidden(board: Grid) -> Grid:
    return [["M" if value == "M" else "E" for value in row] for row in board]


def _replayed(board: Grid) -> Grid:
    """A cut leaves stale digits behind. Clicking the revealed cells again makes the board legal."""
    legal = _hidden(board)
    for r, c in cells_with(board, REVEALED):
        if legal[r][c] == "E":
            legal = reveal(legal, (r, c))
    return legal
