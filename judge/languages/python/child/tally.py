"""Counts the work of an instrumented solution: turns, calls, and what built-ins scan or copy."""

import contextlib
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Collection, Iterator
from types import BuiltinFunctionType, GeneratorType
from typing import Any

from . import costs
from .calls import Calls
from .names import PREFIX

_HELPERS = (
    *("tick", "enter", "frontier", "spy", "contains", "equal", "subtract", "intersect"),
    *("built", "rebuilt", "shifted", "consumed", "passed_on"),
)
_SCANNED = (list, tuple, deque)
_COPIED = {list, tuple, deque, str, bytes, bytearray, set, frozenset, dict, defaultdict, Counter, OrderedDict}
_WORD_BITS = 64


class OutOfWork(BaseException):
    """Not an Exception, so that a solution's own `except Exception` lets it pass."""


class Tally:
    def __init__(self) -> None:
        self.start(None, False)

    def helpers(self) -> dict[str, Any]:
        return {PREFIX + name: getattr(self, name) for name in _HELPERS}

    def start(self, cap: int | None, across_threads: bool) -> None:
        self._by_line: defaultdict[int, int] = defaultdict(int)
        self._shifted: defaultdict[int, int] = defaultdict(int)
        self._left = sys.maxsize if cap is None else cap
        self.calls = Calls(across_threads)
        self.pending: Collection[Any] | None = None
        self._longest = 0

    def result(self) -> dict[str, Any]:
        depth, stack_bytes = self.calls.deepest
        counts = {"by_line": self._by_line, "shifted": self._shifted}
        return counts | {"depth": depth, "stack_bytes": stack_bytes, "frontier": self._longest}

    def tick(self, line: int, amount: int = 1) -> bool:
        self._by_line[line] += amount
        self._left -= amount
        if self._left < 0:
            raise OutOfWork
        return True

    def enter(self, line: int) -> bool:
        self.calls.enter(sys._getframe(1))
        return self.tick(line)

    def frontier(self, line: int, look: Callable[[], Any]) -> None:
        """At each turn of a loop that works off a queue or a stack."""
        with contextlib.suppress(NameError, AttributeError):
            pending = look()
            pending = getattr(pending, "queue", pending)  # a queue.Queue keeps its items there
            if isinstance(pending, list | deque | set | dict):
                self.pending = pending
                self._longest = max(self._longest, len(pending))

    def spy(self, line: int, function: Any) -> Any:
        """The function itself or, for a built-in that is not O(1), a stand-in that charges for it."""
        kind = type(function)
        if kind is BuiltinFunctionType and function.__name__ in costs.CHEAP:
            return function
        cost = costs.cost_of(function)
        return function if cost is None else self._charging(line, function, cost)

    def contains(self, line: int, item: Any, container: Any) -> bool:
        if isinstance(container, set | dict):
            return item in container
        if isinstance(container, _SCANNED) and type(container).__contains__ in costs.SCANS:
            found = item in container
            self.tick(line, container.index(item) + 1 if found else len(container))
            return found
        if isinstance(container, str | bytes | bytearray):
            place = container.find(item)
            self.tick(line, place + 1 if place >= 0 else len(container))
            return place >= 0
        return item in (container if hasattr(container, "__contains__") else self.each(line, container))

    def equal(self, line: int, left: Any, right: Any) -> Any:
        if type(left) in _COPIED and type(left) is type(right) and len(left) == len(right) > 8:
            self.tick(line, costs.compared(left, right))
        return left == right

    def subtract(self, line: int, left: Any, right: Any) -> Any:
        if isinstance(left, costs.SET_LIKE):
            self.tick(line, len(left))
        return left - right

    def intersect(self, line: int, left: Any, right: Any) -> Any:
        if isinstance(left, costs.SET_LIKE) and isinstance(right, costs.SET_LIKE):
            self.tick(line, min(len(left), len(right)))
        return left & right

    def built(self, line: int, value: Any) -> Any:
        kind = type(value)
        if kind is int:
            if value.bit_length() > _WORD_BITS:  # a whole board in one integer is a container too
                self.tick(line, value.bit_length() // _WORD_BITS)
        elif kind in _COPIED:
            self.tick(line, len(value))
        return value

    def rebuilt(self, line: int, value: Any) -> None:
        """After `+=` or `|=`, which go through the whole of these types."""
        if type(value) in (tuple, frozenset, int, Counter):
            self.built(line, value)

    def shifted(self, line: int, value: Any) -> Any:
        if type(value) in (list, tuple):
            self._shifted[line] += len(value)
        return value

    def consumed(self, line: int, items: Any) -> Any:
        """For an argument that will be read to its end."""
        if hasattr(type(items), "__len__"):
            self.tick(line, len(items))
            return items
        return self.each(line, items)

    def each(self, line: int, items: Any) -> Any:
        """For an argument that may be read only in part. A generator counts its own turns."""
        if type(items) is GeneratorType or not hasattr(type(items), "__iter__"):
            return items
        return (item for item in items if self.tick(line))

    def passed_on(self, line: int, items: Any) -> Any:
        """`yield from` hands each item up through every level of the recursion."""
        return _Relay(iter(items), lambda: self.tick(line))

    def _charging(self, line: int, function: Any, cost: costs.Cost) -> Callable[..., Any]:
        return lambda *arguments, **options: cost(self, line, function, arguments, options)


class _Relay:
    def __init__(self, items: Any, tick: Callable[[], object]) -> None:
        self._items = items
        self._tick = tick

    def __iter__(self) -> Iterator[Any]:
        return self

    def __next__(self) -> Any:
        self._tick()
        return next(self._items)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._items, name)
