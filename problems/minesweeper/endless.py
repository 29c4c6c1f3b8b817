"""Recognises mistakes that make a solution run for ever, or as good as, from its counted work."""

from itertools import pairwise

from judge.problem import Evidence, Input, Trial

from .._shared.grid import drawn
from .experiments import clicked, uncovered
from .shapes import open_field

_NEVER_ENDS = ("out_of_time", "out_of_memory", "out_of_work", "overflowed")
_SMALL_CAP = 20_000
_LARGE_CAP = 2_000_000


def no_visited_mark(evidence: Evidence) -> str | None:
    failure = evidence.failure
    if failure.ending not in _NEVER_ENDS:
        return None
    digits = evidence.trials(_inputs(("EEE EEE EEM", 1, 1), ("EM", 0, 0), ("ME EE", 0, 0)), _SMALL_CAP)
    if not all(trial.right for trial in digits):
        return None
    regions = evidence.trials(_inputs(("EEEE", 0, 0), ("E E E E", 3, 0), ("EEE EEE EEM", 0, 0)), _SMALL_CAP)
    if not all(trial.ending in _NEVER_ENDS for trial in regions):
        return None
    # A blank among digits ends well, unless the code takes each cell for a neighbour of itself.
    lone = evidence.trials(_inputs(("E", 0, 0), ("EEM", 0, 0), ("EEM EEM MMM", 0, 0)), _SMALL_CAP)
    if not all(trial.right for trial in lone) and not all(_recounts(trial, digits[0]) for trial in lone):
        return None
    blank = (uncovered(failure, "B") or [clicked(failure)])[0]
    return f"The cascade comes back to the blank cell {blank} again and again, and never ends."


def queued_twice(evidence: Evidence) -> str | None:
    if evidence.failure.ending not in ("out_of_time", "out_of_memory"):
        return None
    # On one row there is one way to each cell. On two rows, the ways double with each column.
    widths = (4, 6, 8, 10)
    one_row = evidence.trials([open_field(1, width) for width in widths], _SMALL_CAP * 10)
    if not all(trial.right for trial in one_row) or max(_growth(one_row), default=0) > 2:
        return None
    two_rows = evidence.trials([open_field(2, width) for width in widths], _LARGE_CAP)
    growth = _growth(two_rows)
    if not growth or not all(trial.right and trial.depth < 16 for trial in two_rows):
        return None
    if not all(3.2 < ratio < 10 for ratio in growth):
        return None
    first, last = (sum(trial.work.values()) for trial in (two_rows[0], two_rows[-1]))
    return (
        f"Small boards come out right, but cell (1, 2) and each after it are handled once for each way there: "
        f"{first:,} steps on 2x{widths[0]} become {last:,} on 2x{widths[-1]}."
    )


def _inputs(*cases: tuple[str, int, int]) -> list[Input]:
    return [{"board": drawn(picture), "click": [r, c]} for picture, r, c in cases]


def _recounts(trial: Trial, digit: Trial) -> bool:
    """Whether the lines that count the mines of one cell run on and on, as opposed to one stuck loop."""
    counting = [line for line, work in digit.work.items() if work >= 8]
    return trial.ending in _NEVER_ENDS and any(trial.work.get(line, 0) > 20 * digit.work[line] for line in counting)


def _growth(trials: list[Trial]) -> list[float]:
    """How many times more each step adds than the step before. A constant cost cancels out."""
    added = [sum(b.work.values()) - sum(a.work.values()) for a, b in pairwise(trials)]
    return [b / a for a, b in pairwise(added)] if min(added) > 0 else []
