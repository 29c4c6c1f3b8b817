"""Simpler boards to try when a solution fails: fewer rows, columns, mines or earlier clicks."""

from collections.abc import Iterator

from judge.kit import Input, Rows, cells_with, simpler_grids

from .rules import REVEALED, reveal


def simpler(board: Rows, click: list[int]) -> Iterator[Input]:
    for smaller, r, c in _cuts(board, *click):
        smaller = _replayed(smaller)
        if smaller[r][c] in "ME":
            yield {"board": smaller, "click": [r, c]}


def _cuts(board: Rows, r: int, c: int) -> Iterator[tuple[Rows, int, int]]:
    if cells_with(board, REVEALED):
        yield _hidden(board), r, c
    yield from simpler_grids(board, "M", "E", (r, c))


def _hidden(board: Rows) -> Rows:
    return [["M" if value == "M" else "E" for value in row] for row in board]


def _replayed(board: Rows) -> Rows:
    """A cut leaves stale digits behind. Clicking the revealed cells again makes the board legal."""
    legal = _hidden(board)
    for r, c in cells_with(board, REVEALED):
        if legal[r][c] == "E":
            legal = reveal(legal, (r, c))
    return legal
