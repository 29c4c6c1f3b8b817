"""The largest island: a fill that returns a value."""

from collections.abc import Iterator
from random import Random

from judge import Signature
from judge.kit import (
    SIDES,
    Cell,
    Input,
    OneGrid,
    Quantity,
    Rows,
    SearchRules,
    cells_with,
    chequered,
    edge_numbers,
    filled,
    grid_shapes,
    maze,
    regions,
    small_squares,
    symmetries,
    winding,
)

MAP = OneGrid("grid", plain=0, marked=1, max_side=50)
EDGE_CASES = {
    "an island in a lake": "11111 10001 10101 10001 11111",
    "arms that join only at the bottom": "10101 10101 11111",
    "a hook that turns back": "11101 10101 10001 11111",
    "the largest between two smaller": "1011101 0001001",
}


def areas(grid: Rows) -> dict[Cell, int]:
    return {cell: len(island) for island in regions(cells_with(grid, [1]), SIDES) for cell in island}


def largest_area(grid: Rows) -> int:
    return max(areas(grid).values(), default=0)


def continent(rows: int, cols: int) -> Input:
    grid = filled(rows, cols, 1)
    grid[-1][-1] = 0  # so that a shortcut for maps without water cannot hide slow code
    return {"grid": grid}


def causeway(side: int) -> Input:
    return {"grid": winding(side, 1, 0, width=1)}


def more_cases(random: Random) -> Iterator[tuple[str, Rows]]:
    for area in edge_numbers(MAP.largest):
        side = 17 if area < 17 * 17 else MAP.max_side
        yield "a great area", [[int(r * side + c < area) for c in range(side)] for r in range(side)]
    for side in range(4, 16):
        yield from (("a maze", grid) for grid, _, _ in symmetries(maze(random, side, side - 1, 1, 0, SIDES))[::3])


PROBLEM = MAP.problem(
    EDGE_CASES,
    more_cases,
    rung=4,
    title="The largest island",
    teaches="a fill that returns a value",
    signature=Signature("maxAreaOfIsland", {"grid": "grid[int]"}, "int"),
    oracle=largest_area,
    search=SearchRules(SIDES),
    examples=({"grid": [[1, 1, 0, 1], [0, 1, 0, 0], [0, 0, 1, 1]]},),
    shapes=(
        *grid_shapes(continent, causeway, MAP.max_side),
        small_squares("chequered", "chequered maps", lambda side: {"grid": chequered(side, side, 1, 0)}),
    ),
    key={1: "land", 0: "water"},
    quantity=Quantity("island's area", areas),
    teaching_inputs={
        "archipelago": MAP.drawn("11000011 11000111 00010000 01111001 01101001 00000011 11001000 11011100"),
        "corridor": causeway(11),
        "overflow": continent(33, 33),
    },
)
