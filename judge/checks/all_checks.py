"""Runs every check of a solution, side by side where it can, and gives the first failure in their order."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from judge.checks.cases import Runaway, check_cases, check_quick_cases
from judge.checks.extra_cases import HardResult, check_hard_cases_soon, check_properties, wrong_smaller_case
from judge.checks.forecast import RunInEarnest, forecast_of
from judge.checks.large_inputs import Scale, after_giving_up, check_scale_soon
from judge.checks.options import Options, Progress
from judge.checks.pool import RunnerPool
from judge.checks.reference import beside_reference, time_reference_soon
from judge.checks.suite import Suite
from judge.checks.work import WorkSeries
from judge.model.outcome import Case
from judge.model.report import Correctness, Failure
from judge.runners.budget import Budget

_TINY = 16  # on so small an input, a solution that is slow most likely never ends
_GLANCE_SECONDS = 0.05  # a solution that only has much to set up is done by then


class Checked(NamedTuple):
    correctness: Correctness
    scale: Scale = Scale()
    # A failure may be only foreseen. This waits for its run, and gives it the real outcome, or raises Unforeseen.
    confirmed: Callable[[Failure], Failure] = lambda failure: failure
    otherwise: "Callable[[], Checked] | None" = None  # the result after Unforeseen


class _Beside(NamedTuple):
    """The jobs that run beside the cases, each as a function that waits for its result."""

    hard_cases: Callable[[], HardResult]
    large_inputs: Callable[[], Scale]
    reference_seconds: Callable[[], dict[int, float]] | None


def check_all(pool: RunnerPool, options: Options, runaway: Runaway | None) -> Checked:
    forecast = forecast_of(pool)
    in_order = partial(_in_order, pool, options, runaway, forecast.counted)
    if not forecast.late:
        return in_order()
    earnest = RunInEarnest(forecast.late, pool)
    if earnest.was_in_time(_GLANCE_SECONDS):
        return in_order()

    quick, slow = check_quick_cases(pool, options.profile.unattended)
    if quick.failure:
        earnest.call_off()
        return Checked(quick)
    if earnest.was_in_time():
        return in_order()
    suspects = [*_first_steps(pool.suite), *([slow] if slow else [])]
    if slow and slow.size <= _TINY:
        earnest.call_off()
        earnest, suspects = RunInEarnest([slow, *forecast.late], pool), [slow]

    def failed(failure: Failure) -> Checked:
        # How many of the larger cases were quick enough is down to the clock, so they are not counted.
        passed = min(quick.passed, sum(case.size <= _TINY for case in pool.suite.cases))
        total = quick.total + (failure.trial.case not in pool.suite.cases)
        return Checked(Correctness(passed, total, total - passed - 1, failure))

    def otherwise() -> Checked:
        return failed(late) if (late := earnest.failure()) else in_order()

    if certain := (runaway and runaway(suspects)) or wrong_smaller_case(earnest.foreseen().trial.case, pool):
        earnest.call_off()
        return failed(certain)
    if earnest.was_in_time():
        return in_order()
    return failed(earnest.foreseen())._replace(confirmed=earnest.confirmed, otherwise=otherwise)


def _first_steps(suite: Suite) -> list[Case]:
    steps = (suite.step(shape, step) for shape in suite.shapes for step in shape.counted[:2])
    return [case for case in steps if case.size <= Budget.MUST_FINISH_SIZE and suite.is_legal(case)]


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
            return Checked(_wrong_rather_than_slow(correctness, pool))

    if pool.was_called_off:  # by a slow case that turned out to be in time
        beside = start_the_rest()
    options.on_idle()
    hard, given_up = beside.hard_cases()
    correctness = correctness.then(hard)
    if correctness.failure:
        return Checked(correctness)
    scale = beside.large_inputs()
    if scale.failure:
        return Checked(_wrong_rather_than_slow(correctness.then(Correctness(total=1, failure=scale.failure)), pool))
    if beside.reference_seconds:
        scale = replace(scale, growth=beside_reference(scale.growth, beside.reference_seconds()))
    return Checked(correctness, after_giving_up(scale, given_up))


def _wrong_rather_than_slow(correctness: Correctness, pool: RunnerPool) -> Correctness:
    failure = correctness.failure
    if not failure or failure.trial.ending != "out_of_time" or failure.diagnosis:
        return correctness
    pool.call_off()
    return replace(correctness, failure=wrong_smaller_case(failure.trial.case, pool) or failure)
