"""Runs the cases, smallest first, in one loaded solution."""

import math
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from judge.checks.pool import RunnerPool
from judge.model.outcome import Case, Error, Outcome, Trial
from judge.model.report import Correctness, Failure
from judge.runners.budget import Budget
from judge.runners.runner import Mode, Runner
from judge.sources.case_file import OwnCase

_OWN_CASES_KEPT = 5
# No linear solution takes this long on an input this small, unless it has something to set up.
_SUSPECT_SECONDS = 0.1
_SUSPECT_SIZE = Budget.MUST_FINISH_SIZE
_NOTABLE_SECONDS = 0.003  # a case that was quicker than this cannot reach the cap on a runaway's work

# A function that takes slow small cases, and returns a failure if one shows that no time limit would be enough.
Runaway = Callable[[Sequence[Case]], Failure | None]


class Patience(NamedTuple):
    size: float  # up to which a case gets little time
    seconds: float = math.inf  # for all cases together


_ENDLESS = Patience(-1)


class CaseRun:
    """One pass over the kata's cases, which may be taken in stretches. It ends at a failure, or at a slow case."""

    def __init__(
        self, pool: RunnerPool, repeatable: bool, on_answer: Callable[[int], None] = lambda count: None
    ) -> None:
        """After a failure it counts the cases that pass. If `repeatable`, no clock ends that."""
        self.passed = 0
        self.failed: Correctness | None = None
        self.slow: Case | None = None  # the case at which its patience ran out
        self._pool, self._repeatable, self._on_answer = pool, repeatable, on_answer
        self.notable: list[Case] = []  # those that were not quick, up to the slow one
        self._cpu = 0.0

    @cached_property
    def _outcomes(self) -> Generator[Outcome, None, None]:
        return self._pool.runner().run(self._pool.suite.inputs, Mode())

    @property
    def has_ended(self) -> bool:
        return bool(self.failed or self.slow) or self.passed == len(self._pool.suite.cases)

    def go_on(self, patience: Patience, count: int | None = None) -> None:
        """Runs so many more cases, or all that are left."""
        runner = self._pool.runner()
        for case in self._pool.suite.cases[self.passed :][:count]:
            if self.failed or self.slow:
                break
            is_hurried = self.passed > 0 and case.size <= patience.size  # the first also loads the file
            runner.hurry(_SUSPECT_SECONDS if is_hurried else math.inf)
            outcome = next(self._outcomes)
            self._cpu += outcome.seconds
            is_slow = outcome.ending == "out_of_time" or outcome.seconds > _SUSPECT_SECONDS
            if (is_hurried and is_slow) or self._cpu > patience.seconds:
                self.slow = case
                self.notable.append(case)
            else:
                self._judge(case, outcome, runner)
        if self.has_ended:
            self._outcomes.close()

    def finish(self, runaway: Runaway | None) -> Correctness:
        """With `runaway`, small cases get little time. If that is too little, `runaway` decides, or a second pass."""
        cases = self._pool.suite.cases
        self.go_on(Patience(_SUSPECT_SIZE) if runaway else _ENDLESS)
        if not self.slow:
            return self.failed or Correctness(len(cases), len(cases))
        self._pool.call_off()  # the other runners are likely stuck too, and would take this run's core
        if runaway and (failure := runaway(self.notable)):
            passed = cases.index(failure.trial.case)
            return Correctness(passed, len(cases), len(cases) - passed - 1, failure)
        self._pool.new_runner()
        return CaseRun(self._pool, self._repeatable, self._on_answer).finish(None)

    def _judge(self, case: Case, outcome: Outcome, runner: Runner) -> None:
        pool, suite, index = self._pool, self._pool.suite, self.passed
        if outcome.seconds > _NOTABLE_SECONDS:
            self.notable.append(case)
        if spent := _total_spent(self._cpu, runner.seconds_asleep(), pool.budget):
            outcome = outcome._replace(ending="out_of_time", value=None, error=Error("", spent))
        if (trial := suite.trial(case, outcome)).right:
            self.passed += 1
            self._on_answer(self.passed)
            return
        pool.call_off()
        left = suite.cases[index + 1 :] if _goes_on(trial) else []
        rest = _after_failure(left, self._outcomes, self._cpu, pool, self._repeatable)
        failure, total = Failure(trial, suite.inputs[:index], replays=not spent), len(suite.cases)
        self.failed = Correctness(index + sum(rest), total, total - index - 1 - len(rest), failure)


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
