"""The CPU time of a call."""

import sys
from time import perf_counter_ns, process_time_ns

# Windows adds to a process's CPU time only this often, so most calls would seem to take none, or a whole tick.
_TICK = 15_625_000


class Stopwatch:
    __slots__ = ("_cpu", "_wall")

    def __init__(self) -> None:
        self._wall = perf_counter_ns()
        self._cpu = process_time_ns()

    def microseconds(self) -> int:
        used = process_time_ns() - self._cpu
        if sys.platform == "win32":
            used = min(perf_counter_ns() - self._wall, used + _TICK)
        return used // 1000
