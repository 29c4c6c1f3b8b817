"""A comparison as one page or one picture, with plots of time, depth and memory."""

import math
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from judge.languages.register import language_named
from judge.studies.compare import Comparison, Contender, Sample
from judge.views.comparison import table_notes, table_rows, why_it_stops, why_memory_stops
from judge.views.html import render
from judge.views.text import inert, significant

_CLOCK_TICK = 1e-9  # a time of zero has no place on a log scale
Pair = tuple[float, float]

WIDTH = 420
LEFT, RIGHT, TOP, BOTTOM = 92, WIDTH - 24, 40, 290
_LEGEND_TOP, _LEGEND_LINE = BOTTOM + 68, 22
_TICK_ROOM = 52
_REMARK_WIDTH = 44  # in characters


@dataclass(frozen=True)
class Curve:
    series: int
    label: str
    points: Sequence[Pair]
    # For each point, the least and the most that was measured.
    spreads: Sequence[Pair] = ()


@dataclass(frozen=True)
class Guide:
    label: str
    start: Pair
    end: Pair


@dataclass(frozen=True)
class Plot:
    """A log-log plot, laid out in pixels. pages/plot.svg draws it."""

    title: str
    x_title: str
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    curves: list[Curve]
    guides: list[Guide]
    remarks: Sequence[str] = ()  # lines on why a curve stops
    frame = (LEFT, RIGHT, TOP, BOTTOM)
    width = WIDTH

    @property
    def height(self) -> int:
        return self.legend_y(len(self.curves) + len(self.guides) + len(self.remarks))

    def legend_y(self, line: int) -> int:
        return _LEGEND_TOP + line * _LEGEND_LINE


def comparison_page(comparison: Comparison) -> str:
    plots = [(plot, render("plot.svg", plot=plot, x=0)) for plot in _plots(comparison)]
    return render(
        "compare.html", comparison=comparison, rows=table_rows(comparison), notes=table_notes(comparison), plots=plots
    )


def comparison_svg(comparison: Comparison) -> str:
    plots = _plots(comparison)
    return render("plots.svg", plots=plots, width=WIDTH, height=max((each.height for each in plots), default=0))


def _plots(comparison: Comparison) -> list[Plot]:
    def curves(value: Callable[[Sample], float | None]) -> list[Curve]:
        return [
            Curve(index, each.name, points)
            for index, each in enumerate(comparison.contenders)
            if (points := [(sample.size, y) for sample in each.samples if (y := value(sample))])
        ]

    def bound(some: list[Curve]) -> list[Guide]:
        """A guide with the bound's slope, a little below the lowest curve so that it hides none."""
        problem, sizes = comparison.problem, [x for curve in some for x, _ in curve.points]
        factor = min(y / x**problem.power for curve in some for x, y in curve.points) / 2
        start, end = ((size, factor * size**problem.power) for size in (min(sizes), max(sizes)))
        return [] if problem.no_bound or start == end else [Guide(f"the slope of {problem.bound}", start, end)]

    times = [
        replace(curve, spreads=[_spread(each) for each in comparison.contenders[curve.series].samples])
        for curve in curves(lambda sample: max(sample.median, _CLOCK_TICK))
    ]
    if not times:
        return []
    sizes = [x for curve in times for x, _ in curve.points]
    budget = dict(filter(None, (_stack_limit(each, comparison) for each in comparison.contenders if each.samples)))
    ceilings = [Guide(label, (min(sizes), depth), (max(sizes), depth)) for label, depth in budget.items()]
    x_title = f"n, the number of {comparison.problem.unit}s"
    plots = [_log_log("CPU time", x_title, times, bound(times), lambda seconds: f"{significant(seconds * 1000, 1)} ms")]
    if depths := curves(lambda sample: sample.depth):
        plots.append(_log_log("Depth of calls", x_title, depths, ceilings, lambda depth: f"{depth:,.0f}"))
    stops = _remarks(comparison, lambda each: why_it_stops(each, comparison))
    plots = [replace(each, remarks=stops) for each in plots]
    if memory := curves(lambda sample: sample.bytes and sample.bytes / 1024):
        title = "Peak memory, with call frames"
        plot = _log_log(title, x_title, memory, bound(memory), lambda size: f"{significant(size, 1)} KB")
        stops = _remarks(comparison, lambda each: why_memory_stops(each) or why_it_stops(each, comparison))
        plots.append(replace(plot, remarks=stops))
    return plots


def _remarks(comparison: Comparison, why: Callable[[Contender], str]) -> list[str]:
    sentences = [f"{each.name} {why(each)}." for each in comparison.contenders if each.samples and why(each)]
    return [line for each in sentences for line in textwrap.wrap(inert(each), _REMARK_WIDTH)]


def _stack_limit(contender: Contender, comparison: Comparison) -> tuple[str, float] | None:
    """The label and depth of the stack's limit. Compiled code is limited in bytes, so its overflow tells the depth."""
    language, largest = language_named(contender.report.language), contender.samples[-1]
    if limit := language.capabilities.recursion_limit:
        return f"{language.title}'s usual limit, {limit:,}", limit
    for overflow in contender.report.stack.overflows:
        if overflow.shape == comparison.shape.name and largest.depth:
            depth = largest.depth * overflow.size / largest.size
            return f"{contender.name} overflows near {significant(depth, 2)}", depth
    return None


def _spread(sample: Sample) -> tuple[float, float]:
    return max(min(sample.seconds), _CLOCK_TICK), max(*sample.seconds, _CLOCK_TICK)


def _log_log(title: str, x_title: str, curves: list[Curve], guides: list[Guide], tick: Callable[[float], str]) -> Plot:
    points = [point for curve in curves for point in curve.points]
    points += [end for guide in guides for end in (guide.start, guide.end)]
    heights = [y for _, y in points] + [y for curve in curves for spread in curve.spreads for y in spread]
    sizes = sorted({x for x, _ in points})
    decades = range(math.floor(math.log10(min(heights))), math.floor(math.log10(max(heights))) + 2)
    to_x = _scale(sizes[0] / 1.2, sizes[-1] * 1.2, LEFT, RIGHT)
    to_y = _scale(10.0 ** decades[0] / 1.3, 10.0 ** decades[-1], BOTTOM, TOP)

    def place(point: Pair) -> Pair:
        return to_x(point[0]), to_y(point[1])

    def placed(curve: Curve) -> Curve:
        spreads = [(to_y(low), to_y(high)) for low, high in curve.spreads]
        return replace(curve, points=[*map(place, curve.points)], spreads=spreads)

    x_ticks: list[tuple[float, str]] = []
    for size in reversed(sizes):
        if not x_ticks or x_ticks[0][0] - to_x(size) > _TICK_ROOM:
            x_ticks.insert(0, (to_x(size), f"{size:,.0f}"))
    return Plot(
        title=title,
        x_title=x_title,
        x_ticks=x_ticks,
        y_ticks=[(to_y(10.0**decade), tick(10.0**decade)) for decade in decades],
        curves=[*map(placed, curves)],
        guides=[Guide(each.label, place(each.start), place(each.end)) for each in guides],
    )


def _scale(low: float, high: float, start: float, end: float) -> Callable[[float], float]:
    return lambda value: round(start + (end - start) * math.log(value / low) / math.log(high / low), 1)
