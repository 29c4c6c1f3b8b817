"""Times the problem's reference solution: a yardstick for the report, and for this machine."""

from collections.abc import Callable
from contextlib import closing
from functools import cache

from judge.catalog import references
from judge.checks.suite import Suite
from judge.languages.register import in_child_processes, load_source
from judge.languages.source import Source
from judge.model.errors import InputError
from judge.model.problem import Problem
from judge.runners.limits import CASE_SECONDS, Limits
from judge.runners.runner import Mode, Runner
from judge.sources.solution_file import read_solution

# The CPU limit is at least this many times the reference's time on an input of at most this size.
_YARDSTICK_SIZE = 2500
_LIMIT_IN_REFERENCES = 100


def reference_source(problem: Problem) -> Source:
    if not (path := next(iter(references(problem).values()), None)):
        raise InputError(f"{problem.folder} has no reference solution in solutions/.")
    return load_source(read_solution(path), path.name, problem.signature)


def time_reference(suite: Suite, runner: Runner, thorough: bool) -> dict[int, float]:
    """CPU seconds at each step of the problem's first shape."""
    shape = suite.problem.shapes[0]
    steps = shape.steps + (shape.thorough_steps if thorough else ())
    outcomes = runner.run([suite.step(shape, step).input for step in steps], Mode(measure="time", seconds=600))
    return {step: outcome.seconds for step, outcome in zip(steps, outcomes, strict=True)}


def slowness_of_machine(suite: Suite) -> Callable[[], float]:
    @cache
    def slowness() -> float:
        problem, shape = suite.problem, suite.problem.shapes[0]
        items = [suite.step(shape, step) for step in shape.steps]
        largest = ([item for item in items if item.size <= _YARDSTICK_SIZE] or items[:1])[-1]
        with closing(in_child_processes(reference_source(problem), problem, Limits(600))()) as runner:
            best = min(outcome.seconds for outcome in runner.run([largest.input] * 3, Mode(measure="time")))
        return max(1.0, best * _LIMIT_IN_REFERENCES / CASE_SECONDS)

    return slowness
