"""Turns a returned value into plain data, without trusting its size or its own methods."""

import sys
from itertools import chain
from typing import Any

_MAX_NESTING = 6


class Odd(Exception):
    """The value is no plain data. The message describes it."""


class Flattener:
    def __init__(self, budget: int) -> None:
        self.budget = budget

    def plain(self, value: Any, outer: tuple[int, ...] = ()) -> Any:
        kind = type(value)
        if issubclass(kind, list | tuple):
            items = value if kind is list else [*(list if issubclass(kind, list) else tuple).__iter__(value)]
            self._spend(len(items))
            if len(outer) < _MAX_NESTING - 1 and self._is_plain_already(items):
                return items
            if id(value) in outer:
                raise Odd("a list that contains itself")
            if len(outer) == _MAX_NESTING:
                raise Odd("lists nested far too deeply")
            outer = (*outer, id(value))
            return [self.plain(item, outer) for item in items]
        if issubclass(kind, str):
            self._spend(str.__len__(value))
            return str.__str__(value)
        if value is None or kind is bool or (kind is float and abs(value) < 1e300):
            return value
        if issubclass(kind, int):
            if int.bit_length(value) > 64:
                raise Odd("a huge number")
            return int.__index__(value)
        if (numpy := sys.modules.get("numpy")) and issubclass(kind, numpy.ndarray | numpy.generic):
            array = numpy.asarray(value)
            self._spend(array.size)  # before it is written out: a view may be far larger than its memory
            items = array.tolist()
            if not isinstance(items, numpy.generic) and items is not value:
                return self.plain(items, outer)
        place = "a list that holds " if outer else ""
        raise Odd(f"{place}an object of type {type.__getattribute__(kind, '__name__')[:60]}")

    def _is_plain_already(self, items: list[Any]) -> bool:
        """Whether this is a list or grid of just texts, or just numbers. Nearly every answer is, and needs no walk."""
        kinds, cost = set(map(type, items)), 0
        if kinds <= {list, tuple}:
            if (cost := sum(map(len, items))) > self.budget:
                return False
            items = [*chain.from_iterable(items)]
            kinds = set(map(type, items))
        if kinds == {str}:
            cost += sum(map(len, items))
        elif kinds != {int} or max(max(items), -min(items)).bit_length() > 64:
            return False
        self._spend(cost)
        return True

    def _spend(self, amount: int) -> None:
        self.budget -= amount
        if self.budget < 0:
            raise Odd("a value far larger than any right answer")
