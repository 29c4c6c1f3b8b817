"""One thread that holds each child to its memory and threads, and the children of a judging to one limit together."""

import os
import sys
import threading
import time
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from judge.runners.budget import Budget
from judge.runners.runner import Breach, Death

if TYPE_CHECKING:
    from judge.runners.process import ChildProcess

# A child can take 20 MB in that time. Elsewhere than on Linux, a look costs much more.
_LOOK_SECONDS = 0.01 if sys.platform == "linux" else 0.05
_IDLE_SECONDS = 0.25  # longer than the pauses between the calls of one batch
_RUNTIME_BYTES = 24 << 20  # what a child takes before the solution takes anything
_EVICTED = Death("the process was ended to make room for another", "evicted")


class _Usage(NamedTuple):
    resident_bytes: int = 0
    threads: int = 0


class _Gauge:
    """Reads what one child uses."""

    def __init__(self, child: "ChildProcess", pid: int) -> None:
        self.child = child
        self.usage = _Usage()
        self._pid = pid
        self._last_busy = time.monotonic()
        self._stat: int | None = None  # kept open, since after each system call a thread waits its turn to run

    @property
    def own_bytes(self) -> int:
        return max(self.usage.resident_bytes - _RUNTIME_BYTES, 0)

    @property
    def is_idle(self) -> bool:
        return time.monotonic() - self._last_busy > _IDLE_SECONDS

    def read(self) -> None:
        if self.child.is_busy():
            self._last_busy = time.monotonic()
        self.usage = _Usage()  # if the process is gone
        with suppress(FileNotFoundError, ProcessLookupError):
            self.usage = self._from_proc() if sys.platform == "linux" else self._from_psutil()

    def close(self) -> None:
        if self._stat is not None:
            os.close(self._stat)

    def _from_proc(self) -> _Usage:
        if self._stat is None:
            self._stat = os.open(f"/proc/{self._pid}/stat", os.O_RDONLY)
        fields = os.pread(self._stat, 4096, 0).rpartition(b") ")[2].split()  # see proc_pid_stat(5)
        return _Usage(resident_bytes=int(fields[21]) * os.sysconf("SC_PAGE_SIZE"), threads=int(fields[17]))

    def _from_psutil(self) -> _Usage:
        import psutil

        try:
            process = psutil.Process(self._pid)
            return _Usage(process.memory_info().rss, process.num_threads())
        except psutil.Error:  # which of them a dying process gives depends on the system
            return _Usage()


_gauges: list[_Gauge] = []  # the oldest first. The thread runs for as long as there are any.
_lock = threading.Lock()


def watch(child: "ChildProcess", pid: int) -> None:
    """Holds a child to its limits, from now until it has ended."""
    with _lock:
        if not _gauges:
            threading.Thread(target=_keep_watch, daemon=True).start()
        _gauges.append(_Gauge(child, pid))


def _keep_watch() -> None:
    while True:
        time.sleep(_LOOK_SECONDS)
        if not (gauges := _of_living_children()):
            return
        for budget in {gauge.child.budget for gauge in gauges}:
            judging = [gauge for gauge in gauges if gauge.child.budget == budget]
            try:
                _enforce(budget, judging)
            except Exception as error:  # a child that cannot be watched must not run on
                for gauge in judging:
                    with suppress(Exception):
                        gauge.child.stop(error)


def _of_living_children() -> list[_Gauge]:
    with _lock:
        for gauge in [each for each in _gauges if each.child.has_ended()]:
            _gauges.remove(gauge)
            gauge.close()
        return list(_gauges)


def _enforce(budget: Budget, gauges: list[_Gauge]) -> None:
    holders = []
    for gauge in gauges:
        gauge.read()
        if breach := _breach(gauge.usage, gauge.child.megabytes):
            gauge.child.stop(breach)
        elif gauge.own_bytes:
            holders.append(gauge)

    # Idle children go first, and then the youngest. One alone always fits, so the oldest that is busy gets to finish.
    holders.sort(key=lambda gauge: gauge.is_idle)
    while sum(gauge.own_bytes for gauge in holders) > budget.megabytes << 20:
        holders.pop().child.stop(_EVICTED)


def _breach(usage: _Usage, megabytes: int) -> Breach | None:
    if usage.threads > Budget.THREADS:
        return Breach("out_of_memory", f"had more than {Budget.THREADS:,} threads at once")
    if usage.resident_bytes > megabytes << 20:
        return Breach("out_of_memory", f"used more than {megabytes} MB of memory")
    return None
