"""Runs the cases, smallest first, in one loaded solution."""

import math
from collections.abc import Sequence
from contextlib import closing

from judge.checks.bench import Bench
from judge.model.outcome import Error
from judge.model.report import Correctness, Failure
from judge.model.value_types import Input
from judge.runners.limits import WALL_FACTOR, Limits
from judge.runners.runner import Mode

# After a failure, only cases up to this share of the largest go on: the score is then quick and repeatable.
_SHARE_AFTER_FAILURE = 1 / 25
# Nor does the verdict wait for a slow solution's score.
_SECONDS_AFTER_FAILURE = 1.5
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
                deadline = math.inf if repeatable else cpu + runner.seconds_asleep() + _SECONDS_AFTER_FAILURE
                bench.call_off()
            if outcome.ending not in _SURVIVABLE or trial.outcome.oddity:
                break
    return Correctness(passed, len(inputs), len(inputs) - run, failure)


def check_own_case(bench: Bench, inputs: Sequence[Input]) -> Correctness:
    """The last input is judged, and the others only run before it."""
    *_, outcome = bench.runner().run(inputs, Mode())
    trial = bench.suite.trial(bench.suite.case("your case", inputs[-1]), outcome)
    if trial.right:
        return Correctness(1, 1, own_case=trial)
    return Correctness(total=1, failure=Failure(trial, inputs[:-1]))


def _total_spent(cpu: float, asleep: float, limits: Limits) -> str | None:
    if limits.passed(cpu, limits.total_seconds):
        return f"had used {cpu:.3g} s of CPU, the limit for all cases together,"
    if limits.passed(asleep, limits.total_seconds * WALL_FACTOR):
        return f"had waited or slept for {asleep:.3g} s, the limit for all cases together,"
    return None
