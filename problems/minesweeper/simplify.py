"""Simpler boards to try when a solution fails: fewer rows, columns, mines or earlier clicks."""

from collections.abc import Iterator

from judge.problem import Input

from .._shared.grid import Grid, cells_with, copied, spans, transposed
from .rules import REVEALED, reveal


def simpler(board: Grid, click: list[int]) -> Iterator[Input]:
    for smaller, r, c in _cuts(board, *click):
        smaller = _replayed(smaller)
        if smaller[r][c] in "ME":
            yield {"board": smaller, "click": [r, c]}


def _cuts(board: Grid, r: int, c: int) -> Iterator[tuple[Grid, int, int]]:
    if cells_with(board, REVEALED):
        yield _hidden(board), r, c
    for rows, row in _without_rows(board, r):
        yield rows, row, c
    for columns, column in _without_rows(transposed(board), c):
        yield transposed(columns), r, column
    mines = cells_with(board, "M")
    for span in [slice(None), *spans(len(mines))] if mines else []:
        cleared = copied(board)
        for y, x in mines[span]:
            cleared[y][x] = "E"
        yield cleared, r, c


def _without_rows(board: Grid, clicked: int) -> Iterator[tuple[Grid, int]]:
    """A click in a dropped row moves to the nearest row that is left."""
    for span in spans(len(board)):
        rows = board[: span.start] + board[span.stop :]
        dropped_above = max(0, min(clicked, span.stop) - span.start)
        yield rows, min(clicked - dropped_above, len(rows) - 1)


def _hidden(board: Grid) -> Grid:
    return [["M" if value == "M" else "E" for value in row] for row in board]


def _replayed(board: Grid) -> Grid:
    """A cut leaves stale digits behind. Clicking the revealed cells again makes the board legal."""
    legal = _hidden(board)
    for r, c in cells_with(board, REVEALED):
        if legal[r][c] == "E":
            legal = reveal(legal, (r, c))
    return legal
