"""Counts a solution's work and stops it at a cap: by operations in rewritten code, or by the lines of any code."""

import sys
import threading
import time
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterator
from functools import partial
from types import FrameType, GeneratorType
from typing import Any

from . import costs
from .frames import Calls
from .frontiers import Frontiers
from .names import FILENAME, PREFIX

_COPIED = {list, tuple, deque, str, bytes, bytearray, set, frozenset, dict, defaultdict, Counter, OrderedDict}
_LOOKED_UP = (set, dict, range)
_SCANNED = (list, tuple, deque)
_SCANS = (list.__contains__, tuple.__contains__, deque.__contains__)
_WORD_BITS = 64
_SHORT_TEXT = 32
_HELPERS = (
    *("tick", "enter", "contains", "equal", "subtract", "intersect"),
    *("built", "rebuilt", "shifted", "consumed", "passed_on", "text", "shifted_at", "compares", "copied"),
)
_LINES_PER_SECOND = 1_000_000  # what a sleep is charged, in place of sleeping
_LOOKS_AT_A_LINE = 3  # how often the types of its variables are noted


class OutOfWork(BaseException):
    """The cap on work is passed. This is no Exception, so that a solution's `except Exception` lets it through."""


class OperationCounter:
    """Adds up work by line. Its methods are the helpers that rewritten code calls for turns, calls and operators."""

    def __init__(self) -> None:
        self.frontiers = Frontiers()
        self.start(None, False)

    def helpers(self) -> dict[str, Any]:
        helpers = {name: getattr(self, name) for name in _HELPERS} | {"spy": partial(costs.spy, self)}
        helpers |= {name: getattr(self.frontiers, name) for name in ("frontier", "walk", "turns")}
        return {PREFIX + name: helper for name, helper in helpers.items()}

    def start(self, cap: int | None, across_threads: bool) -> None:
        self.by_line: defaultdict[int, int] = defaultdict(int)
        self.shifts: defaultdict[int, int] = defaultdict(int)
        self._left = sys.maxsize if cap is None else cap
        self.calls = Calls(across_threads)
        self.frontiers.clear()

    def result(self) -> dict[str, Any]:
        depth, stack_bytes = self.calls.deepest
        counts = {"by_line": self.by_line, "shifted": self.shifts}
        return counts | {"depth": depth, "stack_bytes": stack_bytes, "frontier": self.frontiers.longest}

    def tick(self, line: int, amount: int = 1) -> bool:
        self.by_line[line] += amount
        self._left -= amount
        if self._left < 0:
            raise OutOfWork
        return True

    def contains(self, line: int, item: Any, container: Any) -> bool:
        if isinstance(container, _LOOKED_UP):
            return item in container
        if isinstance(container, _SCANNED) and type(container).__contains__ in _SCANS:
            found = item in container
            self.tick(line, container.index(item) + 1 if found else len(container))
            return found
        if isinstance(container, str | bytes | bytearray):
            place = container.find(item)
            self.tick(line, place + 1 if place >= 0 else len(container))
            return place >= 0
        return item in (container if hasattr(container, "__contains__") else self.each(line, container))

    def built(self, line: int, value: Any) -> Any:
        kind = type(value)
        if kind is int:
            if value.bit_length() > _WORD_BITS:  # a whole board in one integer is a container too
                self.tick(line, value.bit_length() // _WORD_BITS)
        elif kind in _COPIED:
            self.tick(line, len(value))
        return value

    def text(self, line: int, value: Any) -> Any:
        """Charges for a text that was made. All short ones cost the same, or a number's digits would seem to grow."""
        if isinstance(value, str | bytes):
            self.tick(line, max(len(value), _SHORT_TEXT))
        return value

    def shifted(self, line: int, value: Any, index: Any = 0) -> Any:
        """Charges for a change at this index of a list, which moves all the items after it."""
        if isinstance(value, list | tuple) and isinstance(index, int):
            self.shifts[line] += len(range(len(value))[index:])
        elif isinstance(value, deque) and isinstance(index, int):  # it turns to the index from its nearer end
            self.shifts[line] += min(abs(index), abs(len(value) - abs(index)))
        return value

    def consumed(self, line: int, items: Any) -> Any:
        """Charges for an argument that will be read to its end."""
        if hasattr(type(items), "__len__"):
            self.tick(line, len(items))
            return items
        return self.each(line, items)

    def each(self, line: int, items: Any) -> Any:
        """Charges by the item for an argument that may be read only in part. A generator counts its own turns."""
        if type(items) is GeneratorType or not hasattr(type(items), "__iter__"):
            return items
        return (item for item in items if self.tick(line))

    def enter(self, line: int) -> bool:
        self.calls.enter(sys._getframe(1))
        return self.tick(line)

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

    def rebuilt(self, line: int, value: Any, is_variable: bool) -> None:
        """Charges `+=` or `|=` on the types that it copies whole. Python grows a variable's text in place."""
        if type(value) in (tuple, frozenset, int, Counter, bytes):
            self.built(line, value)
        elif not is_variable:
            self.text(line, value)

    def copied(self, line: int, value: Any) -> Any:
        """Charges for `[:]`, which copies only what can change."""
        return value if type(value) in (str, tuple, bytes) else self.built(line, value)

    def shifted_at(self, line: int, items: Any, index: Any) -> Any:
        self.shifted(line, items, index)
        return index

    def compares(self, line: int) -> Callable[[Any], Any]:
        """A decorator that charges each `==` of a class with its own hash: a set calls it for each collision."""

        def decorate(owner: Any) -> Any:
            equals = owner.__eq__
            owner.__eq__ = lambda left, right: self.tick(line) and equals(left, right)
            return owner

        return decorate

    def passed_on(self, line: int, items: Any) -> Any:
        """Charges `yield from`, which hands each item up through every level of the recursion."""
        return _Relay(iter(items), lambda: self.tick(line))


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


class LineCounter:
    """Counts the lines that a solution runs, which takes no rewriting of its code."""

    def __init__(self) -> None:
        self.total = 0
        self._left = 0

    def run(self, cap: int, function: Callable[..., Any], *arguments: Any) -> Any:
        """Adds the lines of this call to the total, and those of the threads that it starts."""
        self._left = cap
        sleep, time.sleep = time.sleep, self._charge_sleep
        threading.settrace(self._on_call)
        sys.settrace(self._on_call)
        try:
            return function(*arguments)
        finally:
            sys.settrace(None)
            threading.settrace(None)
            time.sleep = sleep
            self.total += cap - max(self._left, 0)

    def _charge_sleep(self, seconds: Any, /) -> None:
        self._left -= int(seconds * _LINES_PER_SECOND)
        if self._left < 0:
            raise OutOfWork

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        return self._on_line if frame.f_code.co_filename == FILENAME else None

    def _on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        self._left -= 1
        if self._left < 0:
            raise OutOfWork
        return self._on_line


class Coverage(LineCounter):
    """A line counter that also notes which lines run, and the types that each variable or its set holds."""

    def __init__(self) -> None:
        super().__init__()
        self.visits: Counter[int] = Counter()
        self.types: set[tuple[str, str]] = set()

    def _on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        line = frame.f_lineno or 0
        self.visits[line] += 1
        if self.visits[line] <= _LOOKS_AT_A_LINE and frame.f_code.co_name != "<module>":
            own = getattr(frame.f_locals.get("self"), "__dict__", {})
            variables = [*frame.f_locals.items(), *((f"self.{name}", value) for name, value in own.items())]
            self.types.update((name, type(value).__name__) for name, value in variables)
            sets = [(name, value) for name, value in variables if type(value) is set and value]
            self.types.update((f"{name}[]", type(next(iter(value))).__name__) for name, value in sets)
        return super()._on_line(frame, event, argument)
