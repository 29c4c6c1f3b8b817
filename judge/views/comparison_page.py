"""A comparison as one page, with plots of time, depth and memory."""

from collections.abc import Callable

from judge.studies.compare import Comparison, Sample
from judge.views.comparison import table_notes, table_rows
from judge.views.html import render
from judge.views.plots import Curve, Guide, Plot, log_log

_CLOCK_TICK = 1e-6  # a time of zero has no place on a log scale


def comparison_page(comparison: Comparison) -> str:
    plots = _plots(comparison) if any(each.samples for each in comparison.contenders) else []
    return render(
        "compare.html", comparison=comparison, rows=table_rows(comparison), notes=table_notes(comparison), plots=plots
    )


def _plots(comparison: Comparison) -> list[Plot]:
    def curves(value: Callable[[Sample], float | None]) -> list[Curve]:
        return [
            Curve(index, points)
            for index, each in enumerate(comparison.contenders)
            if (points := [(sample.size, y) for sample in each.samples if (y := value(sample))])
        ]

    def linear(some: list[Curve]) -> Guide:
        """A little below the lowest curve, so that it hides none."""
        start, end = some[0].points[0][0], some[0].points[-1][0]
        slope = min(y / x for curve in some for x, y in curve.points) / 2
        return Guide(comparison.bound, (start, slope * start), (end, slope * end))

    times = [
        Curve(curve.series, curve.points, [_spread(each) for each in comparison.contenders[curve.series].samples])
        for curve in curves(lambda sample: max(sample.median, _CLOCK_TICK))
    ]
    ends, limit = (times[0].points[0][0], times[0].points[-1][0]), comparison.recursion_limit
    ceiling = Guide(f"recursion limit, {limit:,}", (ends[0], limit), (ends[1], limit))
    x_title = f"{comparison.unit}s"
    plots = [
        log_log("CPU time", x_title, times, linear(times), lambda seconds: f"{seconds * 1000:g} ms"),
        log_log("Depth of calls", x_title, curves(lambda sample: sample.depth), ceiling, lambda depth: f"{depth:,.0f}"),
    ]
    if memory := curves(lambda sample: sample.bytes and sample.bytes / 1024):
        plots.append(log_log("Peak memory", x_title, memory, linear(memory), lambda kilobytes: f"{kilobytes:,g} KB"))
    return plots


def _spread(sample: Sample) -> tuple[float, float]:
    return max(min(sample.seconds), _CLOCK_TICK), max(*sample.seconds, _CLOCK_TICK)
