"""Runs every check of a solution, side by side where it can, and gives the first failure in their order."""

import math
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import NamedTuple

from judge.checks.cases import CaseRun, Patience, Runaway, check_own_cases
from judge.checks.extra_cases import HardResult, check_hard_cases_soon, check_properties, wrong_smaller_case
from judge.checks.forecast import Forecast, RunInEarnest, forecast_of
from judge.checks.large_inputs import Scale, after_giving_up, check_scale_soon
from judge.checks.options import Options, Progress
from judge.checks.pool import RunnerPool
from judge.checks.reference import beside_reference, time_reference_soon
from judge.checks.suite import Suite
from judge.checks.work import FIRST_COUNTED, count_briefly
from judge.model.outcome import Case
from judge.model.report import Correctness, Failure
from judge.runners.budget import Budget

_TINY = 16  # on so small an input, a solution that is slow most likely never ends
_CASES_AT_ONCE = 100


class Checked(NamedTuple):
    correctness: Correctness
    scale: Scale = Scale()
    earnest: RunInEarnest | None = None  # the run that has yet to confirm the failure, if that is only foreseen


class _Beside(NamedTuple):
    """The jobs that run beside the cases, each as a function that waits for its result."""

    hard_cases: Callable[[], HardResult]
    large_inputs: Callable[[], Scale]
    reference_seconds: Callable[[], dict[int, float]] | None


class Checks:
    def __init__(self, pool: RunnerPool, options: Options, runaway: Runaway | None) -> None:
        self._pool, self._options, self._runaway = pool, options, runaway
        self._progress = Progress(pool.suite, options.thorough, options.on_progress)
        self._cases = CaseRun(pool, options.profile.unattended, self._progress.answered)
        self._forecast = Forecast()
        self._earnest: RunInEarnest | None = None

    def run(self) -> Checked:
        if self._options.own_cases:
            return Checked(check_own_cases(self._pool, self._options.own_cases, self._runaway))
        if not self._pool.capabilities.builds_slowly:
            self._make_forecast()
        return self._foreseen() if self._forecast.late else self.go_on()

    def go_on(self) -> Checked:
        """The result when no failure is foreseen, or the foreseen one has not come."""
        if self._earnest and (late := self._earnest.failure()):
            return self._cut_short(late)
        correctness, scale = (self._cases.failed, Scale()) if self._cases.failed else self._every_check()
        failure = correctness.failure
        if failure and failure.trial.ending == "out_of_time" and not failure.diagnosis:
            self._pool.call_off()
            correctness = replace(correctness, failure=wrong_smaller_case(failure.trial.case, self._pool) or failure)
        return Checked(correctness, scale)

    def _make_forecast(self) -> None:
        """Tiny cases run meanwhile. They are treated alike whatever it says, so how far they get does not matter."""
        pool, cases, helper = self._pool, self._cases, self._pool.helper()
        first = helper.soon(partial(count_briefly, pool.suite.cases[0], pool))()
        if first.at_a_limit:  # it is stuck where nothing is counted
            return
        is_endless = first.ending == "out_of_work"
        forecast = helper.soon(partial(forecast_of, pool))
        while helper.is_busy and not is_endless and cases.passed < self._tiny_cases and not cases.has_ended:
            cases.go_on(Patience(_TINY), min(_CASES_AT_ONCE, self._tiny_cases - cases.passed))
        if not cases.failed:
            self._forecast = forecast()
            pool.take_back(helper)
        if is_endless and self._forecast.late:
            cases.notable.append(first.case)
            cases.slow = first.case  # a run cannot hurry that one, since it also loads the file

    @cached_property
    def _tiny_cases(self) -> int:
        return bisect_right(self._pool.suite.cases, _TINY, key=lambda case: case.size)

    def _foreseen(self) -> Checked:
        """While the run in earnest goes on, looks for a failure that teaches more, or that needs no waiting."""
        pool, cases = self._pool, self._cases
        earnest = RunInEarnest(self._forecast.late, pool)
        cases.go_on(Patience(math.inf, Budget.QUICK_CASES_SECONDS))
        if cases.failed:
            earnest.call_off()
            return Checked(cases.failed)
        if cases.slow and cases.slow.size <= _TINY:
            earnest.call_off()
            earnest = RunInEarnest([cases.slow, *self._forecast.late], pool)
        suspects = self._suspects()
        runaway = self._runaway(suspects) if self._runaway and cases.slow else None
        if failure := runaway or wrong_smaller_case(earnest.foreseen().trial.case, pool):
            earnest.call_off()
            return self._cut_short(failure)
        self._earnest = earnest
        return self.go_on() if earnest.has_ended else self._cut_short(earnest.foreseen())._replace(earnest=earnest)

    def _suspects(self) -> list[Case]:
        """Inputs that may pass the cap on a runaway's work. One that can be drawn goes first, as it explains best."""
        pool, slow = self._pool, self._cases.slow
        for case in self._cases.notable:
            if case.size <= Budget.LARGEST_DRAWN and count_briefly(case, pool, pool.runner()).ending == "out_of_work":
                return [case]
        return [*_first_steps(pool.suite), *([slow] if slow and slow.size <= Budget.MUST_FINISH_SIZE else [])]

    def _cut_short(self, failure: Failure) -> Checked:
        """How many of the larger cases were quick enough is down to the clock, so only tiny ones count as passed."""
        passed, cases = min(self._cases.passed, self._tiny_cases), self._pool.suite.cases
        total = len(cases) + (failure.trial.case not in cases)
        return Checked(Correctness(passed, total, total - passed - 1, failure))

    def _every_check(self) -> tuple[Correctness, Scale]:
        pool, options, cases = self._pool, self._options, self._cases
        beside = None if cases.slow else self._start_the_rest()
        checks = [partial(cases.finish, self._runaway), partial(check_properties, pool)]
        if options.thorough and pool.suite.problem.strategy:
            from judge.checks.random_search import search  # Hypothesis is slow to import

            checks.append(partial(search, pool, pool.suite.problem.strategy(), self._progress.searched))
        correctness = Correctness()
        for check in checks:
            correctness = correctness.then(check())
            if correctness.failure:
                return correctness, Scale()

        if not beside or pool.was_called_off:  # by a slow case that turned out to be in time
            beside = self._start_the_rest()
        options.on_idle()
        hard, given_up = beside.hard_cases()
        correctness = correctness.then(hard)
        if correctness.failure:
            return correctness, Scale()
        scale = beside.large_inputs()
        if scale.failure:
            return correctness.then(Correctness(total=1, failure=scale.failure)), scale
        if beside.reference_seconds:
            scale = replace(scale, growth=beside_reference(scale.growth, beside.reference_seconds()))
        return correctness, after_giving_up(scale, given_up)

    def _start_the_rest(self) -> _Beside:
        pool, options = self._pool, self._options
        large_inputs = check_scale_soon(pool, options, self._progress, self._forecast.counted)
        times = time_reference_soon(pool, options.thorough) if options.profile.shows_costs else None
        return _Beside(check_hard_cases_soon(pool), large_inputs, times)


def _first_steps(suite: Suite) -> list[Case]:
    steps = (suite.step(shape, step) for shape in suite.shapes for step in shape.counted[:FIRST_COUNTED])
    small = [case for case in steps if case.size <= Budget.MUST_FINISH_SIZE and suite.is_legal(case)]
    return sorted(small, key=lambda case: case.size)
