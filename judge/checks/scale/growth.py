"""The growth verdict: counted work decides, and the clock is a cross-check."""

from judge.checks.scale.ramps import Climber, Ramp
from judge.checks.scale.work import LIMIT, Series, exponent
from judge.checks.suite import Suite
from judge.model.report import Growth, Memory, Note, Point
from judge.runners.runner import Mode, Runner

# Linear solutions measure up to about 1.2 by the clock, with garbage collection off.
_CLOCK_LIMIT = 1.45
_CLOCK_SPAN = 6  # the least ratio of sizes over which the clock is believed
_CLOCK_FLOOR_SECONDS = 0.05
# A deep stack takes fresh memory, and at times threads, which the clock would put down to the algorithm.
_DEEP_FLOOR_SECONDS_PER_UNIT = 1e-4


def check_growth(ramps: list[Ramp], climber: Climber, clock_decides: bool) -> tuple[Growth, list[Note]]:
    problem = climber.suite.problem
    if problem.no_bound:
        return Growth("skipped", problem.no_bound), []
    if not climber.counted:
        return Growth("unclear", "the work of this solution could not be counted"), []

    worst = max(climber.counted, key=_severity)
    points = _points(worst, next(ramp for ramp in ramps if ramp.shape is worst.shape))
    notes = _shift_notes(climber.counted)
    if excess := worst.excess():
        notes = [note for note in notes if note.line != excess.line]
        rate = f"{'at least ' if worst.counts[-1].is_capped else ''}as {problem.unit}s^{excess.exponent:.2f}"
        message = f"line {excess.line} grows {rate}, more than {problem.bound} allows"
        return Growth("exceeds", message, round(excess.exponent, 2), excess.line, points), notes

    slope = round(worst.exponent, 2)
    counted = f"counted work grows as {problem.unit}s^{slope:.2f}"
    if hidden := climber.source.uncounted:
        return Growth("unclear", f"{hidden.message}, as on line {hidden.line}", None, None, points), notes
    excused = bool(notes) or any(stage.trial.outcome.prints for stage in ramps[0].stages)
    if clocked := _first_steep_clock(ramps, climber):
        doubt = f"{counted}, but CPU time as {problem.unit}s^{clocked:.2f}"
        if clock_decides and not excused:
            return Growth("unclear", doubt, slope, None, points), notes
        notes.append(Note(f"The clock disagrees: {doubt}."))
    return Growth("within", f"{counted}, which fits {problem.bound}", slope, None, points), notes


def _severity(series: Series) -> tuple[bool, float]:
    excess = series.excess()
    return (True, excess.work) if excess else (False, series.exponent)


def _points(series: Series, ramp: Ramp) -> tuple[Point, ...]:
    seconds = {stage.case.size: stage.seconds for stage in ramp.passed}
    return tuple(
        Point(count.case.size, count.work.total, seconds[count.case.size])
        for count in series.counts
        if count.case.size in seconds
    )


def peak_memory(series: Series, suite: Suite, runner: Runner) -> Memory | None:
    count = series.counts[:3][-1]
    outcome = suite.run(count.case, runner, Mode(measure="memory", fresh=True, unless_costly=True)).outcome
    if not outcome.heap_bytes:
        return None
    return Memory(count.case.size, count.case.label, outcome.heap_bytes + count.work.stack_bytes)


def _shift_notes(counted: list[Series]) -> list[Note]:
    lines = {
        line
        for series in counted
        for line, steepness in series.shift_exponents().items()
        if steepness > LIMIT + series.leeway
    }
    message = (
        "A change at the front of a list, or in its middle, moves all the items after it. A deque's ends are O(1)."
    )
    return [Note(message, line) for line in sorted(lines)]


def _first_steep_clock(ramps: list[Ramp], climber: Climber) -> float | None:
    for ramp in ramps:
        if clocked := _steep_clock(ramp, climber):
            return clocked
    return None


def _steep_clock(ramp: Ramp, climber: Climber) -> float | None:
    """The exponent by the clock if it is clearly too high. Noise only adds time, so the best of three counts."""
    timed = [
        stage
        for stage in ramp.stages
        if stage.case.checked and (stage.trial.right or stage.trial.ending == "out_of_time")
    ]
    if not timed or not ramp.shape.counted:
        return None
    large = timed[-1]
    small = next((stage for stage in reversed(timed) if stage.case.size * _CLOCK_SPAN <= large.case.size), None)
    if not small or not small.seconds:
        return None

    def slope(seconds: float) -> float:
        return exponent(small.case.size, small.seconds, large.case.size, seconds)

    limit = _CLOCK_LIMIT + climber.suite.problem.power - 1
    seconds = large.seconds if large.trial.right else climber.seconds(large.case)
    floor = _CLOCK_FLOOR_SECONDS if large.stack == "default" else _DEEP_FLOOR_SECONDS_PER_UNIT * large.case.size
    for _ in range(2):
        if seconds < floor or slope(seconds) < limit:
            return None
        if large.trial.right and seconds < 1 and (again := climber.run(large.case, large.stack)).right:
            seconds = min(seconds, again.outcome.seconds)
    return slope(seconds) if slope(seconds) >= limit else None
