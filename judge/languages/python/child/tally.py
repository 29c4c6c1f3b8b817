"""The helpers that an instrumented solution calls, for its turns, calls and operators."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from . import costs
from .calls import Calls
from .frontiers import Frontiers
from .ledger import COPIED, Ledger
from .names import PREFIX

_HELPERS = (
    *("tick", "enter", "contains", "equal", "subtract", "intersect"),
    *("built", "rebuilt", "shifted", "consumed", "passed_on", "text", "shifted_at", "compares", "copied"),
)


class Tally(Ledger):
    def __init__(self) -> None:
        self.frontiers = Frontiers()
        self.start(None, False)

    def helpers(self) -> dict[str, Any]:
        helpers = {name: getattr(self, name) for name in _HELPERS} | {"spy": partial(costs.spy, self)}
        helpers |= {name: getattr(self.frontiers, name) for name in ("frontier", "walk", "turns")}
        return {PREFIX + name: helper for name, helper in helpers.items()}

    def start(self, cap: int | None, across_threads: bool) -> None:
        self.clear(cap)
        self.calls = Calls(across_threads)
        self.frontiers.clear()

    def result(self) -> dict[str, Any]:
        depth, stack_bytes = self.calls.deepest
        counts = {"by_line": self.by_line, "shifted": self.shifts}
        return counts | {"depth": depth, "stack_bytes": stack_bytes, "frontier": self.frontiers.longest}

    def enter(self, line: int) -> bool:
        self.calls.enter(sys._getframe(1))
        return self.tick(line)

    def equal(self, line: int, left: Any, right: Any) -> Any:
        if type(left) in COPIED and type(left) is type(right) and len(left) == len(right) > 8:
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
        """After `+=` or `|=`, which go through the whole of these types. Python grows a variable's text in place."""
        if type(value) in (tuple, frozenset, int, Counter, bytes):
            self.built(line, value)
        elif not is_variable:
            self.text(line, value)

    def copied(self, line: int, value: Any) -> Any:
        """After `[:]`, which copies only what can change."""
        return value if type(value) in (str, tuple, bytes) else self.built(line, value)

    def shifted_at(self, line: int, items: Any, index: Any) -> Any:
        self.shifted(line, items, index)
        return index

    def compares(self, line: int) -> Callable[[Any], Any]:
        """For a class with a hash of its own: a set calls `==` once for each item that collides."""

        def decorate(owner: Any) -> Any:
            equals = owner.__eq__
            owner.__eq__ = lambda left, right: self.tick(line) and equals(left, right)
            return owner

        return decorate

    def passed_on(self, line: int, items: Any) -> Any:
        """`yield from` hands each item up through every level of the recursion."""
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
