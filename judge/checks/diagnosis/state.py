"""Finds out whether a failure needs an earlier case, and which."""

from collections.abc import Callable, Sequence
from contextlib import closing

from judge.checks.answers.cases import Miss
from judge.checks.answers.shrink import replay
from judge.model.problem import Input
from judge.runners.runner import Runner

STATE = "state-between-calls"
EXPLANATION = "Something outlives the call: a global, a class attribute or static field, a cache or a default argument."


def fails_alone(miss: Miss, open_runner: Callable[[], Runner]) -> bool:
    # In a new process, since state can also hide in an imported module.
    with closing(open_runner()) as runner:
        return not miss.item.accepts(replay([miss.item.input], runner))


def needed_history(miss: Miss, runner: Runner) -> Sequence[Input] | None:
    """The fewest earlier cases that were found to bring the failure back, or None if none do."""

    def fails_after(history: Sequence[Input]) -> bool:
        return not miss.item.accepts(replay([*history, miss.item.input], runner))

    history = miss.history
    if not fails_after(history):
        return None
    while len(history) > 1:
        middle = len(history) // 2
        half = next((half for half in (history[middle:], history[:middle]) if fails_after(half)), None)
        if half is None:
            break
        history = half
    # Twice more, so that a solution that fails by chance is not taken for one that keeps state.
    return history if fails_after(history) and fails_after(history) else None
