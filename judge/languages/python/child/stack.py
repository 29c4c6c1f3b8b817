"""Sets the recursion limit for each call, whatever the solution asks for."""

import sys
import threading
from collections.abc import Callable

from .names import DEEP_STACK_BYTES

DEFAULT_LIMIT = 1000

set_limit = sys.setrecursionlimit
_set_stack_size = threading.stack_size


class RecursionLimit:
    def __init__(self) -> None:
        self.mode = "default"
        self.deep_limit = DEFAULT_LIMIT
        self.requested = DEFAULT_LIMIT
        # Frames of the child's own, which a script that called the solution would not have.
        self.own_frames = 0

    def install(self) -> None:
        def setrecursionlimit(limit: int) -> None:
            self.requested = min(limit.__index__(), 1 << 30)
            self.apply()

        def stack_size(size: int = 0) -> int:
            """Contest code asks for more than some systems give."""
            return _set_stack_size(min(size, DEEP_STACK_BYTES))

        sys.setrecursionlimit = setrecursionlimit
        threading.stack_size = stack_size

    def apply(self) -> None:
        set_limit(self.limit() + self.own_frames)

    def limit(self) -> int:
        if self.mode == "deep":  # a huge limit of the file's own would make a runaway slow to catch
            return max(self.deep_limit, min(self.requested, 2 * self.deep_limit))
        return max(self.requested, 100) if self.mode == "own" else DEFAULT_LIMIT


def frames_in_use() -> int:
    frame, count = sys._getframe(1), 1
    while frame.f_back:
        frame, count = frame.f_back, count + 1
    return count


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
