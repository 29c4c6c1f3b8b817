"""Counts a solution's work on ever larger inputs, and finds the line that grows fastest."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from judge.model.outcome import Case, Trial, Work
from judge.model.problem import Shape
from judge.runners.budget import Budget, Cap
from judge.runners.runner import Measure, Mode, Runner

if TYPE_CHECKING:
    from judge.checks.pool import RunnerPool
    from judge.checks.suite import Suite

# Work that grows faster than size ** LIMIT exceeds a linear bound. N log N stays below it.
LIMIT = 1.25
# Between these, edge effects and a real excess look alike, so a larger input is counted.
_DOUBT = (1.2, 1.4)
# Shifting a list that holds a frontier comes to size ** 1.5, and one that grows with the input to size ** 2.
_SHIFT_LIMIT = 1.75
_SHIFT_DOUBT = (1.62, 1.88)
_SHIFTS_PER_STEP = 50  # moving memory is that much quicker
# On shapes that no author has designed, a linear search may end early at one size and not at the next.
_MORE_THAN_LUCK = 10
FIRST_COUNTED = 2
_ALWAYS_COUNTED = 3
_STEEPEST = 4  # the highest power that a prediction goes by
_HOPELESS_POWERS = 2  # a count is stopped once it has outgrown the bound by this many powers
_CLEAR_POWERS = 0.5  # or by this many, if the smaller ones have an excess already


@dataclass(frozen=True)
class Count:
    case: Case
    work: Work
    is_capped: bool = False  # it was stopped, so its work is at least this


@dataclass(frozen=True)
class Excess:
    line: int
    exponent: float
    work: int


@dataclass(frozen=True)
class WorkSeries:
    """The counts for one shape, smallest input first."""

    shape: Shape
    counts: tuple[Count, ...]
    leeway: float  # by how much the power of the bound is above 1. All the limits move up by this
    least_work: int = 1  # for each unit of size, of a line that counts as an excess

    @property
    def exponent(self) -> float:
        small, large = self.counts[-2:]
        return exponent(small.case.size, small.work.total, large.case.size, large.work.total)

    @property
    def steepest(self) -> float:
        """The least power of a bound that these counts would keep with room to spare."""
        lines = [line for line in self.lines_above(0, self.least_work) if line in self.counts[-2].work.by_line]
        shifts = [each - (_SHIFT_LIMIT - LIMIT) for each in self.shift_exponents().values()]
        return max(each for each in (1, *map(self.line_exponent, lines), *shifts) if each < math.inf)

    @property
    def is_steep(self) -> bool:
        """Whether even the first counts hint at an excess of steps."""
        is_capped = any(count.is_capped for count in self.counts)
        return is_capped or (len(self.counts) > 1 and bool(self.lines_above(_DOUBT[1], self.least_work)))

    @property
    def excess_work(self) -> int:
        return excess.work if len(self.counts) > 1 and (excess := self.excess()) else 0

    @property
    def deepens(self) -> bool:
        return self.counts[-1].work.depth > self.counts[-2].work.depth + 2

    def line_exponent(self, line: int, back: int = 0) -> float:
        small, large = self.counts[-2 - back], self.counts[-1 - back]
        work = [count.work.by_line.get(line, 0) for count in (small, large)]
        return exponent(small.case.size, work[0], large.case.size, work[1])

    def lines_above(self, limit: float, share_of_size: float) -> list[int]:
        """The lines that grow faster than the limit and do work enough to matter, the busiest first."""
        last = self.counts[-1]
        busy = [line for line, work in last.work.by_line.items() if work >= last.case.size * share_of_size]
        steep = [line for line in busy if self.line_exponent(line) > limit + self.leeway]
        return sorted(steep, key=lambda line: -last.work.by_line[line])

    def excess(self) -> Excess | None:
        """Each line is judged on its own, so that a large linear constant cannot hide a quadratic term."""
        for line in self.lines_above(LIMIT, self.least_work):
            work = self.counts[-1].work.by_line[line]
            if line in self.counts[-2].work.by_line:
                return Excess(line, self.line_exponent(line), work)
            if self.exponent > LIMIT + self.leeway:  # a line that only the larger input reaches has no exponent
                return Excess(line, self.exponent, work)
        for line, steepness in self.shift_exponents().items():
            if steepness > _SHIFT_LIMIT + self.leeway:
                return Excess(line, steepness, self.counts[-1].work.shifted[line])
        return None

    def shift_exponents(self) -> dict[int, float]:
        """The exponent of the items shifted, for each line that shifts enough of them to matter."""
        small, large = self.counts[-2:]
        return {
            line: exponent(small.case.size, small.work.shifted[line], large.case.size, items)
            for line, items in sorted(large.work.shifted.items())
            if items > large.case.size and line in small.work.shifted
        }

    def is_in_doubt(self) -> bool:
        steep = self.lines_above(_DOUBT[1], 4)
        plain = any(self.line_exponent(line, back=1) > _DOUBT[1] + self.leeway for line in steep)
        shifts = any(_SHIFT_DOUBT[0] < each - self.leeway < _SHIFT_DOUBT[1] for each in self.shift_exponents().values())
        return not plain and (shifts or bool(self.lines_above(_DOUBT[0], 1 / 4)))

    def predict(self, size: int) -> float:
        last = self.counts[-1]
        growth = size / last.case.size
        if last.is_capped:  # its exponents are only lower limits
            power = min(max(self.exponent, 2), _STEEPEST) if len(self.counts) > 1 else _STEEPEST
            return float(last.work.total * growth**power)
        steep = {line: min(self.line_exponent(line), _STEEPEST) for line in self.lines_above(LIMIT, 1)}
        steps = sum(work * growth ** steep.get(line, 1 + self.leeway) for line, work in last.work.by_line.items())
        shifts = sum(last.work.shifted[line] * growth**power for line, power in self.shift_exponents().items())
        return float(steps + shifts / _SHIFTS_PER_STEP)


def exponent(size: float, cost: float, larger_size: float, larger_cost: float) -> float:
    return math.log(max(larger_cost, 1e-9) / max(cost, 1e-9)) / math.log(larger_size / size) if cost else math.inf


def count_briefly(case: Case, pool: "RunnerPool", runner: Runner) -> Trial:
    """A count under a cap that no right solution comes near, and that even an endless loop reaches in a moment."""
    if (key := repr(case.input)) not in pool.brief_counts:
        mode = Mode(measure="work", fresh=True, unless_costly=True, work_cap=Budget.RUNAWAY_STEPS)
        pool.brief_counts[key] = pool.suite.run(case, runner, replace(mode, seconds=Budget.RUNAWAY_SECONDS))
    return pool.brief_counts[key]


def first_counts(shape: Shape, pool: "RunnerPool", runner: Runner) -> WorkSeries:
    """Brief counts of the smallest inputs of a shape, up to one that is capped or goes wrong."""
    series = _empty_series(pool.suite, shape, pool.suite.bound.power)
    for step in shape.counted[:FIRST_COUNTED]:
        trial = count_briefly(pool.suite.step(shape, step), pool, runner)
        if trial.outcome.work and (trial.right or trial.ending == "out_of_work"):
            series = replace(series, counts=(*series.counts, Count(trial.case, trial.outcome.work, not trial.right)))
        if not trial.right:
            break
    return series


def count_work(suite: "Suite", runner: Runner, power: float, first: Sequence[WorkSeries] = ()) -> list[WorkSeries]:
    """A series for each counted shape on which at least two inputs could be counted.

    It goes on from the `first` counts of a forecast, and then counts no more than a verdict needs.
    """
    known = {each.shape.name: tuple(count for count in each.counts if not count.is_capped) for each in first}
    shapes = (*suite.shapes, *suite.hard_shapes)
    found = [replace(_empty_series(suite, shape, power), counts=known.get(shape.name, ())) for shape in shapes]
    most_steps = Budget.COUNTED_STEPS
    # The costliest first, since the report shows that one.
    for place, begun in sorted(enumerate(found), key=lambda each: -each[1].excess_work):
        found[place] = series = _counted_on(begun, suite, runner, most_steps, may_cut=bool(first))
        if first and series.excess_work:
            most_steps = Budget.STEPS_AFTER_AN_EXCESS
    return [series for series in found if len(series.counts) >= 2]


def count_one(
    case: Case, suite: "Suite", runner: Runner, measure: Measure = "work", cap: int = Budget.STEPS_OF_ONE_COUNT
) -> Count | None:
    mode = Mode(measure=measure, fresh=True, unless_costly=True, work_cap=Cap(cap), seconds=Budget.MEASURING_SECONDS)
    trial = suite.run(case, runner, mode)
    is_capped = trial.ending == "out_of_work" and cap < Budget.STEPS_OF_ONE_COUNT
    return Count(case, trial.outcome.work, is_capped) if trial.outcome.work and (trial.right or is_capped) else None


def _empty_series(suite: "Suite", shape: Shape, power: float) -> WorkSeries:
    return WorkSeries(shape, (), power - 1, _MORE_THAN_LUCK if suite.problem.reading else 1)


def _counted_on(series: WorkSeries, suite: "Suite", runner: Runner, most_steps: int, may_cut: bool) -> WorkSeries:
    for step in series.shape.counted[len(series.counts) :]:
        if len(series.counts) >= _ALWAYS_COUNTED and not series.is_in_doubt():
            break
        case = suite.step(series.shape, step)
        predicted = series.predict(case.size) if len(series.counts) >= 2 else 0
        if predicted > most_steps:
            break
        # A long count that only bears out an excess is cut short, and the exponent is then that of the others.
        is_a_check = may_cut and predicted > Budget.STEPS_BEFORE_HOPELESS and series.excess_work
        cap = _cap(series, case, _CLEAR_POWERS if is_a_check else _HOPELESS_POWERS)
        if not (count := count_one(case, suite, runner, cap=cap)) or (count.is_capped and is_a_check):
            break
        series = replace(series, counts=(*series.counts, count))
        if count.is_capped:
            break
    return series


def _cap(series: WorkSeries, case: Case, powers: float) -> int:
    if not series.counts:
        return Budget.STEPS_OF_ONE_COUNT
    last = series.counts[-1]
    hopeless = last.work.total * (case.size / last.case.size) ** (1 + series.leeway + powers)
    return int(min(max(hopeless, Budget.STEPS_BEFORE_HOPELESS), Budget.STEPS_OF_ONE_COUNT))
