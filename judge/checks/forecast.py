"""Foresees a time limit from the work on small inputs, so that the judge need not wait for one slow case after another.

A forecast decides nothing. It picks the inputs to run in earnest, and the failure is explained while that goes on.
"""

import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from judge.checks.pool import RunnerPool
from judge.checks.work import Count, WorkSeries, first_counts
from judge.model.outcome import Case, Outcome, Trial
from judge.model.report import Failure
from judge.runners.budget import Budget
from judge.runners.runner import Mode, Runner

_LARGEST_CASES = 3  # that go before the steps of shapes, if they are larger still


class Forecast(NamedTuple):
    counted: Sequence[WorkSeries] = ()
    late: Sequence[Case] = ()  # legal inputs that may well take too long, the likeliest first

    @property
    def wasteful(self) -> Count | None:
        """A small input that already shows why they would."""
        return next((each.counts[-1] for each in self.counted if each.is_steep and self.late), None)


def forecast_of(pool: RunnerPool, runner: Runner) -> Forecast:
    """There is none where counting needs a slow build of its own."""
    shapes = () if pool.capabilities.builds_slowly else [each for each in pool.suite.shapes if each.counted]
    counted: list[WorkSeries] = []
    largest: list[tuple[float, Case]] = []
    for shape in shapes:
        counted.append(series := first_counts(shape, pool, runner))
        if not series.counts:  # the solution is wrong, or is stuck where nothing is counted
            break
        steps = pool.suite.legal_steps(shape) if series.is_steep else ()
        predicted = [(series.predict(case.size), case) for _, case in steps]
        if sure := [case for work, case in predicted if work > Budget.SURELY_LATE_STEPS]:
            return Forecast(counted, sure[:1])
        largest += predicted[-1:]
    largest.sort(key=lambda each: each[0], reverse=True)
    late = [case for work, case in largest if work > Budget.PERHAPS_LATE_STEPS.at(case.size)]
    cases = pool.suite.usual_cases[-_LARGEST_CASES:] if late else []
    return Forecast(counted, [*(case for case in cases if case.size > max(each.size for each in late)), *late])


def steep_series(case: Case, pool: RunnerPool) -> WorkSeries | None:
    """The first counts of the shape that a slow case is a step of, if they already show its waste."""
    counted = forecast_of(pool, pool.runner()).counted
    return next((each for each in counted if each.is_steep and each.counts[-1].case.name == case.name), None)


class Unforeseen(Exception):
    """The input for which a failure was foreseen has been answered in time."""


class RunInEarnest:
    """Plain runs under the whole limit, until one is late. Without threads, they wait until they are asked for."""

    def __init__(self, cases: Sequence[Case], pool: RunnerPool) -> None:
        self._cases = cases
        self._pool = pool
        self._running = cases[0]
        self._has_ended = threading.Event()
        self._helper = pool.lasting_helper()
        pool.soon(pool.budget.slowness)  # or it would be measured only when the time is up
        self.failure = cache(self._helper.soon(self._first_late))

    def _first_late(self, runner: Runner) -> Failure | None:
        try:
            for case in self._cases:
                self._running = case
                mode = Mode(fresh=True, seconds=self._pool.budget.seconds_for(case.size))
                if (trial := self._pool.suite.run(case, runner, mode)).at_a_limit:
                    return Failure(trial)
            return None
        finally:
            self._has_ended.set()

    @property
    def has_ended(self) -> bool:
        return self._has_ended.is_set()

    def foreseen(self) -> Failure:
        """The failure to expect, which can be explained without waiting."""
        return Failure(Trial(self._running, Outcome("out_of_time"), right=False))

    def confirmed(self, foreseen: Failure) -> Failure:
        """The foreseen failure with the outcome of its run. Waits for that, and may raise Unforeseen."""
        if not (late := self.failure()) or late.trial.case is not foreseen.trial.case:
            raise Unforeseen
        outcome = late.trial.outcome._replace(line=foreseen.loop or late.trial.outcome.line)
        return replace(foreseen, trial=late.trial._replace(outcome=outcome))

    def call_off(self) -> None:
        self._helper.close()
