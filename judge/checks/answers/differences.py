"""Says how a returned value differs from the expected one."""

import reprlib
from typing import Any

from judge.model.value_types import Cell


def is_grid(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, list) for row in value)


def as_rows(answer: Any) -> Any:
    """A plain list, such as one of nodes, is one row."""
    return answer if is_grid(answer) else [answer]


def wrong_cells(expected: Any, actual: Any) -> tuple[Cell, ...]:
    if not _same_grid_shape(expected, actual):
        return ()
    return tuple(
        (r, c) for r, row in enumerate(expected) for c, value in enumerate(row) if repr(actual[r][c]) != repr(value)
    )


def describe_difference(expected: Any, actual: Any) -> str:
    if cells := wrong_cells(expected, actual):
        r, c = cells[0]
        others = f" ({len(cells):,} cells are wrong)" if len(cells) > 1 else ""
        return f"cell ({r}, {c}) is {reprlib.repr(actual[r][c])} but should be {expected[r][c]!r}{others}"
    if is_grid(expected) and is_grid(actual):
        widths = {len(row) for row in actual}
        shape = f"a {len(actual)}x{len(actual[0])} grid" if len(widths) == 1 else "rows of different lengths"
        return f"it returned {shape} instead of a {len(expected)}x{len(expected[0])} grid"
    if isinstance(expected, list) and isinstance(actual, list) and not is_grid(expected):
        if len(actual) != len(expected):
            return f"it returned {len(actual)} items instead of {len(expected)}"
        index = next(index for index, value in enumerate(expected) if repr(value) != repr(actual[index]))
        return f"item {index} is {reprlib.repr(actual[index])} but should be {expected[index]!r}"
    wanted = "a list of rows, each a list of cells" if is_grid(expected) else reprlib.repr(expected)
    return f"it returned {reprlib.repr(actual)} instead of {wanted}"


def _same_grid_shape(expected: Any, actual: Any) -> bool:
    return is_grid(expected) and is_grid(actual) and list(map(len, expected)) == list(map(len, actual))
