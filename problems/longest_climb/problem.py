"""The longest climb: a search that remembers its answers, and how deep it goes."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise, permutations, product
from random import Random

from judge import Signature
from judge.kit import (
    SIDES,
    Cell,
    Evidence,
    Input,
    OneGrid,
    Quantity,
    Rows,
    SearchRules,
    below,
    chosen,
    edge_numbers,
    neighbours,
    small_squares,
    squares,
    strips,
    symmetries,
    winding,
)

HIGHEST = 2**31 - 1
HILLS = OneGrid("matrix", plain=0, marked=1, max_side=200, others=range(2, HIGHEST + 1))
EDGE_CASES = {"a spiral": "123 894 765", "a terrace": "1223 0004", "two ways to one peak": "129 438 567"}


def climbs(matrix: Rows) -> dict[Cell, int]:
    lengths: dict[Cell, int] = {}
    for r, c in sorted(product(range(len(matrix)), range(len(matrix[0]))), key=lambda cell: matrix[cell[0]][cell[1]]):
        lower = [lengths[y, x] for y, x in neighbours(matrix, r, c, SIDES) if matrix[y][x] < matrix[r][c]]
        lengths[r, c] = 1 + max(lower, default=0)
    return lengths


def longest(matrix: Rows) -> int:
    return max(climbs(matrix).values())


def stairs(rows: int, cols: int) -> Input:
    """One climb through every cell, to and fro."""
    heights = [*range(rows * cols)]
    return {"matrix": [heights[r * cols : (r + 1) * cols][:: -1 if r % 2 else 1] for r in range(rows)]}


def ridge(side: int, rising: bool) -> Input:
    """A climb that winds between flat valleys, so that a search has no short cut in any order."""
    matrix = winding(side, 1, 0, width=1)
    path = [(r, c) for r in range(side) for c in range(side)[:: -1 if r % 4 == 2 else 1] if matrix[r][c]]
    for height, (r, c) in enumerate(path if rising else path[::-1], 1):
        matrix[r][c] = height
    return {"matrix": matrix}


def slope(side: int) -> Input:
    """The number of climbs doubles with each step."""
    return {"matrix": [[r + c for c in range(side)] for r in range(side)]}


def more_cases(random: Random) -> Iterator[tuple[str, Rows]]:
    for rows in [*range(2, 8)] * 40:
        cols = 2 + below(random, 6)
        heights = chosen(random, range(rows * cols), rows * cols)
        yield "all heights differ", [heights[r * cols : (r + 1) * cols] for r in range(rows)]
    for low, high in permutations([0, *edge_numbers(HIGHEST)], 2):
        yield "heights that a narrow type would confuse", [[low, high, HIGHEST]]
    for side in 4, 12:
        yield from (("a slope", grid) for grid, _, _ in symmetries(slope(side)["matrix"])[:4])
    hillocks = [[3, 2, 1] * 10 for _ in range(38)] + [[0] * 30, [0] * 26 + [4, 3, 2, 1]]
    for grid in hillocks, hillocks[::-1]:
        yield "one hill among many hillocks", grid
    yield "a slope", slope(40)["matrix"]
    for rows, cols in *strips(HILLS.max_side), (HILLS.max_side, HILLS.max_side):
        yield "one long climb", stairs(rows, cols)["matrix"]


def cases(random: Random) -> Iterator[tuple[str, Input]]:
    """A large grid that is flat takes long, and has no climb."""
    return (each for each in HILLS.cases(EDGE_CASES, more_cases)(random) if each[0] != "the largest grid")


def no_memory(evidence: Evidence) -> str | None:
    if not evidence.failure.at_a_limit:
        return None
    trials = evidence.trials([slope(side) for side in (4, 5, 6, 7)], 1_000_000)
    work = [sum(trial.work.values()) for trial in trials]
    if not all(trial.right for trial in trials) or not all(more > 2.8 * less for less, more in pairwise(work)):
        return None
    return f"Small inputs are right, but on a slope the work multiplies: {work[0]:,} steps on 4x4, {work[-1]:,} on 7x7."


def steps_on_level_ground(evidence: Evidence) -> str | None:
    if evidence.failure.ending not in ("overflowed", "out_of_time", "out_of_memory"):
        return None
    uneven, level = evidence.trials([HILLS.drawn(EDGE_CASES["a spiral"]), HILLS.drawn("55")], 20_000)
    if uneven.right and level.ending in ("overflowed", "out_of_work"):
        return "It is right where all heights differ, but never ends on two equal neighbours."
    return None


PROBLEM = HILLS.problem(
    EDGE_CASES,
    cases=cases,
    rung=12,
    title="The longest climb",
    teaches="memoised DFS, and its depth",
    signature=Signature("longestIncreasingPath", {"matrix": "grid[int]"}, "int"),
    oracle=longest,
    search=SearchRules(SIDES, marks="answer"),
    examples=({"matrix": [[1, 2, 2], [9, 5, 7], [0, 3, 8]]},),
    shapes=(
        squares("rising", "rising ridges", partial(ridge, rising=True), 50),
        squares("falling", "falling ridges", partial(ridge, rising=False), 50),
        small_squares("slope", "slopes", slope),
    ),
    recognisers={"no-memory": no_memory, "steps-on-level-ground": steps_on_level_ground},
    quantity=Quantity("longest climb to the cell", climbs),
    teaching_inputs={
        "hills": HILLS.drawn("34521 29630 18741 07652"),
        "slope": slope(6),
        "overflow": ridge(47, rising=True),
    },
    reference="peel_layers",
)
