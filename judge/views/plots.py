"""Lays out log-log plots. The drawing itself is in pages/plot.svg."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

Pair = tuple[float, float]

WIDTH, HEIGHT = 420, 320
LEFT, RIGHT, TOP, BOTTOM = 72, WIDTH - 24, 14, HEIGHT - 48


@dataclass(frozen=True)
class Curve:
    series: int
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
    """Everything in it is in pixels."""

    title: str
    x_title: str
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    curves: list[Curve]
    guide: Guide
    frame = (LEFT, RIGHT, TOP, BOTTOM)
    size = (WIDTH, HEIGHT)


def log_log(title: str, x_title: str, curves: Sequence[Curve], guide: Guide, tick: Callable[[float], str]) -> Plot:
    points = [guide.start, guide.end, *(point for curve in curves for point in curve.points)]
    heights = [y for _, y in points] + [y for curve in curves for spread in curve.spreads for y in spread]
    sizes = sorted({x for x, _ in points})
    decades = range(math.floor(math.log10(min(heights))), math.floor(math.log10(max(heights))) + 2)
    to_x = _scale(sizes[0] / 1.2, sizes[-1] * 1.2, LEFT, RIGHT)
    to_y = _scale(10.0 ** decades[0] / 1.3, 10.0 ** decades[-1], BOTTOM, TOP)

    def place(point: Pair) -> Pair:
        return to_x(point[0]), to_y(point[1])

    return Plot(
        title,
        x_title,
        [(to_x(size), f"{size:,.0f}") for size in sizes],
        [(to_y(10.0**decade), tick(10.0**decade)) for decade in decades],
        [
            Curve(each.series, [*map(place, each.points)], [(to_y(low), to_y(high)) for low, high in each.spreads])
            for each in curves
        ],
        Guide(guide.label, place(guide.start), place(guide.end)),
    )


def _scale(low: float, high: float, start: float, end: float) -> Callable[[float], float]:
    return lambda value: round(start + (end - start) * math.log(value / low) / math.log(high / low), 1)
