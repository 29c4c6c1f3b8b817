"""Lays out log-log plots. The drawing itself is in pages/plot.svg."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

Pair = tuple[float, float]

WIDTH = 420
LEFT, RIGHT, TOP, BOTTOM = 92, WIDTH - 24, 40, 290
_LEGEND_TOP, _LEGEND_LINE = BOTTOM + 68, 22
_TICK_ROOM = 52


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
    """Everything in it is in pixels."""

    title: str
    x_title: str
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    curves: list[Curve]
    guides: list[Guide]
    frame = (LEFT, RIGHT, TOP, BOTTOM)
    width = WIDTH

    @property
    def height(self) -> int:
        return self.legend_y(len(self.curves) + len(self.guides))

    def legend_y(self, line: int) -> int:
        return _LEGEND_TOP + line * _LEGEND_LINE


def log_log(title: str, x_title: str, curves: list[Curve], guides: list[Guide], tick: Callable[[float], str]) -> Plot:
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
