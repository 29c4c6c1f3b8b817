"""Runs every check of a solution, side by side where it can, and gives the first failure in their order."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from judge.checks.cases import Runaway, check_cases
from judge.checks.extra_cases import HardResult, check_hard_cases_soon, check_properties, wrong_rather_than_slow
from judge.checks.forecast import Forecast, RunInEarnest, forecast_of, foresee
from judge.checks.large_inputs import Scale, after_giving_up, check_scale_soon
from judge.checks.options import Options, Progress
from judge.checks.pool import RunnerPool
from judge.checks.reference import beside_reference, time_reference_soon
from judge.checks.work import WorkSeries
from judge.model.report import Correctness


class Checked(NamedTuple):
    correctness: Correctness
    scale: Scale = Scale()
    earnest: RunInEarnest | None = None  # the run that has yet to confirm the failure, if that was only foreseen


class _Beside(NamedTuple):
    """The jobs that run beside the cases, each as a function that waits for its result."""

    hard_cases: Callable[[], HardResult]
    large_inputs: Callable[[], Scale]
    reference_seconds: Callable[[], dict[int, float]] | None


def check_all(pool: RunnerPool, options: Options, runaway: Runaway | None, with_forecast: bool) -> Checked:
    forecast = forecast_of(pool) if with_forecast else Forecast()
    if foreseen := foresee(forecast, pool, options.profile.unattended, runaway):
        checked = Checked(foreseen[0], earnest=foreseen[1])
    else:
        checked = _in_order(pool, options, runaway, forecast.counted)
    return checked._replace(correctness=wrong_rather_than_slow(checked.correctness, pool))


def _in_order(pool: RunnerPool, options: Options, runaway: Runaway | None, first: Sequence[WorkSeries]) -> Checked:
    progress = Progress(pool.suite, options.thorough, options.on_progress)

    def start_the_rest() -> _Beside:
        times = time_reference_soon(pool, options.thorough) if options.profile.shows_costs else None
        return _Beside(check_hard_cases_soon(pool), check_scale_soon(pool, options, progress, first), times)

    beside = start_the_rest()
    cases = partial(check_cases, pool, options.profile.unattended, runaway, progress.answered)
    checks = [cases, partial(check_properties, pool)]
    if options.thorough and pool.suite.problem.strategy:
        from judge.checks.random_search import search  # Hypothesis is slow to import

        checks.append(partial(search, pool, pool.suite.problem.strategy(), progress.searched))
    correctness = Correctness()
    for check in checks:
        correctness = correctness.then(check())
        if correctness.failure:
            return Checked(correctness)

    if pool.was_called_off:  # by a slow case that turned out to be in time
        beside = start_the_rest()
    options.on_idle()
    hard, given_up = beside.hard_cases()
    correctness = correctness.then(hard)
    if correctness.failure:
        return Checked(correctness)
    scale = beside.large_inputs()
    if scale.failure:
        return Checked(correctness.then(Correctness(total=1, failure=scale.failure)))
    if beside.reference_seconds:
        scale = replace(scale, growth=beside_reference(scale.growth, beside.reference_seconds()))
    return Checked(correctness, after_giving_up(scale, given_up))
