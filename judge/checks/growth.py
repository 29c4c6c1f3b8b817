"""The growth verdict: counted work decides, and the clock is a cross-check."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean, median_low
from typing import NamedTuple

from judge.checks.pool import RunnerPool
from judge.checks.series import SeriesRunner, SizeSeries, timing
from judge.checks.suite import Suite
from judge.checks.work import LIMIT, WorkSeries, exponent
from judge.languages.register import language_named
from judge.languages.source import Source
from judge.model.outcome import Case, Trial
from judge.model.report import Doubt, Growth, Memory, Note, Point
from judge.runners.budget import Budget
from judge.runners.runner import Mode, Runner

# Linear solutions measure up to about 1.2 by the clock, with garbage collection off.
_CLOCK_LIMIT = 1.45
_SUSPICIOUS = 1.3  # for a single timing, which noise can move either way
_SPAN = 6  # the least ratio of sizes over which the clock is believed
_LEAST_SECONDS = 0.05
_ROUNDS = 3
_MOST_REPEATS = 16
_RESOLUTION_SECONDS = 1e-6


class Suspect(NamedTuple):
    """Two inputs of one shape between which a single timing grew too fast."""

    small: Case
    large: Case
    mode: Mode


def check_growth(
    all_series: list[SizeSeries], counted: Sequence[WorkSeries], suite: Suite, source: Source
) -> tuple[Growth, list[Note]]:
    bound = suite.bound
    if bound.no_bound:
        return Growth("skipped", bound.no_bound), []
    if not counted:
        return Growth("unclear", bound.words, doubt=Doubt("not_counted")), []

    worst = max(counted, key=partial(_severity, suite))
    points = _points(worst, next(series for series in all_series if series.shape is worst.shape))
    growth, last = Growth("within", bound.words, round(worst.exponent, 2), points=points), worst.counts[-1]
    if excess := worst.excess():
        steepness = round(excess.exponent, 2)
        growth = replace(growth, verdict="exceeds", exponent=steepness, is_at_least=last.is_capped, line=excess.line)
    elif line := source.numpy_line:
        growth = replace(growth, verdict="unclear", exponent=None, doubt=Doubt("numpy", line))
    elif last.work.misses_copies:
        growth = replace(growth, verdict="unclear", doubt=Doubt("hidden_copies"))
    return growth, [note for note in _shift_notes(counted) if note.line != growth.line]


def cross_checked(growth: Growth, suspects: Sequence[Suspect], pool: RunnerPool) -> Growth:
    """`within` stands unless the clock, which also sees the work inside libraries, disagrees when it is asked again."""
    for suspect in suspects if growth.verdict == "within" else ():
        if clocked := _confirmed_exponent(suspect, pool):
            return replace(growth, verdict="unclear", doubt=Doubt("clock", exponent=clocked))
    return growth


def _severity(suite: Suite, work_series: WorkSeries) -> tuple[bool, bool, float]:
    """Ranks the shapes for the report. The kata's own go first: their edges bend an exponent less than a hard one's."""
    excess = work_series.excess()
    return bool(excess), work_series.shape in suite.shapes, excess.work if excess else work_series.exponent


def _points(work_series: WorkSeries, series: SizeSeries) -> tuple[Point, ...]:
    seconds = {stage.case.size: stage.seconds for stage in series.passed}
    return tuple(
        Point(count.case.size, count.work.total, seconds[count.case.size])
        for count in work_series.counts
        if count.case.size in seconds
    )


def peak_memory(work_series: WorkSeries, suite: Suite, runner: Runner) -> Memory | None:
    first, *larger = work_series.counts[:3]
    count = [first, *(each for each in larger if each.work.total <= Budget.TRACED_MEMORY_STEPS)][-1]
    outcome = suite.run(count.case, runner, Mode(measure="memory", fresh=True, unless_costly=True)).outcome
    if not outcome.heap_bytes:
        return None
    return Memory(count.case.size, count.case.label, outcome.heap_bytes + count.work.stack_bytes)


def _shift_notes(counted: Sequence[WorkSeries]) -> list[Note]:
    lines = {line for each in counted for line, power in each.shift_exponents().items() if power > LIMIT + each.leeway}
    return [Note("shifts_items", line=line) for line in sorted(lines)]


def suspect_in(series: SizeSeries, series_runner: SeriesRunner) -> Suspect | None:
    timed = [stage for stage in series.stages if stage.case.checked and _is_timed(stage.trial)]
    if not timed or not series.shape.counted:
        return None
    large, power = timed[-1], series_runner.suite.bound.power
    smaller = [stage for stage in timed if stage.case.size * _SPAN <= large.case.size]
    mode = timing(large.case, large.stack, series_runner.seconds(large.case))
    seconds = _seconds(large.trial, mode)
    if not smaller or seconds < _LEAST_SECONDS:
        return None
    small = smaller[-1].case
    # One slow timing of a small input would hide the growth, so the quickest for its size speaks for it.
    least = min(stage.seconds * (small.size / stage.case.size) ** power for stage in smaller)
    if exponent(small.size, least, large.case.size, seconds) < _SUSPICIOUS + power - 1:
        return None
    return Suspect(small, large.case, mode)


def _confirmed_exponent(suspect: Suspect, pool: RunnerPool) -> float | None:
    """The exponent by the clock, if it is too high in most of a few rounds. Printing is left out where it can be."""
    quiet = language_named(pool.source.language).without_output(pool.source)
    limit = _CLOCK_LIMIT + pool.suite.bound.power - 1
    exponents = _rounds(suspect, limit, pool, pool.runner(pool.program if quiet is pool.source else pool.build(quiet)))
    if not exponents and quiet is not pool.source:  # a print had an effect on the answer
        exponents = _rounds(suspect, limit, pool, pool.runner())
    return median_low(exponents) if exponents and median_low(exponents) >= limit else None


def _rounds(suspect: Suspect, limit: float, pool: RunnerPool, runner: Runner) -> list[float]:
    """The exponent of each round of timing, until most are on one side of the limit. Empty if the solution fails."""
    exponents: list[float] = []
    for _ in range(_ROUNDS):
        if (found := _round(suspect, pool, runner)) is None:
            return []
        exponents.append(found)
        steep = sum(each >= limit for each in exponents)
        if max(steep, len(exponents) - steep) > _ROUNDS / 2:
            break
    return exponents


def _round(suspect: Suspect, pool: RunnerPool, runner: Runner) -> float | None:
    """The exponent by one timing. The small input runs just before and after the large one, and for as long in all.

    If the work is linear, a machine that is slow for a while then slows both alike.
    """
    small, large, mode = suspect
    repeats = [small] * min(round(large.size / small.size / 2), _MOST_REPEATS)
    before = [pool.suite.run(case, runner, mode) for case in repeats]
    if not all(trial.right for trial in before):
        return None
    middle, *after = (pool.suite.run(case, runner, mode) for case in (large, *repeats))
    if not _is_timed(middle):
        return None
    small_seconds = max(fmean(_seconds(trial, mode) for trial in before + after), _RESOLUTION_SECONDS)
    return exponent(small.size, small_seconds, large.size, _seconds(middle, mode))


def _is_timed(trial: Trial) -> bool:
    return trial.right or trial.ending == "out_of_time"


def _seconds(trial: Trial, mode: Mode) -> float:
    """The time of a call. One that was stopped would have taken at least its limit."""
    return (mode.seconds or 0) if trial.ending == "out_of_time" else trial.outcome.seconds
