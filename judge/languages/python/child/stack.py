"""Sets the recursion limit for each call, whatever the solution asks for."""

import sys
import threading
from collections.abc import Callable

DEFAULT_LIMIT = 1000

set_limit = sys.setrecursionlimit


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

        sys.setrecursionlimit = setrecursionlimit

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
    previous = threading.stack_size(stack_bytes)
    try:
        thread = threading.Thread(target=function, daemon=True)
        thread.start()
    finally:
        threading.stack_size(previous)
    thread.join()
