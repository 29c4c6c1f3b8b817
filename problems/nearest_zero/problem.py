"""The nearest zero: one search from all the zeros, and not one from each cell."""

from collections.abc import Iterator
from functools import partial
from random import Random

from judge import Shape, Signature
from judge.kit import (
    SIDES,
    Evidence,
    Input,
    OneGrid,
    Rows,
    SearchRules,
    cells_with,
    chequered,
    filled,
    neighbours,
    small_squares,
    squares,
    starts,
)

MOST_CELLS = 10_000


def needs_a_zero(grid: Rows) -> str | None:
    return None if any(0 in row for row in grid) else "there must be at least one 0"


MATRIX = OneGrid("mat", plain=1, marked=0, max_side=MOST_CELLS, most_cells=MOST_CELLS, rule=needs_a_zero)
EDGE_CASES = {"a nearer zero comes later": "0111110 1111111", "one zero on an edge": "11011 11111 11111 11111"}


def distances(mat: Rows) -> Rows:
    found = [[-value for value in row] for row in mat]  # -1 until it is reached
    todo = cells_with(mat, [0])
    for r, c in todo:
        for y, x in neighbours(mat, r, c, SIDES):
            if found[y][x] < 0:
                found[y][x] = found[r][c] + 1
                todo.append((y, x))
    return found


def one_zero(rows: int, cols: int, r: int, c: int) -> Rows:
    grid = filled(rows, cols, 1)
    grid[r][c] = 0
    return grid


def far_zero(side: int) -> Input:
    return MATRIX.nearly_plain(side, side)


def many_zeros(side: int) -> Input:
    return {"mat": chequered(side, side, 0, 1)}


def more_cases(random: Random) -> Iterator[tuple[str, Rows]]:
    for rows, cols in (9, 12), (2, 300), (300, 2):
        yield from (("one zero", one_zero(rows, cols, *cell)) for cell in starts(rows, cols))
    yield "the greatest distance", one_zero(1, MOST_CELLS, 0, -1)
    yield "the greatest distance", one_zero(MOST_CELLS, 1, 0, 0)


def searches_from_each_cell(evidence: Evidence) -> str | None:
    if not evidence.failure.at_a_limit:
        return None
    trials = evidence.trials([build(side) for build in (far_zero, many_zeros) for side in (6, 12)], 2_000_000)
    far, farther, near, more_near = (sum(trial.work.values()) for trial in trials)
    if not all(trial.right for trial in trials) or not 11 * far < farther < 25 * far or more_near > 8 * near:
        return None
    return f"Near zeros are quick, but with one far zero the work is {far:,} steps on 6x6 and {farther:,} on 12x12."


PROBLEM = MATRIX.problem(
    EDGE_CASES,
    more_cases,
    rung=9,
    title="The nearest zero",
    teaches="one BFS, not one for each cell",
    signature=Signature("updateMatrix", {"mat": "grid[int]"}, "grid[int]"),
    oracle=distances,
    search=SearchRules(SIDES, by_distance=True),
    examples=({"mat": [[0, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 0]]},),
    shapes=(
        squares("square", "one far zero", far_zero, 100),
        small_squares("chequered", "chequered grids", many_zeros),
        Shape("row", partial(MATRIX.nearly_plain, 1), (128, 2048), "single rows", (65536,), counted_steps=()),
    ),
    recognisers={"searches-from-each-cell": searches_from_each_cell},
    key={0: "a zero, from which distances count", 1: "any other cell, until it gets its distance"},
    teaching_inputs={"three-zeros": MATRIX.drawn("01111111 11111111 11111011 11111111 11111111 11011111")},
)
