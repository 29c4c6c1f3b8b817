"""Runs the cases, smallest first, in one loaded solution."""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass

from judge.checks.suite import Item
from judge.model.problem import Input
from judge.runners.limits import WALL_FACTOR, Limits
from judge.runners.runner import Error, Mode, Outcome, Runner

# After a failure, only cases up to this share of the largest go on: the score is then quick and repeatable.
_SHARE_AFTER_FAILURE = 1 / 25
# Nor does the verdict wait for a slow solution's score.
_SECONDS_AFTER_FAILURE = 1.5
_SURVIVABLE = ("returned", "raised")


@dataclass(frozen=True)
class Miss:
    """A case that was not answered rightly."""

    item: Item
    outcome: Outcome
    # What the same loaded solution had been given before.
    history: Sequence[Input] = ()
    # If it is a property of many answers that failed: the mistake's name, and what was seen.
    broken: tuple[str, str] | None = None


@dataclass(frozen=True)
class Score:
    passed: int
    run: int
    miss: Miss | None


def run_cases(
    cases: Sequence[Item], runner: Runner, limits: Limits, on_miss: Callable[[], None], repeatable: bool
) -> Score:
    inputs = [item.input for item in cases]
    small = cases[-1].size * _SHARE_AFTER_FAILURE
    passed = run = 0
    cpu, started = 0.0, time.monotonic()
    miss, deadline = None, math.inf
    with closing(runner.run(inputs, Mode())) as outcomes:
        for item in cases:
            if miss and (item.size > small or time.monotonic() > deadline):
                break
            outcome = next(outcomes)
            run += 1
            cpu += outcome.seconds
            if spent := _total_spent(cpu, time.monotonic() - started, limits, runner):
                outcome = outcome._replace(ending="out_of_time", value=None, error=Error("", spent))
            if item.accepts(outcome):
                passed += 1
                continue
            if not miss:
                miss = Miss(item, outcome, inputs[: run - 1])
                deadline = math.inf if repeatable else time.monotonic() + _SECONDS_AFTER_FAILURE
                on_miss()
            if outcome.ending not in _SURVIVABLE or outcome.oddity:
                break
    return Score(passed, run, miss)


def _total_spent(cpu: float, wall: float, limits: Limits, runner: Runner) -> str | None:
    if limits.passed(cpu, limits.total_seconds):
        return f"had used {cpu:.3g} s of CPU, the limit for all cases together,"
    most_wall = limits.total_seconds * WALL_FACTOR
    if wall > most_wall and limits.passed(wall - runner.seconds_queued(), most_wall):
        return f"had taken {wall:.3g} s, the limit for all cases together,"
    return None
