"""Inputs at the ends of what a kata allows, where a capped queue or a narrow integer first goes wrong."""

from collections.abc import Iterator

from judge.kit.grids import Rows, filled, transposed
from judge.model.value_types import Cell

_Tip = tuple[int, int, int, int]  # a cell, and the step that led to it


def edge_numbers(limit: int) -> list[int]:
    """Up to the limit: those on both sides of 2^7, 2^8, 2^15 and 2^16, and the last two."""
    numbers = {2**bits + step for bits in (7, 8, 15, 16) for step in (-1, 0, 1)} | {limit - 1, limit}
    return sorted(number for number in numbers if 0 < number <= limit)


def strips(max_side: int) -> Iterator[tuple[int, int]]:
    """Rows and columns of narrow grids, which reach each edge number in a coordinate at little cost."""
    for length in edge_numbers(max_side):
        for width in range(1, min(3, max_side) + 1):
            yield width, length
            yield length, width


def starts(rows: int, cols: int) -> list[Cell]:
    """The centre, and each corner."""
    return [(rows // 2, cols // 2), (0, 0), (0, cols - 1), (rows - 1, 0), (rows - 1, cols - 1)]


def symmetries(grid: Rows, start: Cell = (0, 0)) -> list[tuple[Rows, int, int]]:
    """The grid's four turns and their mirror images, with where the start is then.

    The first is the grid itself, and the last its mirror image through the diagonal from the top right.
    """
    found = []
    for rows, (r, c) in (grid, start), (transposed(grid), start[::-1]):
        for upright, y in (rows, r), (rows[::-1], len(rows) - 1 - r):
            found.append(([row[:] for row in upright], y, c))
            found.append(([row[::-1] for row in upright], y, len(rows[0]) - 1 - c))
    return found


def chequered(rows: int, cols: int, first: object, second: object) -> Rows:
    return [[second if (r + c) % 2 else first for c in range(cols)] for r in range(rows)]


def branching(side: int, way: object, wall: object, width: int) -> Rows:
    """A grid on which a search from (0, 0) has a far wider frontier than from any cell of an open one.

    A walled corridor leads to the centre and forks again and again, so that many fronts start at once.
    A `width` of 1 is for steps along the sides. One of 3 is for Minesweeper, where walls show as digits.
    """
    reach, middle = width // 2, side // 2
    line = [(0, c) for c in range(middle)] + [(r, middle) for r in range(middle + 1)]
    tips, length = [(middle, middle, 1, 0)], side // 4
    while length >= 2 * (width + 1):
        tips = _forked(_forked(tips, length, line), length, line)
        length //= 2
    doors = [(r + dr * (reach + 1), c + dc * (reach + 1)) for r, c, dr, dc in tips]
    grid = filled(side, side, way)
    for cells, radius, value in (line, reach + 1, wall), (line + doors, reach, way):
        for r, c in cells:
            for y in range(max(r - radius, 0), min(r + radius + 1, side)):
                for x in range(max(c - radius, 0), min(c + radius + 1, side)):
                    grid[y][x] = value
    return grid


def _forked(tips: list[_Tip], length: int, line: list[Cell]) -> list[_Tip]:
    """Draws the line on from each tip, to its left and to its right, and gives the new tips."""
    forks = []
    for r, c, dr, dc in tips:
        for dy, dx in (dc, dr), (-dc, -dr):
            line += [(r + dy * step, c + dx * step) for step in range(1, length + 1)]
            forks.append((r + dy * length, c + dx * length, dy, dx))
    return forks
