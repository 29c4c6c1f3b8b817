"""The runners of one judging."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import zip_longest
from typing import TypeVar

from judge.checks.suite import Suite
from judge.languages.source import Source
from judge.model.problem import Problem
from judge.runners.limits import Limits
from judge.runners.runner import OpenRunner, Runner

# A way of opening runners. It is asked once for each source, and may raise NothingToRun.
Build = Callable[[Source, Problem, Limits], OpenRunner]
Finding = TypeVar("Finding")
Task = TypeVar("Task")


class Bench:
    """Holds one runner at a time, and uses no threads, unless it is to work side by side."""

    def __init__(self, source: Source, suite: Suite, limits: Limits, build: Build, side_by_side: bool) -> None:
        self.source = source
        self.suite = suite
        self.limits = limits
        self._build = build
        self._open_solution = build(source, suite.problem, limits)
        self._threads = ThreadPoolExecutor() if side_by_side else None
        self._held: tuple[Source, Runner] | None = None
        self._second: Runner | None = None
        self._beside: list[Runner] = []
        self._opened: list[Runner] = []

    @property
    def protections(self) -> tuple[str, ...]:
        return min((runner.protections for runner in self._opened), key=len)

    def runner(self, other: Source | None = None) -> Runner:
        """For the solution, or for another source such as a reference. It takes the place of the one before."""
        source = other or self.source
        if not self._held or self._held[0] is not source:
            self._put_down()
            self._held = (source, self._open(source))
        return self._held[1]

    def new_runner(self) -> Runner:
        """For the solution, in a process that has run nothing yet."""
        self._put_down()
        return self.runner()

    def soon(self, job: Callable[[Runner], Finding], other: Source | None = None) -> Callable[[], Finding]:
        """Starts the job beside the others, or else leaves it until its result is asked for."""
        if not self._threads:
            return lambda: job(self.runner(other))
        self._beside.append(self._open(other or self.source))
        return self._threads.submit(job, self._beside[-1]).result

    def shared_out(self, job: Callable[[Runner, list[Task]], list[Finding]], tasks: list[Task]) -> list[Finding]:
        """A finding for each task, in order. Side by side, a second runner takes every other task."""
        if not self._threads or len(tasks) < 2:
            return job(self.runner(), tasks)
        others = self._threads.submit(job, self.second_runner(), tasks[1::2])
        pairs = zip_longest(job(self.runner(), tasks[::2]), others.result())
        return [finding for pair in pairs for finding in pair][: len(tasks)]

    def second_runner(self) -> Runner:
        if not self._second:
            self._second = self._open(self.source)
        return self._second

    def for_source(self, source: Source) -> "Bench":
        """A bench like this one, for another submission."""
        if not self._threads:
            self._put_down()
        return Bench(source, self.suite, self.limits, self._build, side_by_side=bool(self._threads))

    def call_off(self) -> None:
        """Ends the jobs that run beside."""
        while self._beside:
            self._beside.pop().close()

    def close(self) -> None:
        self.call_off()
        self._put_down()
        if self._second:
            self._second.close()
        if self._threads:
            self._threads.shutdown()

    def _open(self, source: Source) -> Runner:
        if source is self.source:
            self._opened.append(self._open_solution())
        else:
            self._opened.append(self._build(source, self.suite.problem, self.limits)())
        return self._opened[-1]

    def _put_down(self) -> None:
        if self._held:
            self._held[1].close()
            self._held = None
