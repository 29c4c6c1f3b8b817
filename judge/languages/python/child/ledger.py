"""Adds up work by line, and stops the solution at a cap."""

import sys
from collections import Counter, OrderedDict, defaultdict, deque
from types import GeneratorType
from typing import Any

COPIED = {list, tuple, deque, str, bytes, bytearray, set, frozenset, dict, defaultdict, Counter, OrderedDict}
_SCANNED = (list, tuple, deque)
_SCANS = (list.__contains__, tuple.__contains__, deque.__contains__)
_WORD_BITS = 64
_SHORT_TEXT = 32


class OutOfWork(BaseException):
    """Not an Exception, so that a solution's own `except Exception` lets it pass."""


class Ledger:
    def clear(self, cap: int | None) -> None:
        self.by_line: defaultdict[int, int] = defaultdict(int)
        self.shifts: defaultdict[int, int] = defaultdict(int)
        self._left = sys.maxsize if cap is None else cap

    def tick(self, line: int, amount: int = 1) -> bool:
        self.by_line[line] += amount
        self._left -= amount
        if self._left < 0:
            raise OutOfWork
        return True

    def contains(self, line: int, item: Any, container: Any) -> bool:
        if isinstance(container, set | dict):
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
        elif kind in COPIED:
            self.tick(line, len(value))
        return value

    def text(self, line: int, value: Any) -> Any:
        """All short texts cost the same, or the digits of a number would seem to grow."""
        if isinstance(value, str | bytes):
            self.tick(line, max(len(value), _SHORT_TEXT))
        return value

    def shifted(self, line: int, value: Any, index: Any = 0) -> Any:
        """For a change at this index of a list, which moves all the items after it."""
        if isinstance(value, list | tuple) and isinstance(index, int):
            self.shifts[line] += len(range(len(value))[index:])
        elif isinstance(value, deque) and isinstance(index, int):  # it turns to the index from its nearer end
            self.shifts[line] += min(abs(index), abs(len(value) - abs(index)))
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
