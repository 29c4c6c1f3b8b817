"""Follows how deep the user's own calls go. It is told of each call, and works out the returns itself."""

import sys
from collections import defaultdict
from threading import get_ident
from types import FrameType

from .names import FILENAME


class Calls:
    def __init__(self, across_threads: bool) -> None:
        self._across_threads = across_threads
        self._paths: defaultdict[int, dict[FrameType, tuple[int, int]]] = defaultdict(dict)
        # The calls that lead to the latest one, each with its depth and the bytes of all frames so far.
        self.path = self._paths[0]
        self.deepest = (0, 0)

    def enter(self, frame: FrameType) -> int:
        """Make this the latest call, and return its depth."""
        path = self.path = self._paths[0 if self._across_threads else get_ident()]
        caller: FrameType | None = frame
        depth = size = 0
        while caller is not None and caller not in path:
            if caller.f_code.co_filename == FILENAME:
                depth, size = depth + 1, size + sys.getsizeof(caller)
            caller = caller.f_back
        if caller is not None or not self._across_threads:
            while path and next(reversed(path)) is not caller:
                path.popitem()
        if path:
            outer_depth, outer_size = path[next(reversed(path))]
            depth, size = depth + outer_depth, size + outer_size
        path[frame] = (depth, size)
        self.deepest = max(self.deepest, (depth, size))
        return depth
