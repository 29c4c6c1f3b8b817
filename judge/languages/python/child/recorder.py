"""Records the order in which a solution changes cells.

Every `container[key] = value` is noted as it happens. Only afterwards is it clear which containers made
up the grid: the one that was passed in, a copy of it, a flat list, or a dict by (row, column). Where the answer is
a number, the cells are whichever marks the solution made most of: in the grid, in one of its own, or in a set.
"""

import sys
from collections.abc import Callable, Iterator
from functools import partialmethod
from itertools import islice
from types import FrameType
from typing import Any, NamedTuple

from .call_tree import CallTree
from .frontiers import Waiting
from .ledger import OutOfWork
from .tally import Tally
from .variables import short_text, simple_variables

MOST_STORES = 30_000
MOST_STEPS = 10_000
_SHOWN = 8
_LONGEST_WALK = 8000  # to the end of a queue, at every step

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

    def _marking(self, method: str, mark: bool, /, *values: Any, **named: Any) -> Any:
        if isinstance(self._container, set) and values and (values[0] in self._container) != mark:
            self._recorder.note(self._line, self._container, values[0], mark, sys._getframe(1))
        return getattr(self._container, method)(*values, **named)

    add = partialmethod(_marking, "add", True)
    remove = partialmethod(_marking, "remove", False)
    discard = partialmethod(_marking, "discard", False)


class Recorder:
    def __init__(self, tally: Tally) -> None:
        self._tally = tally
        self._stores: list[_Store] | None = None
        self._tree = CallTree()
        self.with_variables = False

    def into(self, line: int, container: Any) -> _Spy:
        return _Spy(self, line, container)

    def record(
        self, solve: Callable[..., Any], arguments: list[Any], order: dict[str, Any], reply: dict[str, Any]
    ) -> Any:
        before = order["canvas"]
        given_rows = arguments[0][:] if _has_shape(arguments[0], before) else []
        stores = self._stores = []
        self._tree, value = CallTree(), None
        try:
            value = solve(arguments)
            return value
        except BaseException as error:
            reply["last_call"] = self._tree.number_at(error.__traceback__)
            raise
        finally:
            self._stores = None
            after: Any = value if _has_shape(value, before) else [value] if _has_shape([value], before) else None
            own_grids = [grid for grid in self._grids_in_scope(before) if not _shares_rows(grid, given_rows)]
            given = [_by_rows(given_rows)] if given_rows else []
            own = [*map(_by_rows, own_grids), *_single_containers(stores, before)]
            if not order["answers_on_canvas"]:
                reply["steps"] = _marks_of_a_visit(stores, given, own, before)
            elif after:
                attempts = (_steps(stores, layout, before) for layout in [_by_rows(after), *given, *own])
                reply["steps"] = next((steps for steps, grid in attempts if grid == [[*row] for row in after]), None)
            else:
                reply["steps"] = _unfinished_answer(stores, given, own, before)
            reply["calls"] = self._tree.calls

    def note(self, line: int, container: Any, key: Any, value: Any, frame: FrameType) -> None:
        if self._stores is None or not isinstance(container, list | dict | set):
            return
        if len(self._stores) == MOST_STORES:
            raise OutOfWork
        if isinstance(key, slice):
            value = container
        value = [row[:] if type(row) is list else row for row in value] if type(value) is list else value
        calls = self._tally.calls
        depth = calls.enter(frame)
        waiting = self._tally.frontiers.nearest(reversed(calls.path))
        frontier = (waiting.title, waiting.length(), _ends(waiting)) if waiting else ("", None, [])
        variables = simple_variables(frame) if self.with_variables else {}
        moment = (line, depth, calls.deepest[0], self._tree.number_of(calls.path), *frontier, variables)
        self._stores.append(_Store(container, key, value, moment))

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


def _unfinished_answer(stores: list[_Store], given: list[Layout], own: list[Layout], before: Rows) -> list[Any] | None:
    """For a call that gave no grid: the cells that it was writing, and only failing those its marks."""
    written = [_steps(stores, layout, before)[0] for layout in [*given, *own] if not _holds_marks(stores, layout)]
    return next(filter(None, written), None) or _marks_of_a_visit(stores, given, own, before)


def _marks_of_a_visit(stores: list[_Store], given: list[Layout], own: list[Layout], before: Rows) -> list[Any] | None:
    """Marks of a search go before a table of numbers that was filled in on the way, and many before few."""
    blank = [[False] * len(row) for row in before]
    found = [_steps(stores, layout, before)[0] for layout in given]
    found += [_steps(stores, _as_marks(each) if _holds_marks(stores, each) else each, blank)[0] for each in own]
    return (
        max(found, key=lambda steps: (len({step[2] for step in steps} - {False}) == 1, len(steps)), default=None)
        or None
    )


def _holds_marks(stores: list[_Store], layout: Layout) -> bool:
    """True and False, or nothing but ones."""
    values = [value for store in stores for _, _, value in layout(store)]
    return all(type(each) is bool for each in values) or all(type(each) is int and each == 1 for each in values)


def _as_marks(layout: Layout) -> Layout:
    return lambda store: ((r, c, bool(value)) for r, c, value in layout(store))


def _shares_rows(grid: Rows, other: Rows) -> bool:
    return any(row is other_row for row, other_row in zip(grid, other, strict=False))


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
            if 0 <= r < len(grid) and 0 <= c < len(grid[r]) and _differ(grid[r][c], value) and len(steps) < MOST_STEPS:
                grid[r][c] = value
                is_plain = (type(value) in (int, bool) and abs(value) < 1e9) or (type(value) is str and len(value) < 9)
                steps.append((r, c, value if is_plain else short_text(value), *store.moment))
    return steps, grid


def _has_shape(value: Any, grid: Rows) -> bool:
    if not isinstance(value, list | tuple):
        return False
    return [len(row) if isinstance(row, list | tuple) else None for row in value] == list(map(len, grid))


def _differ(one: Any, other: Any) -> bool:
    """To Python, True is equal to 1."""
    return bool(type(one) is not type(other) or one != other)


def _ends(waiting: Waiting) -> list[str]:
    count = waiting.length()
    if count <= _SHOWN:
        return [*map(short_text, waiting.items(0, count))]
    last = waiting.items(count - 3, count) if count < _LONGEST_WALK else ()
    return [*map(short_text, waiting.items(0, 4)), "...", *map(short_text, last)]
