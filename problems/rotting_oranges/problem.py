"""Rotting oranges: a search from many sources, a level at a time."""

from collections.abc import Iterator
from random import Random

from judge import Shape, Signature
from judge.kit import (
    SIDES,
    Cell,
    Input,
    OneGrid,
    Quantity,
    Rows,
    SearchRules,
    cells_with,
    chosen,
    filled,
    maze,
    neighbours,
    small_squares,
    starts,
    symmetries,
    winding,
)

EMPTY, FRESH, ROTTEN = 0, 1, 2
CRATE = OneGrid("grid", plain=FRESH, marked=EMPTY, max_side=10, others=[ROTTEN])
EDGE_CASES = {
    "rot from both ends": "2111112",
    "an orange out of reach": "211 110 101",
    "a long way round": "201 101 111",
    "nothing fresh": "202 020",
}


def minutes_by_cell(grid: Rows) -> dict[Cell, int]:
    todo = cells_with(grid, [ROTTEN])
    rots_at = dict.fromkeys(todo, 0)
    for cell in todo:
        for r, c in neighbours(grid, *cell, SIDES):
            if grid[r][c] == FRESH and (r, c) not in rots_at:
                rots_at[r, c] = rots_at[cell] + 1
                todo.append((r, c))
    return rots_at


def minutes(grid: Rows) -> int:
    rots_at = minutes_by_cell(grid)
    return max(rots_at.values(), default=0) if all(cell in rots_at for cell in cells_with(grid, [FRESH])) else -1


def with_rot(grid: Rows, *cells: tuple[int, int]) -> Rows:
    for r, c in cells:
        grid[r][c] = ROTTEN
    return grid


def full_crate(side: int) -> Input:
    return {"grid": with_rot(filled(side, side, FRESH), (0, 0))}


def corridor(side: int) -> Input:
    return {"grid": with_rot(winding(side, FRESH, EMPTY, width=1), (0, 0))}


def half_rotten(side: int) -> Input:
    return {"grid": filled(side // 2, side, ROTTEN) + filled(side - side // 2, side, FRESH)}


def more_cases(random: Random) -> Iterator[tuple[str, Rows]]:
    side = CRATE.max_side
    for cell in starts(side, side):
        yield "one rotten orange", with_rot(filled(side, side, FRESH), cell)
    for build in corridor, half_rotten:
        yield from (("the largest crate", grid) for grid, _, _ in symmetries(build(side)["grid"]))
    for rows in [*range(2, side + 1)] * 6:
        for grid in maze(random, rows, side, FRESH, EMPTY, SIDES), filled(rows, rows, FRESH):
            yield "a few sources", with_rot(grid, *chosen(random, cells_with(grid, [FRESH]), 1 + rows % 3))


PROBLEM = CRATE.problem(
    EDGE_CASES,
    more_cases,
    rung=8,
    title="Rotting oranges",
    teaches="many sources, by levels",
    signature=Signature("orangesRotting", {"grid": "grid[int]"}, "int"),
    oracle=minutes,
    search=SearchRules(SIDES, by_distance=True),
    examples=({"grid": [[2, 1, 1, 1], [1, 0, 1, 2], [1, 0, 0, 1]]},),
    shapes=(
        Shape("square", full_crate, (5, 10, 20, 40, 80), "full crates", (256, 1000)),
        small_squares("winding", "winding corridors", corridor),
        small_squares("sources", "half-rotten crates", half_rotten),
    ),
    key={FRESH: "a fresh orange", ROTTEN: "a rotten one", EMPTY: "empty"},
    quantity=Quantity("minute of rotting", minutes_by_cell),
    teaching_inputs={
        "two-sources": CRATE.drawn("21111111 11101111 11101111 11100011 11111111 11111112"),
        "corridor": corridor(9),
    },
)
