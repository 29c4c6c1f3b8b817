"""Routes the links of a drawn network round the nodes that are not their ends."""

from collections.abc import Sequence
from itertools import product

Point = tuple[float, float]

_CLEARANCE = 0.72  # from a node's middle, where a node is about 1 wide
_SAMPLES_PER_UNIT = 6
_MOST_EFFORT = 3_000_000  # distances to work out. A network that needs more is a tangle anyway.
# How far the two control points of a curve may stand off the straight line: the gentlest bends first.
_BENDS = sorted(product([step * 0.5 for step in range(-7, 8)], repeat=2), key=lambda pair: (max(map(abs, pair)), pair))


def routes(places: Sequence[Point], links: Sequence[tuple[int, int]]) -> list[tuple[Point, Point]]:
    """For each link, the two control points of a cubic Bézier curve."""
    points = [complex(*each) for each in places]
    found, effort = [], 0
    for a, b in links:
        start, end = points[a], points[b]
        reach = abs(end - start) + 8
        near = [
            each
            for node, each in enumerate(points)
            if node not in (a, b) and abs(each - start) + abs(each - end) < reach
        ]
        best, widest = _controls(start, end, 0, 0), -1.0
        for bend in _BENDS if effort < _MOST_EFFORT else ():
            controls = _controls(start, end, *bend)
            curve = _samples(start, *controls, end)
            room = min((abs(spot - each) for spot in curve for each in near), default=_CLEARANCE)
            effort += len(curve) * len(near)
            if room > widest:
                best, widest = controls, room
            if room >= _CLEARANCE:
                break
        first, second = ((round(each.real, 2), round(each.imag, 2)) for each in best)
        found.append((first, second))
    return found


def _controls(start: complex, end: complex, first: float, second: float) -> tuple[complex, complex]:
    along = end - start
    sideways = along / (abs(along) or 1) * 1j
    return start + along / 3 + sideways * first, end - along / 3 + sideways * second


def _samples(start: complex, first: complex, second: complex, end: complex) -> list[complex]:
    count = 4 + int(abs(end - start) * _SAMPLES_PER_UNIT)
    shares = (step / count for step in range(1, count))
    return [(1 - t) ** 3 * start + 3 * t * (1 - t) * ((1 - t) * first + t * second) + t**3 * end for t in shares]
