"""The pool of runners that one judging uses."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import zip_longest
from typing import Any, TypeVar

from judge.checks.suite import Suite
from judge.languages.language import Build, Program
from judge.languages.register import capabilities_of
from judge.languages.source import Source
from judge.model.outcome import Trial
from judge.model.report import Note
from judge.runners.budget import Budget
from judge.runners.runner import Runner

Finding = TypeVar("Finding")
Task = TypeVar("Task")


class Helper:
    """A runner with a thread to use it, if there are threads. Give it a job only once its last is done."""

    def __init__(self, runner: Callable[[], Runner], threads: ThreadPoolExecutor | None) -> None:
        self._runner = runner
        self._threads = threads
        self._job: Future[Any] | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._job and not self._job.done())

    def close(self) -> None:
        """Ends its job. Without threads, none is under way, and the runner is not its own."""
        if self._threads:
            self._runner().close()

    def soon(self, job: Callable[[Runner], Finding]) -> Callable[[], Finding]:
        if not self._threads:
            return lambda: job(self._runner())
        self._job = self._threads.submit(job, self._runner())
        return self._job.result

    def share(
        self, job: Callable[[Runner, list[Task]], list[Finding]], tasks: list[Task], runner: Runner
    ) -> list[Finding]:
        """A finding for each task, in order. The helper takes every other task, and `runner` the rest."""
        others = self.soon(lambda own: job(own, tasks[1::2]))
        pairs = zip_longest(job(runner, tasks[::2]), others())
        return [finding for pair in pairs for finding in pair][: len(tasks)]


class RunnerPool:
    """The runners of one judging. Unless it works side by side, it holds one at a time and uses no threads."""

    def __init__(self, source: Source, suite: Suite, budget: Budget, build: Build, side_by_side: bool) -> None:
        self.source = source
        self.capabilities = capabilities_of(source)
        self.suite = suite
        self.budget = budget
        self.was_called_off = False  # since the last helper was asked for
        self.experiments: dict[object, list[Trial]] = {}  # kept so that no experiment on the solution is made twice
        self.brief_counts: dict[str, Trial] = {}  # likewise
        self._build = build
        self._others: dict[tuple[str, ...], Program] = {}  # by their lines, so that none is compiled twice
        self.program = self.build(source)
        self._threads = ThreadPoolExecutor() if side_by_side else None
        self._held: list[Runner] = []
        self._held_for = self.program
        self._beside: list[Helper] = []
        self._spare: list[Helper] = []
        self._lasting: Helper | None = None
        self._opened: list[Runner] = []

    @property
    def protections(self) -> tuple[str, ...]:
        return min((runner.protections for runner in self._opened), key=len)

    @property
    def small_run_megabytes(self) -> int | None:
        """The runtime or the sanitizer of a fast language takes much memory for itself."""
        return None if self.capabilities.is_fast else Budget.SMALL_RUN_MEGABYTES

    @property
    def notes(self) -> list[Note]:
        """What came up as the solution was loaded for its cases."""
        return self._opened[0].notes

    @property
    def passed_over(self) -> int:
        """How many statements at the top level have failed as the solution was loaded."""
        return len({note.line for runner in self._opened for note in runner.notes if note.kind == "top_level_failed"})

    def build(self, source: Source) -> Program:
        """Another program, such as a reference, to be run where and as the solution is."""
        return self._build(source, self.suite.problem, self.budget)

    def runner(self, other: Program | None = None) -> Runner:
        """The runner for the solution, or for another program. One for a different program is closed first."""
        return self._runners(other or self.program, 1)[0]

    def new_runner(self) -> Runner:
        """A runner for the solution, in a process that has run nothing yet."""
        self._put_down()
        return self.runner()

    def helper(self, other: Program | None = None) -> Helper:
        """A helper for jobs beside the others. Without threads, each job waits until its result is asked for."""
        self.was_called_off = False
        if self._spare and not other:
            return self._spare.pop()
        self._beside.append(helper := self._helper(other))
        return helper

    def take_back(self, helper: Helper) -> None:
        """Keeps a helper that has done its jobs for the next who asks, which saves starting a process."""
        self._spare.append(helper)

    def lasting_helper(self) -> Helper:
        """A helper whose job goes on when those of the others are called off, and for which a core is left."""
        self._lasting = self._helper(None)
        return self._lasting

    def _helper(self, other: Program | None) -> Helper:
        if not self._threads:
            return Helper(lambda: self.runner(other), None)
        runner = self._open(other or self.program)
        return Helper(lambda: runner, self._threads)

    def soon(self, job: Callable[[], Finding]) -> Callable[[], Finding]:
        """Starts a job that needs no runner. Without threads, it is done at once."""
        if self._threads:
            return self._threads.submit(job).result
        result = job()
        return lambda: result

    def shared_out(
        self, job: Callable[[Runner, list[Task]], list[Finding]], tasks: list[Task], program: Program
    ) -> list[Finding]:
        """Runs the job on the tasks, on two runners if it can. Returns a finding for each task, in order."""
        if not self._threads or len(tasks) < 2 or (self._lasting and self._lasting.is_busy):
            return job(self.runner(program), tasks)
        first, second = self._runners(program, 2)
        return Helper(lambda: second, self._threads).share(job, tasks, first)

    def for_source(self, source: Source) -> "RunnerPool":
        """A pool like this one, for another submission."""
        if not self._threads:
            self._put_down()
        if source.lines not in self._others:
            self._others[source.lines] = self.build(source)
        program = self._others[source.lines]
        return RunnerPool(
            source,
            self.suite,
            self.budget,
            lambda each, *rest: program if each is source else self._build(each, *rest),
            bool(self._threads),
        )

    def call_off(self) -> None:
        """Ends the jobs that helpers are running."""
        self.was_called_off = True
        self._spare.clear()
        while self._beside:
            self._beside.pop().close()

    def close(self) -> None:
        self.call_off()
        if self._lasting:
            self._lasting.close()
        self._put_down()
        if self._threads:
            self._threads.shutdown()

    def _runners(self, program: Program, count: int) -> list[Runner]:
        if program is not self._held_for:
            self._put_down()
            self._held_for = program
        while len(self._held) < count:
            self._held.append(self._open(program))
        return self._held

    def _open(self, program: Program) -> Runner:
        self._opened.append(runner := program.runner())
        return runner

    def _put_down(self) -> None:
        while self._held:
            self._held.pop().close()
