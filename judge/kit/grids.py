"""What the grid katas have in common."""

from collections.abc import Container
from typing import Any

Grid = list[list[Any]]
Cell = tuple[int, int]

SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))
AROUND = (*SIDES, (-1, -1), (-1, 1), (1, -1), (1, 1))


def drawn(picture: str) -> Grid:
    """A grid from its rows, with spaces between them: `drawn("EM EE")`."""
    return [list(row) for row in picture.split()]


def filled(rows: int, cols: int, value: object) -> Grid:
    return [[value] * cols for _ in range(rows)]


def copied(grid: Grid) -> Grid:
    return [row[:] for row in grid]


def transposed(grid: Grid) -> Grid:
    return [list(column) for column in zip(*grid, strict=True)]


def cells_with(grid: Grid, values: Container[Any]) -> list[Cell]:
    return [(r, c) for r, row in enumerate(grid) for c, value in enumerate(row) if value in values]


def neighbours(grid: Grid, r: int, c: int, steps: tuple[Cell, ...] = AROUND) -> list[Cell]:
    rows, cols = len(grid), len(grid[0])
    return [(r + dr, c + dc) for dr, dc in steps if 0 <= r + dr < rows and 0 <= c + dc < cols]


def size(**arguments: Any) -> int:
    """Of the grid that is the first argument."""
    grid = next(iter(arguments.values()))
    return len(grid) * len(grid[0])


def label(**arguments: Any) -> str:
    grid = next(iter(arguments.values()))
    return f"{len(grid)}x{len(grid[0])}"


def shape_objection(grid: Grid, max_side: int) -> str | None:
    rows, cols = len(grid), len(grid[0]) if grid else 0
    return (
        None
        if 1 <= rows <= max_side and 1 <= cols <= max_side
        else f"the grid is {rows}x{cols}, and sides are 1 to {max_side}"
    )


def symbol_objection(grid: Grid, symbols: str) -> str | None:
    strange = cells_with(grid, {value for row in grid for value in row} - set(symbols))
    return next((f"cell ({r}, {c}) is {grid[r][c]!r}, and cells are {', '.join(symbols)}" for r, c in strange), None)


def regions(cells: list[Cell], steps: tuple[Cell, ...]) -> list[list[Cell]]:
    """The cells in connected groups. The first group holds the first cell."""
    unseen, found = set(cells), []
    for start in cells:
        if start in unseen:
            unseen.remove(start)
            found.append(region := [start])
            for r, c in region:
                for dr, dc in steps:
                    if (near := (r + dr, c + dc)) in unseen:
                        unseen.remove(near)
                        region.append(near)
    return found
