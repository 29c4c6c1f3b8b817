"""Runs the cases, smallest first, in one loaded solution."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from judge.checks.pool import RunnerPool
from judge.checks.work import count_briefly
from judge.model.outcome import Case, Error, Outcome, Trial
from judge.model.report import Correctness, Failure
from judge.runners.budget import Budget
from judge.runners.runner import Mode
from judge.sources.case_file import OwnCase

_OWN_CASES_KEPT = 5
# No linear solution takes this long on an input this small, unless it has something to set up.
_SUSPECT_SECONDS = 0.1
_SUSPECT_SIZE = Budget.MUST_FINISH_SIZE
_NOTABLE_SECONDS = 0.003  # a case that was quicker than this cannot reach the cap on a runaway's work

# A function that takes slow small cases, and returns a failure if one shows that no time limit would be enough.
Runaway = Callable[[Sequence[Case]], Failure | None]


class _Patience(NamedTuple):
    size: float  # up to which a case gets little time
    seconds: float  # for all cases


_ENDLESS = _Patience(-1, math.inf)
_SHORT = _Patience(_SUSPECT_SIZE, math.inf)
_LEAST = _Patience(math.inf, Budget.QUICK_CASES_SECONDS)


def check_cases(
    pool: RunnerPool, repeatable: bool, runaway: Runaway | None, on_answer: Callable[[int], None] = lambda count: None
) -> Correctness:
    """Runs the kata's cases. After a failure it counts those that pass; if `repeatable`, no clock ends that.

    With `runaway`, small cases first get little time. If that is too little, `runaway` decides, or else a second run.
    """
    cases = pool.suite.cases
    try:
        return _run(pool, repeatable, on_answer, _SHORT if runaway else _ENDLESS)
    except _TooSlow as slow:
        pool.call_off()  # the other runners are likely stuck too, and would take this run's core
        if runaway and (failure := runaway([cases[index] for index in slow.notable])):
            passed = next(index for index in slow.notable if cases[index] is failure.trial.case)
            return Correctness(passed, len(cases), len(cases) - passed - 1, failure)
    pool.new_runner()
    return _run(pool, repeatable, on_answer, _ENDLESS)


def check_quick_cases(pool: RunnerPool, repeatable: bool) -> tuple[Correctness, Case | None]:
    """Runs the cases for as long as they are quick. Also gives the one at which it has stopped, if none failed."""
    cases = pool.suite.cases
    try:
        if count_briefly(cases[0], pool).ending == "out_of_work":  # the first cannot be hurried
            raise _TooSlow([0])
        return _run(pool, repeatable, lambda count: None, _LEAST), None
    except _TooSlow as slow:
        return Correctness(slow.notable[-1], len(cases)), cases[slow.notable[-1]]


@dataclass
class _TooSlow(Exception):
    notable: list[int]  # the indexes of the slow cases so far


def _run(pool: RunnerPool, repeatable: bool, on_answer: Callable[[int], None], patience: _Patience) -> Correctness:
    suite, runner = pool.suite, pool.runner()
    total, cpu = len(suite.cases), 0.0
    notable: list[int] = []
    with closing(runner.run(suite.inputs, Mode())) as outcomes:
        for index, case in enumerate(suite.cases):
            is_hurried = index > 0 and case.size <= patience.size  # the first also loads the file
            runner.hurry(_SUSPECT_SECONDS if is_hurried else math.inf)
            outcome = next(outcomes)
            is_slow = outcome.ending == "out_of_time" or outcome.seconds > _SUSPECT_SECONDS
            if (is_hurried and is_slow) or cpu > patience.seconds:
                raise _TooSlow([*notable, index])
            if outcome.seconds > _NOTABLE_SECONDS:
                notable.append(index)
            cpu += outcome.seconds
            if spent := _total_spent(cpu, runner.seconds_asleep(), pool.budget):
                outcome = outcome._replace(ending="out_of_time", value=None, error=Error("", spent))
            trial = suite.trial(case, outcome)
            if not trial.right:
                pool.call_off()
                left = suite.cases[index + 1 :] if _goes_on(trial) else []
                rest = _after_failure(left, outcomes, cpu, pool, repeatable)
                failure = Failure(trial, suite.inputs[:index], replays=not spent)
                return Correctness(index + sum(rest), total, total - index - 1 - len(rest), failure)
            on_answer(index + 1)
    return Correctness(total, total)


def _after_failure(
    cases: list[Case], outcomes: Iterator[Outcome], cpu: float, pool: RunnerPool, repeatable: bool
) -> list[bool]:
    """Whether each of the small cases that are left is right. This is only for the count of passed cases."""
    runner, small = pool.runner(), pool.suite.cases[-1].size * Budget.SHARE_AFTER_FAILURE
    runner.hurry(math.inf if repeatable else Budget.CASE_SECONDS_AFTER_FAILURE)
    deadline = math.inf if repeatable else cpu + runner.seconds_asleep() + Budget.SECONDS_AFTER_FAILURE
    results, crashes = [], 0
    for case in cases:
        if case.size > small or cpu + runner.seconds_asleep() > deadline:
            break
        trial = pool.suite.trial(case, next(outcomes))
        cpu += trial.outcome.seconds
        is_spent = bool(_total_spent(cpu, runner.seconds_asleep(), pool.budget))
        results.append(trial.right and not is_spent)
        crashes += trial.outcome.is_last
        if is_spent or crashes == Budget.CRASHES_AFTER_FAILURE or not _goes_on(trial):
            break
    return results


def _goes_on(trial: Trial) -> bool:
    return trial.ending in ("returned", "raised") and not trial.outcome.oddity


def check_own_cases(pool: RunnerPool, cases: Sequence[OwnCase], runaway: Runaway | None) -> Correctness:
    """Runs the user's own cases in one loaded solution, up to the first that fails."""
    inputs = [arguments for case in cases for arguments in case]
    notable: list[Case] = []
    latest: deque[Trial] = deque(maxlen=_OWN_CASES_KEPT)
    with closing(pool.runner().run(inputs, Mode())) as outcomes:
        given = 0
        for passed, case in enumerate(cases):
            *_, outcome = islice(outcomes, len(case))
            given += len(case)
            name = f"your case {passed + 1}" if len(cases) > 1 else "your case"
            trial = pool.suite.trial(pool.suite.own_case(name, case[-1]), outcome)
            if not trial.right:
                return Correctness(passed, len(cases), len(cases) - passed - 1, Failure(trial, inputs[: given - 1]))
            latest.append(trial)
            if outcome.seconds > _NOTABLE_SECONDS and trial.case.size <= _SUSPECT_SIZE:
                notable.append(trial.case)
    if runaway and (failure := runaway(notable)):  # so that a replay fails again
        return Correctness(len(cases) - 1, len(cases), failure=failure)
    return Correctness(len(cases), len(cases), own_case=latest.pop(), earlier_own_cases=tuple(latest))


def _total_spent(cpu: float, asleep: float, budget: Budget) -> str | None:
    if budget.passed(cpu, budget.total_seconds):
        return f"had used {cpu:.3g} s of CPU, the limit for all cases together,"
    if budget.passed(asleep, budget.total_seconds * Budget.SLEEP_PER_CPU_SECOND):
        return f"had waited or slept for {asleep:.3g} s, the limit for all cases together,"
    return None
