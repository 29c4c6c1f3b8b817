"""A process that marks one student at a time. If a file brings it down, the next student gets a new one."""

import contextlib
import gc
import multiprocessing
import os
import signal
import tempfile
import threading
from collections.abc import Sequence
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from judge.classroom.marking import Marked, mark
from judge.languages.warm import kept_warm

# Far beyond any run that keeps to the limits. It stops a file that hangs the judge's own parsing.
_GIVE_UP_SECONDS = 600


class Worker:
    def __init__(self, problem: str | None, seed: int, must_confine: bool, scratch: str) -> None:
        self._arguments = (problem, seed, must_confine, scratch)
        self._lock = threading.Lock()
        self._closed = False
        self._running: tuple[BaseProcess, Connection] | None = None

    def mark(self, files: Sequence[tuple[str, bytes]]) -> Marked:
        try:
            line = self._line()
            line.send(files)
            if line.poll(_GIVE_UP_SECONDS):
                marked: Marked = line.recv()
                return marked
        except (EOFError, OSError):
            pass
        self._stop()
        return Marked(files[0][0], None, ("The judge itself failed on this file. Grade it by hand.",))

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _line(self) -> Connection:
        with self._lock:
            if self._closed:
                raise EOFError
            if not self._running:
                context = multiprocessing.get_context("spawn")
                ours, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(theirs, *self._arguments), daemon=True)
                process.start()
                theirs.close()
                self._running = (process, ours)
            return self._running[1]

    def _stop(self) -> None:
        with self._lock:
            if self._running:
                self._running[0].kill()
                self._running[0].join()
                self._running = None


def _serve(line: Connection, problem: str | None, seed: int, must_confine: bool, scratch: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the judge ends its workers itself
    threading.Thread(target=_end_with_the_judge, daemon=True).start()
    tempfile.tempdir = scratch  # so that the judge can clean up after a worker that it had to kill
    gc.set_threshold(200_000)  # each collection walks all the cases
    with kept_warm(), contextlib.suppress(EOFError):
        while True:
            line.send(mark(line.recv(), problem, seed, must_confine))


def _end_with_the_judge() -> None:
    judge = multiprocessing.parent_process()
    assert judge
    judge.join()
    os._exit(1)
