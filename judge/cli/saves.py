"""The saves of a file, as they happen."""

import time
from collections.abc import Generator
from pathlib import Path

import watchfiles

from judge.sources.solution_file import read_solution

_TICK_MILLISECONDS = 500
_QUIET_MILLISECONDS = 10  # without a write, after which judging begins
# An editor may empty the file, remove it, or write it in pieces. So nothing is shown of a save before this time is up.
_SETTLE_SECONDS = 0.1


class Superseded(Exception):
    """The file has changed since this save."""


class Save:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._seen = time.monotonic()
        self._stamp = _stamp(path)

    @property
    def is_current(self) -> bool:
        return _stamp(self._path) == self._stamp

    def text(self) -> str:
        return read_solution(self._path)

    def confirm(self) -> None:
        time.sleep(max(0, self._seen + _SETTLE_SECONDS - time.monotonic()))
        if not self.is_current:
            raise Superseded


def saves(path: Path) -> Generator[Save | None, None, None]:
    """The file now and after each save, and None on each tick in between."""
    # The folder is watched, since an editor that saves by renaming replaces the file itself.
    changes = watchfiles.watch(
        path.resolve().parent,
        recursive=False,
        watch_filter=None,
        debounce=200,
        step=_QUIET_MILLISECONDS,
        rust_timeout=_TICK_MILLISECONDS,
        yield_on_timeout=True,
    )
    yield (last := Save(path))
    for _ in changes:
        yield None if last.is_current else (last := Save(path))


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
