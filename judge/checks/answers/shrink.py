"""Makes a failing input as simple as it can be, while it fails in the same way."""

from itertools import islice

from judge.checks.answers.cases import Miss
from judge.checks.suite import Item
from judge.model.problem import Input, Problem
from judge.runners.runner import Mode, Outcome, Runner

MAX_ATTEMPTS = 1000
# An attempt that is slow, or that kills the process, is charged as many.
_SECONDS_PER_ATTEMPT = 0.01
_COSTLY_ATTEMPT = 50


def same_kind(outcome: Outcome, other: Outcome) -> bool:
    return _kind(outcome) == _kind(other)


def shrink(miss: Miss, problem: Problem, runner: Runner) -> Miss:
    """Each attempt starts from a newly loaded solution, which is first given the miss's history."""
    seconds = max(0.25, 5 * miss.outcome.seconds)
    attempts = MAX_ATTEMPTS
    skip = 0
    while attempts > 0:
        # After a success, go on from the same place in the list: the bolder cuts have just failed.
        for index, arguments in enumerate(islice(problem.simpler(**miss.item.input), skip, None), skip):
            item = Item(problem, miss.item.name, arguments)
            outcome = replay([*miss.history, arguments], runner, seconds)
            survived = outcome.ending in ("returned", "raised", "overflowed")
            attempts -= 1 + int(outcome.seconds / _SECONDS_PER_ATTEMPT) if survived else _COSTLY_ATTEMPT
            if not item.accepts(outcome) and same_kind(outcome, miss.outcome):
                miss, skip = Miss(item, outcome, miss.history), index
                break
            if attempts <= 0:
                break
        else:
            if skip == 0:
                break
            skip = 0
    return miss


def replay(inputs: list[Input], runner: Runner, seconds: float | None = None) -> Outcome:
    """What a newly loaded solution does with the last input, after it has been given the others."""
    outcomes = list(runner.run(inputs[:1], Mode(fresh=True, seconds=seconds if len(inputs) == 1 else None)))
    outcomes += runner.run(inputs[1:], Mode(seconds=seconds))
    return outcomes[-1]


def _kind(outcome: Outcome) -> tuple[object, ...]:
    return outcome.ending, outcome.error and outcome.error.kind, outcome.oddity, type(outcome.value)
