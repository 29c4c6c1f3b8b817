"""Room to walk the syntax tree of any file that Python parses: each `elif` of a chain lies inside the one before."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_FRAMES = 50_000
_lock = threading.RLock()


@contextmanager
def deep_trees() -> Iterator[None]:
    """Never around `ast.parse`, for which the usual limit is what keeps an absurd file from ending the process."""
    with _lock:
        usual = sys.getrecursionlimit()
        sys.setrecursionlimit(max(usual, _FRAMES))
        try:
            yield
        finally:
            sys.setrecursionlimit(usual)
