"""Every cap on what a solution, and each check of it, may use."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple


class Cap(NamedTuple):
    """A cap that grows with the size of the input."""

    least: float
    per_unit: float = 0
    most: float = math.inf

    def at(self, size: int) -> int:
        return int(min(self.least + self.per_unit * size, self.most))

    def times(self, factor: float) -> "Cap":
        return Cap(self.least * factor, self.per_unit * factor, self.most * factor)


def _no_slower() -> float:
    """The default slowness. It is no lambda, since a budget is pickled for the workers of a class."""
    return 1.0


def _always_wanted() -> None:
    """The default check-in."""


@dataclass(frozen=True)
class Budget:
    """The limits of a judging. Its fields are chosen for each, and its constants hold for all.

    Caps are on counted steps wherever they can be, so that a result is the same on every run and machine.
    """

    case_seconds: float = 2.0  # of CPU
    total_seconds: float = 30.0
    megabytes: int = 1024  # for all the children of a judging together
    # Marks depend on it: fail, rather than go on, if a child cannot be confined or could read the answers.
    must_confine: bool = False
    # The user chose these times, so a slow machine does not stretch them.
    fixed: bool = False
    # On the deep stack. A right solution has needed 24 calls a cell, and a runaway ends soon.
    depth: Cap = Cap(1000, 50)  # noqa: RUF009
    # How many times longer this machine needs. It costs a measurement, so it is asked only at a limit.
    slowness: Callable[[], float] = field(default=_no_slower, repr=False)
    # Called now and then while a child runs. What it raises ends the judging, whose result is no longer wanted.
    check_in: Callable[[], None] = field(default=_always_wanted, repr=False)

    # Any run
    SIZE_PER_CASE_SECONDS = 50_000  # the limit for a case grows in step with inputs that are larger
    SLEEP_PER_CPU_SECOND = 2  # waiting uses no CPU, so it has a limit of its own
    DEPTH_IN_ANY_PROBLEM = Cap(30_000, 50)  # where no author has said what a size is: a number may set the depth
    THREADS = 4096  # a right solution may start one for each cell, and stack switching takes one for each 100 levels
    DISK_MEGABYTES = 64  # no solution needs a file at all, but some keep a log
    FILES = 10_000  # a right solution may leave one behind for each of some 6,000 cases
    START_SECONDS = 30  # a virus scanner may hold up a program that it has not seen
    KILLS_FROM_OUTSIDE = 4  # in a row: then the machine is short of memory, and trying again will not help
    COMPILE_SECONDS = 60  # a usual build takes one or two
    COMPILER_MEGABYTES = 1024  # for each program that it starts. A usual build takes under 200

    # Correctness
    MUST_FINISH_SIZE = 400  # the references finish these at once. A larger hard case may be given up as too slow
    SHARE_AFTER_GIVING_UP = 1 / 4  # of the time limit, so that a slow solution does not wait it out for each hard case
    RANDOM_EXAMPLES = 500  # for --thorough: a few seconds' worth
    RUNAWAY_STEPS = Cap(150_000, 500)  # on a small case. The references take about 30 for each cell
    RUNAWAY_SECONDS = 1.0  # for a count of those, in case the time goes where nothing is counted
    PERHAPS_LATE_STEPS = Cap(100_000, 300)  # it is low, since two small inputs tell too little of an exponential
    SURELY_LATE_STEPS = 200_000_000  # even where each is only an item that a built-in scans
    QUICK_CASES_SECONDS = 0.5  # for the cases of a solution that is foreseen to be late

    # A trusted solution. What it answers within these, one that is several times slower answers in time.
    TRUSTED_STEPS = Cap(400_000, 30)  # for one input
    TRUSTED_STEPS_AMONG_MANY = Cap(20_000, 1000, 700_000)  # so an endless loop leaves steps for the rest
    TRUSTED_STEPS_IN_ALL = 5_000_000
    STEPS_FOR_ONE_OF_PYTHONS = 3  # a fast language counts finer steps

    # After a failure, more cases are run for the count of those that pass. The verdict should not wait for that.
    SHARE_AFTER_FAILURE = 1 / 25  # of the largest case's size, so that the count is quick and repeats
    SECONDS_AFTER_FAILURE = 0.5
    CASE_SECONDS_AFTER_FAILURE = 0.05
    CRASHES_AFTER_FAILURE = 10  # each takes a new process

    # After a time limit, more small cases look for a wrong answer. One that takes this long is the slowness again.
    SECONDS_AFTER_TIME_LIMIT = 1
    CASE_SECONDS_AFTER_TIME_LIMIT = 0.1

    # Partial credit for a solution that ran into a limit
    CREDIT_STEPS = Cap(50_000, 1000)  # for a case: some thirty times what a reference takes
    CREDIT_STEPS_IN_ALL = 5_000_000  # a second or two
    CREDIT_LIMITS = 3  # each takes the whole time limit

    # Growth and stack
    COUNTED_STEPS = 25_000_000  # a larger input is left out if its work would pass this: some seconds in Python
    STEPS_AFTER_AN_EXCESS = 500_000  # for the other shapes, once one has settled the verdict
    TRACED_MEMORY_STEPS = 500_000  # weighing each allocation makes a run several times slower
    THOROUGH_STEPS = 4 * COUNTED_STEPS  # the user has asked to wait
    FAST_LANGUAGE_STEPS = 80 * COUNTED_STEPS  # in about the same time
    STEPS_OF_ONE_COUNT = 4 * COUNTED_STEPS  # the prediction may be too low, and the count is still wanted
    STEPS_BEFORE_HOPELESS = 3_000_000  # no count is stopped sooner, however steeply it grows
    MEASURING_SECONDS = 20  # instrumented code is slow, and a cap on steps rather than the clock should stop it

    # Diagnosis. Someone is waiting, and each of these takes about a second at most.
    SHRINK_ATTEMPTS = 1000
    SMALL_RUN_MEGABYTES = 200  # in Python, for a record or an edit on a small input. Filling a gigabyte takes a second
    EXPERIMENT_SECONDS = 0.25  # experiments are small: one that takes this long will never end
    EXPERIMENTS_SECONDS_IN_ALL = 2.0
    EXPERIMENT_SECONDS_PER_STEP = 5e-6  # besides, where work is counted: the cap should stop it, and not the clock
    BUSY_LOOP_STEPS = Cap(60_000, 30, 250_000)  # more than a right solution takes, so the rest is the loop at fault
    TRACE_STEPS = Cap(2_000_000)
    LARGEST_DRAWN = 40  # for findings: few enough cells to follow by hand
    LARGEST_RECORDED = 450  # for findings: room enough for any waste to show
    RECORDED_STEPS = Cap(2500, 40, 6000)  # a reference takes up to 30 for each cell, and waste shows early
    RECORDING_SECONDS = 1.0  # for code that is stuck where no step is counted

    # The repair search. Its steps are lines that run, and screening.py says what else is charged.
    REPAIR_STEPS = 14_000_000  # three or four seconds
    SINGLE_EDIT_STEPS = 6_000_000  # of those, for the first edit
    FURTHER_EDIT_STEPS = 2_000_000  # and for each search that goes on from one
    EDITS_IN_A_SLOW_BUILD = 500  # they about double its time, and hold the everyday slips of most solutions
    SLOW_BUILD_STEPS = 1_250_000  # what such a build is charged
    SCREENING_STEPS = Cap(500, 250)  # for a case: above what most solutions need, and soon reached by an endless one
    SCREENING_SECONDS = 0.5  # for an edit that is stuck where no step is counted
    SCREENING_KILLS = 12  # each takes a new process

    def seconds_for(self, size: int) -> float:
        return self.case_seconds * max(1, size / self.SIZE_PER_CASE_SECONDS)

    def passed(self, used: float, limit: float) -> bool:
        return used > limit and used > limit * self.slowness()
