"""What the grid katas have in common."""

from collections.abc import Iterator

Grid = list[list[str]]
Cell = tuple[int, int]

SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))
AROUND = (*SIDES, (-1, -1), (-1, 1), (1, -1), (1, 1))


def drawn(picture: str) -> Grid:
    """A grid from its rows, with spaces between them: `drawn("EM EE")`."""
    return [list(row) for row in picture.split()]


def filled(rows: int, cols: int, value: str) -> Grid:
    return [[value] * cols for _ in range(rows)]


def copied(grid: Grid) -> Grid:
    return [row[:] for row in grid]


def transposed(grid: Grid) -> Grid:
    return [list(column) for column in zip(*grid, strict=True)]


def cells_with(grid: Grid, values: str) -> list[Cell]:
    return [(r, c) for r, row in enumerate(grid) for c, value in enumerate(row) if value in values]


def neighbours(grid: Grid, r: int, c: int, steps: tuple[Cell, ...] = AROUND) -> list[Cell]:
    rows, cols = len(grid), len(grid[0])
    return [(r + dr, c + dc) for dr, dc in steps if 0 <= r + dr < rows and 0 <= c + dc < cols]


def spans(length: int) -> Iterator[slice]:
    """Stretches of a sequence to try dropping: halves first, then quarters, and single items last."""
    width = length
    while width > 1:
        width = (width + 1) // 2
        for start in range(0, length, width):
            yield slice(start, min(start + width, length))
