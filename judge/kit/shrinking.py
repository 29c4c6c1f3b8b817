"""Simpler grids to try when a solution fails."""

from collections.abc import Iterator

from judge.kit.grids import Rows, cells_with, copied, transposed
from judge.model.value_types import Cell


def spans(length: int) -> Iterator[slice]:
    """Stretches of a sequence to try dropping: halves first, then quarters, and single items last."""
    width = length
    while width > 1:
        width = (width + 1) // 2
        for start in range(0, length, width):
            yield slice(start, min(start + width, length))


def simpler_grids(grid: Rows, marked: object, plain: object, start: Cell = (0, 0)) -> Iterator[tuple[Rows, int, int]]:
    """With fewer rows, columns or marked cells, and where the start is then."""
    r, c = start
    for rows, row in _without_rows(grid, r):
        yield rows, row, c
    for columns, column in _without_rows(transposed(grid), c):
        yield transposed(columns), r, column
    marks = cells_with(grid, [marked])
    for span in [slice(None), *spans(len(marks))] if marks else []:
        cleared = copied(grid)
        for y, x in marks[span]:
            cleared[y][x] = plain
        yield cleared, r, c


def _without_rows(grid: Rows, start: int) -> Iterator[tuple[Rows, int]]:
    """A start in a dropped row moves to the nearest row that is left."""
    for span in spans(len(grid)):
        rows = grid[: span.start] + grid[span.stop :]
        dropped_above = max(0, min(start, span.stop) - span.start)
        yield rows, min(start - dropped_above, len(rows) - 1)
