"""Grids as lists of rows: making them, and walking them."""

from collections.abc import Container
from typing import Any

from judge.model.value_types import Cell

Rows = list[list[Any]]

SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))
AROUND = (*SIDES, (-1, -1), (-1, 1), (1, -1), (1, 1))


def drawn(picture: str) -> Rows:
    """A grid from its rows, with spaces between them: `drawn("EM EE")`."""
    return [list(row) for row in picture.split()]


def filled(rows: int, cols: int, value: object) -> Rows:
    return [[value] * cols for _ in range(rows)]


def copied(grid: Rows) -> Rows:
    return [row[:] for row in grid]


def transposed(grid: Rows) -> Rows:
    return [list(column) for column in zip(*grid, strict=True)]


def cells_with(grid: Rows, values: Container[Any]) -> list[Cell]:
    return [(r, c) for r, row in enumerate(grid) for c, value in enumerate(row) if value in values]


def neighbours(grid: Rows, r: int, c: int, steps: tuple[Cell, ...] = AROUND) -> list[Cell]:
    rows, cols = len(grid), len(grid[0])
    return [(r + dr, c + dc) for dr, dc in steps if 0 <= r + dr < rows and 0 <= c + dc < cols]


def counts_around(grid: Rows, value: object) -> list[list[int]]:
    """For each cell, how many of its eight neighbours hold the value."""
    counts = filled(len(grid), len(grid[0]), 0)
    for cell in cells_with(grid, [value]):
        for r, c in neighbours(grid, *cell):
            counts[r][c] += 1
    return counts


def grid_size(**arguments: Any) -> int:
    """Of the grid that is the first argument."""
    grid = next(iter(arguments.values()))
    return len(grid) * len(grid[0])


def grid_label(**arguments: Any) -> str:
    grid = next(iter(arguments.values()))
    return f"{len(grid)}x{len(grid[0])}"


def grid_objection(grid: Rows, max_side: int, symbols: str | None = None) -> str | None:
    rows, cols = len(grid), len(grid[0]) if grid else 0
    if not (1 <= rows <= max_side and 1 <= cols <= max_side):
        return f"the grid is {rows}x{cols}, and sides are 1 to {max_side}"
    return symbol_objection(grid, symbols) if symbols else None


def symbol_objection(grid: Rows, symbols: str) -> str | None:
    for r, c in cells_with(grid, set().union(*grid) - set(symbols)):
        return f"cell ({r}, {c}) is {grid[r][c]!r}, and cells are {', '.join(symbols)}"
    return None


def regions(cells: list[Cell], steps: tuple[Cell, ...]) -> list[list[Cell]]:
    """The cells in connected groups. The first group holds the first cell."""
    unseen, found = set(cells), []
    for start in cells:
        if start in unseen:
            unseen.remove(start)
            region = [start]
            found.append(region)
            for r, c in region:
                for dr, dc in steps:
                    if (near := (r + dr, c + dc)) in unseen:
                        unseen.remove(near)
                        region.append(near)
    return found
