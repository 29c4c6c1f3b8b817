"""A child process that answers in lines, and is ended at a limit.

A thread of its own looks at its time and its files, and the watchdog at its memory and threads. Nothing here needs
fork, signals or `resource`, so the limits also hold on macOS and Windows.
"""

import contextlib
import io
import os
import signal
import sys
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property
from typing import IO

from judge.runners import watchdog
from judge.runners.budget import Budget
from judge.runners.meter import LOOK_SECONDS, Meter
from judge.runners.runner import Breach, Death
from judge.runners.scratch import Scratch
from judge.runners.starting import Launch, Process, Terms, is_from_outside, start

# Most calls, and most children, end within so many looks. Their time is never measured.
_LOOKS_AT_A_CALL = 3
_LOOKS_AT_A_CHILD = 40
# To be woken for each of many short replies would cost both sides more than the calls do.
_GATHERING_SECONDS = 0.002
_PIPE_BYTES = 1 << 16
_SECONDS_TO_DIE = 3  # after its pipe has closed
_FULL_STACK = (0xC00000FD,) if sys.platform == "win32" else (-signal.SIGSEGV, -signal.SIGBUS)

# Linux ends a confined child when the thread that started it ends, so one lasting thread starts them all.
_starter = ThreadPoolExecutor(1)


class ChildProcess:
    def __init__(self, launch: Launch, budget: Budget, protections: Sequence[str]) -> None:
        self.budget = budget  # equal for the children of one judging, which is how the watchdog groups them
        self.megabytes = budget.megabytes
        self._scratch = Scratch()
        terms = Terms(protections, launch.needs, self._scratch.path, budget.megabytes)
        self._starting = _starter.submit(start, launch, terms)  # the judge goes on preparing its cases meanwhile
        self._ready = False
        self._is_watched = False
        self._unread = 0  # bytes that have arrived
        self._may_fork = "processes" not in protections
        self._killing = threading.RLock()
        self._dead = threading.Event()
        # The number of the call that is awaited, its CPU limit, and whether a slow machine stretches that.
        self._awaited: tuple[int, float, bool] | None = None
        self._calls = 0
        self._stopped_for: Breach | Death | Exception | None = None
        self._meter: Meter | None = None
        threading.Thread(target=self._watch, daemon=True).start()

    @cached_property
    def _process(self) -> Process:
        return self._starting.result()

    @cached_property
    def _requests(self) -> IO[bytes]:
        assert isinstance(self._process.stdin, io.RawIOBase)
        return io.BufferedWriter(self._process.stdin)

    @cached_property
    def _replies(self) -> io.BufferedReader:
        assert isinstance(self._process.stdout, io.RawIOBase)
        return io.BufferedReader(self._process.stdout, _PIPE_BYTES)

    @property
    def breach(self) -> Breach | None:
        return self._stopped_for if isinstance(self._stopped_for, Breach) else None

    def has_ended(self) -> bool:
        return self._dead.is_set()

    def is_busy(self) -> bool:
        """Whether the judge is waiting for a reply from it."""
        return self._awaited is not None

    def is_ready(self) -> bool:
        """Waits for the line that the child sends before it runs any submitted code."""
        self._starting.result()  # a failure to start is the judge's own, and is not swallowed
        self._ready = self._ready or self.read_line(100) == b'"ready"\n'
        return self._ready

    def started_afresh(self, request: bytes) -> bool:
        if not self._ready:
            return False
        self._ready = False
        self.start_clock(self.budget.case_seconds)  # it may be stuck in the solution's code
        self.send(request)
        is_ready = self.is_ready()
        self.stop_clock()
        return is_ready

    def start_clock(self, seconds: float, stretches: bool = True) -> None:
        self._calls += 1
        self._awaited = (self._calls, seconds, stretches)

    def stop_clock(self) -> None:
        self._awaited = None

    def limit_memory(self, megabytes: int | None) -> None:
        self.megabytes = min(megabytes or self.budget.megabytes, self.budget.megabytes)

    def send(self, data: bytes) -> None:
        if not self._is_watched:  # no sooner: a child that is ended as it starts would seem unable to start
            watchdog.watch(self, self._process.pid)
            self._is_watched = True
        with contextlib.suppress(OSError, ValueError):  # a dead child shows when its reply is read
            self._requests.write(data)
            self._requests.flush()

    def read_line(self, most_bytes: int, many_follow: bool = False) -> bytes:
        try:
            if many_follow and not self._unread:
                time.sleep(_GATHERING_SECONDS)
                self._unread = len(self._replies.peek())
            line = self._replies.readline(most_bytes)
        except (OSError, ValueError):
            return b""
        self._unread = max(self._unread - len(line), 0)
        return line

    def seconds_asleep(self) -> float:
        return self._meter.asleep_in_all if self._meter else 0.0

    def death(self) -> Death:
        if isinstance(self._stopped_for, Exception):
            raise self._stopped_for
        if isinstance(self._stopped_for, Death):
            return self._stopped_for
        has_ended = _ends_soon(self._process.pid)
        status = self.kill()
        if not has_ended:
            return Death("the process closed its line to the judge")
        name = (signal.strsignal(-status) or f"signal {-status}") if status < 0 else ""
        if is_from_outside(status):
            return Death(f"the process was ended ({name})", "outside")
        message = f"the process crashed ({name})" if name else f"the process exited with status {status}"
        return Death(message, "full stack" if status in _FULL_STACK else "own")

    def stop(self, reason: Breach | Death | Exception) -> None:
        """Ends the child at a limit, to make room, or because a check of its limits has failed."""
        with self._killing:
            if not self.has_ended():
                self._stopped_for = reason
                self.kill()

    def kill(self) -> int:
        """Ends the child and whatever it started, and gives its exit status."""
        with self._killing:
            if not self._dead.is_set() and self._may_fork and (self._awaited or not hasattr(os, "killpg")):
                _kill_descendants(self._process.pid)  # also those that left the process group
            self._dead.set()
            return self._process.end()

    def close(self) -> None:
        with self._killing:
            self.kill()
            self._scratch.remove()
        for pipe in self._requests, self._replies:
            with contextlib.suppress(OSError):
                pipe.close()

    def _watch(self) -> None:
        if self._starting.exception():  # the runner raises it
            return
        try:
            self._watch_time_and_files()
        except Exception as error:  # a child that cannot be watched must not run on
            self.stop(error)

    def _watch_time_and_files(self) -> None:
        meter = self._meter = Meter(self._process.pid)
        watched, looks, age = None, 0, 0
        while not self._dead.wait(LOOK_SECONDS):
            self.budget.check_in()
            if self._is_watched and (breach := self._scratch.breach(self._process.pid)):
                self.stop(breach)
            awaited, age = self._awaited, age + 1
            if awaited != watched:
                watched, looks = awaited, 0
                meter.reset()
            looks += 1
            if awaited is None:
                continue
            _, seconds, stretches = awaited
            if looks < _LOOKS_AT_A_CALL and age < _LOOKS_AT_A_CHILD:
                continue
            breach = self._judge(meter, seconds, stretches) if meter.look() else None
            if breach and self._awaited == awaited:
                self.stop(breach)

    def _judge(self, meter: Meter, seconds: float, stretches: bool) -> Breach | None:
        budget = self.budget if stretches else replace(self.budget, slowness=lambda: 1.0)
        if budget.passed(meter.cpu, seconds):
            # Taking a gigabyte can itself outlast the time limit, and the memory is then the real cause.
            if meter.resident_bytes > (budget.megabytes << 20) / 3 and meter.is_growing():
                taken = meter.resident_bytes >> 20
                return Breach("out_of_memory", f"had taken {taken} MB, and was still growing when its time ran out,")
            return Breach("out_of_time", f"used more than {seconds * budget.slowness():.3g} s of CPU")
        if meter.asleep > seconds:
            budget.slowness()  # measured now, so that the verdict need not wait for it
        if budget.passed(meter.asleep, seconds * Budget.SLEEP_PER_CPU_SECOND):
            wall = seconds * Budget.SLEEP_PER_CPU_SECOND * budget.slowness()
            return Breach("out_of_time", f"was still waiting or asleep after {wall:.3g} s", asleep=True)
        return None


def _ends_soon(pid: int) -> bool:
    """Whether a process ends in time. It is not waited for: that would free its id, which its group may still bear."""
    import psutil

    deadline = time.monotonic() + _SECONDS_TO_DIE
    with contextlib.suppress(psutil.Error):
        while psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > deadline:
                return False
            time.sleep(0.002)
    return True


def _kill_descendants(pid: int) -> None:
    import psutil

    with contextlib.suppress(psutil.Error):
        for descendant in psutil.Process(pid).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                descendant.kill()
