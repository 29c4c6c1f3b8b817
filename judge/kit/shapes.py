"""Families of ever larger grids."""

from collections.abc import Callable

from judge.kit.grids import Rows, filled
from judge.model.problem import Shape
from judge.model.value_types import Input

_THOROUGH_SIDES = (256, 1000)
_COUNTED_SIDES = (8, 16, 32, 64, 128)


def winding(side: int, way: object, wall: object, width: int) -> Rows:
    """Walls with a gap at alternate ends, so that a way of this width winds to and fro."""
    grid, gap = filled(side, side, way), [way] * min(width, 2)
    for turn, r in enumerate(range(width, side, width + 1)):
        rest = [wall] * (side - len(gap))
        grid[r] = gap + rest if turn % 2 else rest + gap
    return grid


def squares(name: str, title: str, build: Callable[[int], Input], max_side: int) -> Shape:
    return Shape(name, build, tuple(sorted({8, 16, 32, 50, 128, max_side})), title, _THOROUGH_SIDES, _COUNTED_SIDES)


def small_squares(name: str, title: str, build: Callable[[int], Input]) -> Shape:
    """For growth alone, where other shapes have shown what the stack does."""
    return Shape(name, build, (8, 16, 32), title, counted_steps=_COUNTED_SIDES)


def grid_shapes(
    open_grid: Callable[[int, int], Input], corridor: Callable[[int], Input], max_side: int
) -> tuple[Shape, ...]:
    lengths, longer = (max_side, 2048), (8192, 65536)
    return (
        squares("square", "square boards", lambda side: open_grid(side, side), max_side),
        squares("winding", "winding corridors", corridor, min(max_side, 128)),
        Shape("row", lambda length: open_grid(1, length), lengths, "single rows", longer, counted_steps=()),
        Shape("column", lambda length: open_grid(length, 1), lengths, "single columns", longer, counted_steps=()),
    )
