"""Gives each call its stack: the recursion limit, whatever the solution asks for, and new threads if need be."""

import functools
import sys
import threading
from collections.abc import Callable
from types import GeneratorType
from typing import Any

from .names import DEEP_STACK_BYTES, FRAMES_BYTES, RECURSION_LIMIT

_set_limit = sys.setrecursionlimit
_set_stack_size = threading.stack_size
_SLOT_BYTES = 8
_LEVELS_PER_THREAD = 100
_THREAD_STACK_BYTES = 1 << 19


class RecursionLimit:
    def __init__(self) -> None:
        self.mode = "default"
        self.deep_limit = RECURSION_LIMIT
        self.requested = RECURSION_LIMIT
        # Frames of the child's own, which a script that called the solution would not have.
        self.own_frames = 0

    def install(self) -> None:
        def setrecursionlimit(limit: int) -> None:
            self.requested = min(limit.__index__(), 1 << 30)
            self.apply()

        def stack_size(size: int = 0) -> int:
            """Sets the size of new threads' stacks, with a cap: contest code asks for more than some systems give."""
            return _set_stack_size(min(size, DEEP_STACK_BYTES))

        sys.setrecursionlimit = setrecursionlimit
        threading.stack_size = stack_size

    def apply(self) -> None:
        _set_limit(self.limit() + self.own_frames)

    def limit(self) -> int:
        if self.mode == "deep":  # a huge limit of the file's own would make a runaway slow to catch
            return max(self.deep_limit, min(self.requested, 2 * self.deep_limit))
        return max(self.requested, 100) if self.mode == "own" else RECURSION_LIMIT


def frames_in_use() -> int:
    frame, count = sys._getframe(1), 1
    while frame.f_back:
        frame, count = frame.f_back, count + 1
    return count


def with_room_for_frames(function: Callable[..., None], *arguments: Any) -> None:
    """Calls a function from a frame so large that the rest of its chunk of memory holds all the frames that follow.

    Otherwise Python maps a chunk every hundred calls, and unmaps it on return, which doubles the time of a recursion.
    """
    function(*arguments)


with_room_for_frames.__code__ = with_room_for_frames.__code__.replace(co_stacksize=FRAMES_BYTES // 2 // _SLOT_BYTES)


def run_in_thread(function: Callable[[], None], stack_bytes: int) -> None:
    restored = threading.Event()

    def run() -> None:
        restored.wait()  # the solution may set a size of its own
        function()

    previous = _set_stack_size(stack_bytes)
    try:
        thread = threading.Thread(target=run, daemon=True)
        thread.start()
    finally:
        _set_stack_size(previous)
        restored.set()
    thread.join()


class StackSwitcher:
    """Moves a recursion to a new thread every so often.

    A call that passes through C, as with `any(...)` or `lru_cache`, uses the C stack. Python 3.12 and 3.13
    bound that by a limit that cannot be raised. Each thread has its own count, so a new thread gets round it.
    """

    def __init__(self, stack: RecursionLimit) -> None:
        self._stack = stack
        self._depth = 0

    def wrap(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def switching(*arguments: Any, **options: Any) -> Any:
            result = self.call(function, *arguments, **options)
            return _Resumer(self, result) if type(result) is GeneratorType else result

        return switching

    def call(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
        self._depth += 1
        try:
            if self._depth % _LEVELS_PER_THREAD:
                return function(*arguments, **options)
            if self._depth > self._stack.limit():
                raise RecursionError("maximum recursion depth exceeded")
            return _in_new_thread(lambda: function(*arguments, **options))
        finally:
            self._depth -= 1


class _Resumer:
    """A generator that switches stacks when it is resumed, since that is when it recurses."""

    def __init__(self, switcher: StackSwitcher, generator: "GeneratorType[Any, Any, Any]") -> None:
        self._switcher = switcher
        self._generator = generator

    def __iter__(self) -> "_Resumer":
        return self

    def __next__(self) -> Any:
        return self._switcher.call(self._generator.send, None)

    def send(self, value: Any) -> Any:
        return self._switcher.call(self._generator.send, value)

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

    run_in_thread(run, _THREAD_STACK_BYTES)
    if errors:
        raise errors.pop()
    return results[0]
