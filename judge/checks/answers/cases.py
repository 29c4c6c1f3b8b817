"""Runs the cases, smallest first, in one loaded solution."""

import math
from collections.abc import Sequence
from contextlib import closing
from itertools import islice

from judge.checks.bench import Bench
from judge.model.outcome import Error
from judge.model.report import Correctness, Failure
from judge.runners.limits import WALL_FACTOR, Limits
from judge.runners.runner import Mode
from judge.sources.case_file import OwnCase

# After a failure, only cases up to this share of the largest go on: the score is then quick and repeatable.
_SHARE_AFTER_FAILURE = 1 / 25
# Nor does the verdict wait for a slow solution's score.
_SECONDS_AFTER_FAILURE = 0.5
_CASE_SECONDS_AFTER_FAILURE = 0.05
_SURVIVABLE = ("returned", "raised")


def check_cases(bench: Bench, repeatable: bool) -> Correctness:
    suite, runner = bench.suite, bench.runner()
    inputs = [case.input for case in suite.cases]
    small = suite.cases[-1].size * _SHARE_AFTER_FAILURE
    passed = run = 0
    cpu = 0.0
    failure, deadline = None, math.inf
    with closing(runner.run(inputs, Mode())) as outcomes:
        for case in suite.cases:
            if failure and (case.size > small or cpu + runner.seconds_asleep() > deadline):
                break
            outcome = next(outcomes)
            run += 1
            cpu += outcome.seconds
            if spent := _total_spent(cpu, runner.seconds_asleep(), bench.limits):
                outcome = outcome._replace(ending="out_of_time", value=None, error=Error("", spent))
            trial = suite.trial(case, outcome)
            if trial.right:
                passed += 1
                continue
            if not failure:
                failure = Failure(trial, inputs[: run - 1], replays=not spent)
                if not repeatable:
                    deadline = cpu + runner.seconds_asleep() + _SECONDS_AFTER_FAILURE
                    runner.hurry(_CASE_SECONDS_AFTER_FAILURE)
                bench.call_off()
            if outcome.ending not in _SURVIVABLE or trial.outcome.oddity:
                break
    return Correctness(passed, len(inputs), len(inputs) - run, failure)


def check_own_cases(bench: Bench, cases: Sequence[OwnCase]) -> Correctness:
    """All in one loaded solution, up to the first that fails."""
    inputs = [arguments for case in cases for arguments in case]
    with closing(bench.runner().run(inputs, Mode())) as outcomes:
        given = 0
        for passed, case in enumerate(cases):
            *_, outcome = islice(outcomes, len(case))
            given += len(case)
            name = f"your case {passed + 1}" if len(cases) > 1 else "your case"
            trial = bench.suite.trial(bench.suite.case(name, case[-1]), outcome)
            if not trial.right:
                return Correctness(passed, len(cases), len(cases) - passed - 1, Failure(trial, inputs[: given - 1]))
    return Correctness(len(cases), len(cases), own_case=trial)


def _total_spent(cpu: float, asleep: float, limits: Limits) -> str | None:
    if limits.passed(cpu, limits.total_seconds):
        return f"had used {cpu:.3g} s of CPU, the limit for all cases together,"
    if limits.passed(asleep, limits.total_seconds * WALL_FACTOR):
        return f"had waited or slept for {asleep:.3g} s, the limit for all cases together,"
    return None
