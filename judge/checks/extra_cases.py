"""The checks that follow the usual cases: properties, large hard cases, secret cases, and more small ones."""

from collections.abc import Callable
from contextlib import closing
from functools import cache, partial
from itertools import chain
from random import Random
from typing import NamedTuple

from judge.checks.pool import RunnerPool
from judge.checks.suite import Suite, cached_cases
from judge.model.outcome import Case, Outcome, Trial
from judge.model.problem import Property
from judge.model.report import Correctness, Diagnosis, Failure
from judge.runners.budget import Budget
from judge.runners.runner import Mode, Runner

_SECRET_CASES = 200
_SHARE_OF_THE_LARGEST = 1 / 4  # so that no secret case is near a time limit that the public cases kept to
_SMALL_SIZE = 150
_OTHER_SEEDS = 3  # that draw the further small cases


class HardResult(NamedTuple):
    correctness: Correctness
    given_up: list[Case]  # they hit a limit, which does not reject


def check_properties(pool: RunnerPool) -> Correctness:
    """Checks what must hold across many answers. Each property counts as one case."""
    properties = pool.suite.problem.properties
    for held, each in enumerate(properties):
        if failure := _check_property(each, pool.suite, pool.runner()):
            return Correctness(held, held + 1, failure=failure)
    return Correctness(len(properties), len(properties))


def _check_property(wanted: Property, suite: Suite, runner: Runner) -> Failure | None:
    cases = [suite.case(wanted.name, arguments, checked=False) for arguments in wanted.inputs(Random(suite.seed))]
    inputs, answers = [], []

    def answered(case: Case, outcome: Outcome) -> Trial:
        return suite.trial(suite.case(case.name, case.input), outcome)

    for process in (0, 1) if wanted.again_elsewhere else (0,):
        mode = Mode(steady_random=False, process=process)
        with closing(runner.run([case.input for case in cases], mode)) as outcomes:
            for case, outcome in zip(cases, outcomes, strict=True):
                # A kata's own check needs no oracle, which would be slow for so many.
                checked = case._replace(checked=True) if suite.problem.check else suite.case(case.name, case.input)
                if not suite.trial(checked, outcome).right:
                    return Failure(answered(case, outcome))
                inputs.append(case.input)
                answers.append(outcome.value)
    if broken := wanted.complaint(inputs, answers):
        diagnosis = Diagnosis(wanted.mistake, "", "")
        return Failure(answered(case, outcome), diagnosis=diagnosis, broken=broken, replays=False)
    return None


def check_hard_cases_soon(pool: RunnerPool) -> Callable[[], HardResult]:
    """Starts the large hard cases beside the others, if a runner is quick to start. Returns a function that waits."""
    check = partial(_check_hard_cases, pool.suite, pool.budget)
    if pool.capabilities.starts_quickly and pool.suite.large_hard_cases:
        return pool.helper().soon(check)
    return lambda: check(pool.runner())


def _check_hard_cases(suite: Suite, budget: Budget, runner: Runner) -> HardResult:
    passed = Correctness()
    given_up: list[Case] = []
    for case in suite.large_hard_cases:
        seconds = budget.seconds_for(case.size) * (Budget.SHARE_AFTER_GIVING_UP if given_up else 1)
        trial = suite.run(case, runner, Mode(fresh=True, unless_costly=True, seconds=seconds))
        if trial.at_a_limit:
            given_up.append(case)
        elif trial.right:
            passed = passed.then(Correctness(1, 1))
        else:
            return HardResult(passed.then(Correctness(total=1, failure=Failure(trial))), given_up)
    return HardResult(passed, given_up)


def check_secret_cases(pool: RunnerPool, seed: int) -> Correctness:
    """Runs cases from a secret seed. Those that pass are not counted, so that a report does not depend on it."""
    failure = pool.suite.run_until_wrong(secret_cases(pool.suite, seed), pool.new_runner(), Mode())
    return Correctness(total=1, failure=failure) if failure else Correctness()


@cache
def secret_cases(suite: Suite, seed: int) -> list[Case]:
    """New small cases from that seed, the smallest first. They are never written to disk."""
    chance, public = Random(seed), {repr(case.input) for case in suite.cases}
    drawn = (suite.case(name, arguments, checked=False) for name, arguments in suite.drawn(seed))
    new = [case for case in drawn if repr(case.input) not in public]
    small = [case for case in new if case.size <= suite.cases[-1].size * _SHARE_OF_THE_LARGEST] or new
    chosen = chance.sample(small, min(_SECRET_CASES, len(small)))
    return sorted(suite.answered((case.name, case.input) for case in chosen), key=lambda case: case.size)


def wrong_smaller_case(late: Case, pool: RunnerPool) -> Failure | None:
    """A wrong answer teaches more than a time limit, so one is looked for among further small cases."""
    smaller = [case for case in _other_small_cases(pool.suite) if case.size < late.size]
    mode = Mode(seconds=Budget.CASE_SECONDS_AFTER_TIME_LIMIT)
    wrong = pool.suite.run_until_wrong(smaller, pool.new_runner(), mode, Budget.SECONDS_AFTER_TIME_LIMIT)
    return wrong if wrong and not wrong.trial.at_a_limit else None


def _other_small_cases(suite: Suite) -> list[Case]:
    def make() -> list[Case]:
        seen = {repr(case.input) for case in suite.cases if case.size <= _SMALL_SIZE}
        named = chain.from_iterable(suite.drawn(suite.seed + more) for more in range(1, _OTHER_SEEDS + 1))
        small = (each for each in named if suite.problem.size(**each[1]) <= _SMALL_SIZE and repr(each[1]) not in seen)
        return sorted(suite.answered(small), key=lambda case: case.size)

    return cached_cases(suite.problem, "other-small", suite.seed, make)
