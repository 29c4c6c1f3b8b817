"""Islands: count the regions."""

from judge import Problem, Signature
from judge.kit import (
    SIDES,
    Input,
    OneGrid,
    Picture,
    Rows,
    cells_with,
    doubles_with_each_column,
    drawn,
    filled,
    grid_label,
    grid_shapes,
    grid_size,
    regions,
    searching,
    squares,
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
    return len(regions(cells_with(grid, "1"), SIDES))


def continent(rows: int, cols: int) -> Input:
    grid = filled(rows, cols, "1")
    grid[-1][-1] = "0"  # so that a shortcut for maps without water cannot hide slow code
    return {"grid": grid}


def causeway(side: int) -> Input:
    return {"grid": winding(side, "1", "0", width=1)}


def archipelago(side: int) -> Input:
    return {"grid": [["0" if (r + c) % 2 else "1" for c in range(side)] for r in range(side)]}


PROBLEM = Problem(
    version=1,
    rung=3,
    title="Islands",
    teaches="components: one fill for each",
    signature=Signature("numIslands", {"grid": "grid[char]"}, "int"),
    bound="O(M*N)",
    size=grid_size,
    largest=MAP.max_side**2,
    unit="cell",
    label=grid_label,
    oracle=count_islands,
    objection=MAP.objection,
    cases=MAP.cases(EDGE_CASES),
    strategy=searching(MAP.random_input),
    simpler=MAP.simpler,
    shapes=(*grid_shapes(continent, causeway, MAP.max_side), squares("chequered", "chequered maps", archipelago, 128)),
    recognisers={"queued-twice": lambda evidence: doubles_with_each_column(evidence, continent, square=True)},
    picture=lambda grid: Picture(grid, plain=("0",)),
    teaching_inputs={
        "archipelago": {"grid": drawn("11100011 11000111 00010000 01111001 01101001 00000011 11001000 11011100")},
        "corridor": causeway(11),
        "overflow": continent(33, 33),
    },
)
