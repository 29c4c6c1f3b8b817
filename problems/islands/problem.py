"""Islands: count the regions."""

from collections.abc import Iterator
from functools import partial
from random import Random

from judge import Problem, Signature
from judge.kit import (
    SIDES,
    Cell,
    Evidence,
    Input,
    OneGrid,
    Picture,
    Quantity,
    Rows,
    SearchRules,
    cells_with,
    chequered,
    drawn,
    filled,
    grid_label,
    grid_shapes,
    grid_size,
    marks_too_late,
    regions,
    searching,
    small_squares,
    squares,
    strips,
    symmetries,
    winding,
)

MAP = OneGrid("grid", plain="0", marked="1", max_side=300)
EDGE_CASES = {
    "an island in a lake": "11111 10001 10101 10001 11111",
    "arms that join only at the bottom": "10101 10101 11111",
    "a hook that turns back": "11101 10101 10001 11111",
    "corners that touch": "1010 0101 1010",
    "one large island": " ".join(["1" * 16] * 16),
}


def count_islands(grid: Rows) -> int:
    return len(regions(cells_with(grid, ["1"]), SIDES))


def island_numbers(grid: Rows) -> dict[Cell, int]:
    return {cell: number for number, island in enumerate(regions(cells_with(grid, ["1"]), SIDES)) for cell in island}


def continent(rows: int, cols: int) -> Input:
    grid = filled(rows, cols, "1")
    grid[-1][-1] = "0"  # so that a shortcut for maps without water cannot hide slow code
    return {"grid": grid}


def causeway(side: int) -> Input:
    return {"grid": winding(side, "1", "0", width=1)}


def archipelago(side: int) -> Input:
    return {"grid": chequered(side, side, "1", "0")}


def ever_longer_arms() -> Rows:
    """Each arm outweighs all before it, so a union-find that joins them by size grows its deepest tree."""
    lengths = (1, 4, 12, 30, 70)
    grid = filled(max(lengths), 2 * len(lengths) - 1, "0")
    for arm, length in enumerate(lengths):
        for row in grid[-length:]:
            row[2 * arm] = "1"
    return grid + filled(2, len(grid[0]), "1")


def cases(random: Random) -> Iterator[tuple[str, Input]]:
    usual = list(MAP.cases(EDGE_CASES)(random))
    # The largest maps take most of a solution's time. One random one is enough, and a full one is among the shapes.
    large = [each["grid"] for name, each in usual if name == "a random grid" and grid_size(**each) > 2500]
    spare = [*large[1:], filled(MAP.max_side, MAP.max_side, "1")]
    yield from ((name, each) for name, each in usual if each["grid"] not in spare)
    for grid, _, _ in symmetries(ever_longer_arms()):
        yield "ever longer arms", {"grid": grid}
    for rows, cols in strips(MAP.max_side):
        yield "a long island", {"grid": filled(rows, cols, "1")}


def queued_twice(evidence: Evidence) -> str | None:
    return marks_too_late(evidence, partial(continent, 1), lambda side: continent(side, side), partial(continent, 2))


def compares_with_numbers(evidence: Evidence) -> str | None:
    """Many bugs give 0 for every map. This one gives the right answer once the cells are numbers."""
    maps = [[[0]], [[1]], [[1, 0, 1]], [[1, 0, 1], [0, 0, 0], [0, 1, 0]]]
    if evidence.failure.ending != "returned":
        return None
    as_texts = evidence.trials([{"grid": [list(map(str, row)) for row in grid]} for grid in maps])
    as_numbers = evidence.trials([{"grid": grid} for grid in maps])
    if all(trial.right for trial in as_texts) or [trial.actual for trial in as_numbers] != [0, 1, 2, 3]:
        return None
    return "With the numbers 0 and 1 as its cells, a map of small islands is counted rightly."


PROBLEM = Problem(
    version=1,
    rung=3,
    title="Islands",
    teaches="one fill for each component",
    signature=Signature("numIslands", {"grid": "grid[char]"}, "int"),
    bound="O(M*N)",
    size=grid_size,
    largest=MAP.max_side**2,
    unit="cell",
    label=grid_label,
    oracle=count_islands,
    search=SearchRules(SIDES),
    examples=({"grid": drawn("1100 0101 0010")},),
    objection=MAP.objection,
    cases=cases,
    strategy=searching(MAP.random_input),
    simpler=MAP.simpler,
    shapes=(
        *grid_shapes(continent, causeway, MAP.max_side),
        squares("chequered", "chequered maps", archipelago, 128),
        small_squares("upright", "upright corridors", MAP.turned(causeway)),
    ),
    recognisers={"queued-twice": queued_twice, "compares-with-numbers": compares_with_numbers},
    picture=lambda grid: Picture(grid, plain=("0",)),
    key={"1": "land", "0": "water"},
    quantity=Quantity("islands reached", island_numbers, is_counted=True),
    teaching_inputs={
        "archipelago": {"grid": drawn("11100011 11000111 00010000 01111001 01101001 00000011 11001000 11011100")},
        "corridor": causeway(11),
        "overflow": continent(33, 33),
    },
)
