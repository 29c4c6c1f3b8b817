"""Foresees a time limit from the work on small inputs, so that the judge need not wait for one slow case after another.

A forecast decides nothing. It picks the input for one run in earnest, and the failure is explained while that goes on.
"""

import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from judge.checks.cases import Runaway, check_quick_cases
from judge.checks.pool import RunnerPool
from judge.checks.work import WorkSeries, first_counts
from judge.model.outcome import Case, Outcome, Trial
from judge.model.report import Correctness, Failure
from judge.runners.budget import Budget
from judge.runners.runner import Mode, Runner

_TINY = 16  # on so small an input, a solution that is slow most likely never ends
_GLANCE_SECONDS = 0.05  # a solution that only has much to set up is done by then


class InTime(Exception):
    """The run in earnest has not borne the forecast out."""


class RunInEarnest:
    """A plain run under the whole limit. With threads it goes on meanwhile, and otherwise when it is asked for."""

    def __init__(self, case: Case, pool: RunnerPool) -> None:
        self.case = case
        self._suite = pool.suite
        self._mode = Mode(fresh=True, seconds=pool.budget.seconds_for(case.size))
        self._has_ended = threading.Event()
        self._helper = pool.lasting_helper()
        self._trial = cache(self._helper.soon(self._run))

    def _run(self, runner: Runner) -> Trial:
        try:
            return self._suite.run(self.case, runner, self._mode)
        finally:
            self._has_ended.set()

    def was_in_time(self, patience: float = 0) -> bool:
        """False while it is not known."""
        return self._has_ended.wait(patience) and not self._trial().at_a_limit

    def confirmed(self, failure: Failure) -> Failure:
        """A failure that was foreseen, with the outcome that the run has had. Waits for that, and may raise InTime."""
        if failure.trial.case is not self.case:
            return failure
        if not (trial := self._trial()).at_a_limit:
            raise InTime
        outcome = trial.outcome._replace(line=failure.loop or trial.outcome.line)
        return replace(failure, trial=trial._replace(outcome=outcome))

    def call_off(self) -> None:
        self._helper.close()


class Forecast(NamedTuple):
    counted: Sequence[WorkSeries] = ()
    late: Case | None = None  # a legal step of a shape that will take too long, if the counts go on as they have begun


def forecast_of(pool: RunnerPool) -> Forecast:
    """It picks the smallest step that is sure to be late, or else the likeliest."""
    counted: list[WorkSeries] = []
    steps: list[tuple[float, Case]] = []
    for shape in (each for each in pool.suite.shapes if each.counted):
        counted.append(series := first_counts(shape, pool))
        if not series.counts:  # the solution is wrong, or is stuck where nothing is counted
            break
        if series.is_steep:
            steps += [(series.predict(case.size), case) for _, case in pool.suite.legal_steps(shape)]
        if sure := [case for work, case in steps if work > Budget.SURELY_LATE_STEPS]:
            return Forecast(counted, sure[0])
    work, case = max(steps, key=lambda each: each[0], default=(0, None))
    return Forecast(counted, case if work > Budget.PERHAPS_LATE_STEPS else None)


def foresee(
    forecast: Forecast, pool: RunnerPool, repeatable: bool, runaway: Runaway | None
) -> tuple[Correctness, RunInEarnest | None] | None:
    """A failure, if the forecast promises one, and the run that has yet to confirm it."""
    if not forecast.late:
        return None
    earnest = RunInEarnest(forecast.late, pool)
    if earnest.was_in_time(_GLANCE_SECONDS):
        earnest.call_off()
        return None

    quick, slow = check_quick_cases(pool, repeatable)  # a wrong answer teaches more
    if quick.failure:
        earnest.call_off()
        return quick, None
    suspects = [count.case for series in forecast.counted for count in series.counts if count.is_capped]
    if slow and slow.size <= _TINY:
        earnest.call_off()
        earnest, suspects = RunInEarnest(slow, pool), [slow]
    # How many of the larger cases were quick enough is down to the clock, so they are not counted.
    passed = min(quick.passed, sum(case.size <= _TINY for case in pool.suite.cases))
    total = quick.total + (earnest.case is not slow)
    correctness = Correctness(passed, total, total - passed - 1)

    if runaway and (failure := runaway([case for case in suspects[:1] if pool.suite.is_legal(case)])):
        earnest.call_off()
        return replace(correctness, failure=failure), None
    if earnest.was_in_time():
        return None
    return replace(correctness, failure=Failure(Trial(earnest.case, Outcome("out_of_time"), right=False))), earnest
