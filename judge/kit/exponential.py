"""Recognises a search that handles a cell once for each way to it."""

from collections.abc import Callable
from itertools import pairwise

from judge.model.problem import Evidence
from judge.model.trial import Trial
from judge.model.value_types import Input

_WIDTHS = (4, 6, 8, 10)


def doubles_with_each_column(
    evidence: Evidence, open_grid: Callable[[int, int], Input], square: bool = False
) -> str | None:
    """On one row there is one way to each cell. With diagonal steps, two rows double the ways with each column.

    Without them, it takes a `square` grid to do so.
    """
    if not evidence.failure.at_a_limit:
        return None
    one_row = evidence.trials([open_grid(1, width) for width in _WIDTHS], 200_000)
    if not all(trial.right for trial in one_row) or max(_growth(one_row), default=0) > 2:
        return None
    sides = [(side, side) for side in (5, 6, 7, 8)] if square else [(2, width) for width in _WIDTHS]
    wider = evidence.trials([open_grid(*each) for each in sides], 2_000_000)
    growth = _growth(wider)
    if not growth or not all(trial.right and trial.depth < 18 for trial in wider):
        return None
    if not all(3.2 < ratio < 10 for ratio in growth):
        return None
    first, last = (f"{sum(wider[end].work.values()):,} steps on {sides[end][0]}x{sides[end][1]}" for end in (0, -1))
    return (
        f"Small boards are right, but cell (1, 2) and all beyond are handled once for each way there: {first}, {last}."
    )


def _growth(trials: list[Trial]) -> list[float]:
    """How many times more each step adds than the step before. A constant cost cancels out."""
    added = [sum(b.work.values()) - sum(a.work.values()) for a, b in pairwise(trials)]
    return [b / a for a, b in pairwise(added)] if min(added) > 0 else []
