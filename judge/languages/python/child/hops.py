"""Recursion that moves to a new thread every so often.

A call that passes through C, as with `any(...)` or `lru_cache`, uses the C stack. Python 3.12 and 3.13
bound that by a limit that cannot be raised. Each thread has its own count, so hopping gets round it.
"""

import functools
from collections.abc import Callable
from types import GeneratorType
from typing import Any

from .stack import RecursionLimit, run_in_thread

LEVELS_PER_THREAD = 100
THREAD_STACK_BYTES = 1 << 19


class Hops:
    def __init__(self, stack: RecursionLimit) -> None:
        self._stack = stack
        self._depth = 0

    def wrap(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def hopping(*arguments: Any, **options: Any) -> Any:
            result = self.call(function, *arguments, **options)
            return _Resumer(self, result) if type(result) is GeneratorType else result

        return hopping

    def call(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
        self._depth += 1
        try:
            if self._depth % LEVELS_PER_THREAD:
                return function(*arguments, **options)
            if self._depth > self._stack.limit():
                raise RecursionError("maximum recursion depth exceeded")
            return _in_new_thread(lambda: function(*arguments, **options))
        finally:
            self._depth -= 1


class _Resumer:
    """A generator recurses when it is resumed, not when it is called."""

    def __init__(self, hops: Hops, generator: "GeneratorType[Any, Any, Any]") -> None:
        self._hops = hops
        self._generator = generator

    def __iter__(self) -> "_Resumer":
        return self

    def __next__(self) -> Any:
        return self._hops.call(self._generator.send, None)

    def send(self, value: Any) -> Any:
        return self._hops.call(self._generator.send, value)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._generator, name)


def _in_new_thread(function: Callable[[], Any]) -> Any:
    results: list[Any] = []
    errors: list[BaseException] = []

    def run() -> None:
        try:
            results.append(function())
        except BaseException as error:
            errors.append(error)

    run_in_thread(run, THREAD_STACK_BYTES)
    if errors:
        raise errors.pop()
    return results[0]
