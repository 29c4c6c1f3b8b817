"""Records the order in which a solution changes cells.

Every `container[key] = value` is noted as it happens. Only afterwards is it clear which containers made
up the grid: the one that was passed in, a copy of it, a flat list, or a dict by (row, column). Where the answer is
a number, the cells are whichever marks the solution made most of: in the grid, in one of its own, or in a set.
"""

import sys
from collections.abc import Callable, Collection, Iterator, Reversible
from itertools import islice
from types import FrameType
from typing import Any, NamedTuple

from .ledger import OutOfWork
from .tally import Tally
from .variables import simple_variables

MOST_STORES = 30_000
MOST_STEPS = 10_000
_SHOWN = 8

Rows = list[list[Any]]
Change = tuple[int, int, Any]
# Which cells a store changes, if the grid is held in one particular way.
Layout = Callable[["_Store"], Iterator[Change]]


class _Store(NamedTuple):
    container: Any
    key: Any
    value: Any
    moment: tuple[Any, ...]


class _Spy:
    __slots__ = ("_container", "_line", "_recorder")

    def __init__(self, recorder: "Recorder", line: int, container: Any) -> None:
        self._recorder, self._line, self._container = recorder, line, container

    def __getitem__(self, key: Any) -> Any:
        return self._container[key]

    def __setitem__(self, key: Any, value: Any) -> None:
        self._container[key] = value
        self._recorder.note(self._line, self._container, key, value, sys._getframe(1))

    def add(self, *values: Any) -> Any:
        if isinstance(self._container, set) and values[0] not in self._container:
            self._recorder.note(self._line, self._container, values[0], True, sys._getframe(1))
        return self._container.add(*values)


class Recorder:
    def __init__(self, tally: Tally) -> None:
        self._tally = tally
        self._stores: list[_Store] | None = None
        self._labels: dict[FrameType, str] = {}
        self.with_variables = False

    def into(self, line: int, container: Any) -> _Spy:
        return _Spy(self, line, container)

    def record(self, solve: Callable[..., Any], arguments: list[Any], before: Rows, reply: dict[str, Any]) -> Any:
        given_rows = arguments[0][:] if _has_shape(arguments[0], before) else []
        stores = self._stores = []
        value = None
        try:
            value = solve(arguments)
            return value
        finally:
            self._stores, self._labels = None, {}
            after: Any = value if _has_shape(value, before) else [value] if _has_shape([value], before) else None
            grids: list[Rows] = [grid for grid in (after, given_rows, *self._grids_in_scope(before)) if grid]
            layouts = [*map(_by_rows, grids), *_single_containers(stores, before)]
            attempts = (_steps(stores, layout, before) for layout in layouts)
            if after:
                reply["steps"] = next((steps for steps, grid in attempts if grid == [[*row] for row in after]), None)
            else:
                reply["steps"] = max((steps for steps, _ in attempts), key=_marks, default=None) or None

    def note(self, line: int, container: Any, key: Any, value: Any, frame: FrameType) -> None:
        if self._stores is None or not isinstance(container, list | dict | set):
            return
        if len(self._stores) == MOST_STORES:
            raise OutOfWork
        if isinstance(key, slice):
            value = container
        value = [row[:] if type(row) is list else row for row in value] if type(value) is list else value
        depth = self._tally.calls.enter(frame)
        calls = [self._label(each) for each in islice(reversed(self._tally.calls.path), _SHOWN)]
        pending = self._tally.pending
        variables = simple_variables(frame) if self.with_variables else {}
        moment = (line, depth, None if pending is None else len(pending), calls, _ends(pending or ()), variables)
        self._stores.append(_Store(container, key, value, moment))

    def _label(self, frame: FrameType) -> str:
        if frame not in self._labels:
            code, values = frame.f_code, frame.f_locals
            shown = [_text(values.get(name)) for name in code.co_varnames[: code.co_argcount]]
            cells = [text for text in shown if text[0] in "-0123456789("]
            self._labels[frame] = f"{code.co_name}({', '.join(cells)})"
        return self._labels[frame]

    def _grids_in_scope(self, before: Rows) -> Iterator[Rows]:
        """Grids of the right shape that the variables of the outermost calls still hold."""
        for frame in islice(self._tally.calls.path, 4):
            for value in frame.f_locals.values():
                for each in (value, *getattr(value, "__dict__", {}).values()):
                    if _has_shape(each, before):
                        yield each


def _single_containers(stores: list[_Store], before: Rows) -> list[Layout]:
    cols = len(before[0])
    containers = {id(store.container): store.container for store in stores}.values()
    whole = (each for each in containers if type(each) is not list or len(each) == len(before) * cols)
    return [_in_one(container, cols) for container in islice(whole, 20)]


def _marks(steps: list[Any]) -> tuple[bool, int]:
    """Marks of a search go before a table of numbers that was filled in on the way, and many before few."""
    return len({step[2] for step in steps}) == 1, len(steps)


def _by_rows(grid: Rows) -> Layout:
    row_numbers = {id(row): r for r, row in enumerate(grid)}

    def changes(store: _Store) -> Iterator[Change]:
        if store.container is grid:  # whole rows are replaced
            rows = enumerate(store.value) if isinstance(store.key, slice) else [(store.key % len(grid), store.value)]
            yield from ((r, c, value) for r, row in rows if type(row) is list for c, value in enumerate(row))
        elif (r := row_numbers.get(id(store.container))) is not None:
            if isinstance(store.key, slice):
                yield from ((r, c, value) for c, value in enumerate(store.value))
            else:
                yield r, store.key % max(len(store.container), 1), store.value

    return changes


def _in_one(container: Any, cols: int) -> Layout:
    def changes(store: _Store) -> Iterator[Change]:
        if store.container is container:
            cell = divmod(store.key, cols) if type(store.key) is int else store.key
            cell = (int(cell.real), int(cell.imag)) if type(cell) is complex else cell
            if isinstance(cell, tuple) and [type(each) for each in cell] == [int, int]:
                yield cell[0], cell[1], store.value

    return changes


def _steps(stores: list[_Store], layout: Layout, before: Rows) -> tuple[list[Any], Rows]:
    """The stores that change a cell, and the grid that they lead to."""
    grid = [row[:] for row in before]
    steps: list[Any] = []
    for store in stores:
        for r, c, value in layout(store):
            if 0 <= r < len(grid) and 0 <= c < len(grid[r]) and grid[r][c] != value and len(steps) < MOST_STEPS:
                grid[r][c] = value
                is_plain = (type(value) is int and abs(value) < 1e9) or (type(value) is str and len(value) < 9)
                steps.append((r, c, value if is_plain else _text(value), *store.moment))
    return steps, grid


def _has_shape(value: Any, grid: Rows) -> bool:
    if not isinstance(value, list | tuple):
        return False
    return [len(row) if isinstance(row, list | tuple) else None for row in value] == list(map(len, grid))


def _ends(items: Collection[Any]) -> list[str]:
    if len(items) <= _SHOWN:
        return [_text(item) for item in items]
    if not isinstance(items, Reversible):
        return [*map(_text, islice(items, _SHOWN - 1)), "..."]
    last = list(islice(reversed(items), 3))
    return [*map(_text, islice(items, 4)), "...", *map(_text, reversed(last))]


def _text(value: Any) -> str:
    """Short, and without running any of the user's code."""
    if type(value) in (bool, complex) or (type(value) is int and abs(value) < 1e9):
        return repr(value)
    if isinstance(value, tuple | list) and 0 < len(value) < 5 and all(type(each) is int for each in value):
        return f"({', '.join(map(_text, value))})"
    return type(value).__name__[:12]
