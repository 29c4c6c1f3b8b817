"""The growth verdict: counted work decides, and the clock is a cross-check."""

from collections.abc import Mapping

from judge.checks.scale.ramps import Climber, Ladder, Rung
from judge.checks.scale.work import Series, exponent
from judge.model.report import Growth, Memory, Note, Point, Timing
from judge.runners.runner import Mode, run_one

# Linear solutions measure up to about 1.2 by the clock, with garbage collection off.
_CLOCK_LIMIT = 1.45
_CLOCK_SPAN = 6  # the least ratio of sizes over which the clock is believed
_CLOCK_FLOOR_SECONDS = 0.05
# A deep stack takes fresh memory, and at times threads, which the clock would put down to the algorithm.
_DEEP_FLOOR_SECONDS_PER_UNIT = 1e-4


def check_growth(ladders: list[Ladder], climber: Climber, clock_decides: bool) -> tuple[Growth, list[Note]]:
    problem = climber.suite.problem
    if not climber.counted:
        return Growth("unclear", "the work of this solution could not be counted"), []

    worst = max(climber.counted, key=_severity)
    points = _points(worst, next(ladder for ladder in ladders if ladder.shape is worst.shape))
    notes = _front_notes(climber.counted)
    if excess := worst.excess():
        message = f"line {excess.line} grows as {problem.unit}s^{excess.exponent:.2f}, faster than {problem.bound}"
        return Growth("exceeds", message, round(excess.exponent, 2), excess.line, points), notes

    slope = round(worst.exponent, 2)
    counted = f"counted work grows as {problem.unit}s^{slope:.2f}"
    excused = bool(notes) or any(rung.outcome.prints for rung in ladders[0].rungs)
    if clocked := next(filter(None, (_steep_clock(ladder, climber) for ladder in ladders)), None):
        doubt = f"{counted}, but CPU time as {problem.unit}s^{clocked:.2f}"
        if clock_decides and not excused:
            return Growth("unclear", doubt, slope, None, points), notes
        notes.append(Note(f"The clock disagrees: {doubt}."))
    return Growth("within", f"{counted}, which fits {problem.bound}", slope, None, points), notes


def _severity(series: Series) -> tuple[bool, float]:
    excess = series.excess()
    return (True, series.counts[-1].work.by_line[excess.line]) if excess else (False, series.exponent)


def _points(series: Series, ladder: Ladder) -> tuple[Point, ...]:
    seconds = {rung.item.size: rung.outcome.seconds for rung in ladder.rungs if rung.right}
    return tuple(
        Point(count.item.size, count.work.total, seconds[count.item.size])
        for count in series.counts
        if count.item.size in seconds
    )


def compared_times(ladder: Ladder, reference_seconds: Mapping[int, float]) -> tuple[Timing, ...]:
    return tuple(
        Timing(rung.item.size, rung.item.label, rung.outcome.seconds, reference_seconds.get(rung.step))
        for rung in ladder.rungs
        if rung.right
    )


def peak_memory(climber: Climber) -> Memory | None:
    if not climber.counted or "memory" not in climber.language.measures:
        return None
    count = climber.counted[0].counts[:3][-1]
    outcome = run_one(climber.runner, count.item.input, Mode(measure="memory", fresh=True))
    if not outcome.heap_bytes:
        return None
    return Memory(count.item.size, count.item.label, outcome.heap_bytes + count.work.stack_bytes)


def _front_notes(counted: list[Series]) -> list[Note]:
    lasts = [series.counts[-1] for series in counted]
    lines = {line for last in lasts for line, items in last.work.shifted.items() if items > last.item.size}
    message = "Each use of the front of a list moves all its other items. A deque does it in O(1)."
    return [Note(message, line) for line in sorted(lines)]


def _steep_clock(ladder: Ladder, climber: Climber) -> float | None:
    """The exponent by the clock if it is clearly too high. Noise only adds time, so the best of three counts."""
    timed = [
        rung for rung in ladder.rungs if rung.item.checked and (rung.right or rung.outcome.ending == "out_of_time")
    ]
    if not timed or not ladder.shape.counted:
        return None
    large = timed[-1]
    small = next((rung for rung in reversed(timed) if rung.item.size * _CLOCK_SPAN <= large.item.size), None)
    if not small or not small.outcome.seconds:
        return None

    def slope(seconds: float) -> float:
        return exponent(small.item.size, small.outcome.seconds, large.item.size, seconds)

    seconds = large.outcome.seconds if large.right else climber.seconds(large.item)
    floor = _CLOCK_FLOOR_SECONDS if large.stack == "default" else _DEEP_FLOOR_SECONDS_PER_UNIT * large.item.size
    for _ in range(2):
        if seconds < floor or slope(seconds) < _CLOCK_LIMIT:
            return None
        if large.right and seconds < 1:
            seconds = min(seconds, _time_again(large, climber))
    return slope(seconds) if slope(seconds) >= _CLOCK_LIMIT else None


def _time_again(rung: Rung, climber: Climber) -> float:
    outcome = climber.run(rung.item, rung.stack)
    return outcome.seconds if outcome.ending == "returned" else rung.outcome.seconds
