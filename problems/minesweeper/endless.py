"""Recognises mistakes that make a solution run for ever, or as good as, from its counted work."""

from functools import partial

from judge.kit import Evidence, Input, Trial, drawn, filled, marks_too_late

from .experiments import clicked, uncovered
from .shapes import from_the_centre, open_field

_NEVER_ENDS = ("out_of_time", "out_of_memory", "out_of_work", "overflowed")
_SMALL_CAP = 20_000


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
    def from_the_end(rows: int, cols: int) -> Input:
        return {"board": filled(rows, cols, "E"), "click": [rows - 1, cols - 1]}

    wide, tall = partial(open_field, 2), partial(open_field, cols=2)
    return marks_too_late(evidence, partial(open_field, 1), wide, tall, partial(from_the_end, 3), from_the_centre)


def _inputs(*cases: tuple[str, int, int]) -> list[Input]:
    return [{"board": drawn(picture), "click": [r, c]} for picture, r, c in cases]


def _recounts(trial: Trial, digit: Trial) -> bool:
    """Whether the lines that count the mines of one cell run on and on, as opposed to one stuck loop."""
    counting = [line for line, work in digit.work.items() if work >= 8]
    return trial.ending in _NEVER_ENDS and any(trial.work.get(line, 0) > 20 * digit.work[line] for line in counting)
