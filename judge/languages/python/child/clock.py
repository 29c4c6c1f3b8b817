"""The CPU time of a call."""

import sys
from math import inf
from time import perf_counter_ns, process_time_ns

# Windows adds to a process's CPU time only this often, so most calls would seem to take none, or a whole tick.
_TICK = 15_625_000
_COSTLY_MICROSECONDS = 100_000


class Stopwatch:
    __slots__ = ("_cpu", "_wall")

    def __init__(self) -> None:
        self._wall = perf_counter_ns()
        self._cpu = process_time_ns()

    def microseconds(self) -> float:
        used = process_time_ns() - self._cpu
        if sys.platform == "win32":
            used = min(perf_counter_ns() - self._wall, used + _TICK)
        return used / 1000


class SetUp:
    """The least time that loading the file and a first call have taken."""

    def __init__(self) -> None:
        self._least = inf
        self._stopwatch: Stopwatch | None = None

    @property
    def is_costly(self) -> bool:
        return _COSTLY_MICROSECONDS < self._least < inf

    def begin(self) -> None:
        self._stopwatch = Stopwatch()

    def end(self) -> None:
        if self._stopwatch:
            self._least = min(self._least, self._stopwatch.microseconds())
            self._stopwatch = None
