"""3BV: the fewest clicks that clear a board."""

from judge import Problem, Shape, Signature
from judge.kit import (
    AROUND,
    Input,
    OneGrid,
    Picture,
    Rows,
    cells_with,
    counts_around,
    drawn,
    grid_label,
    grid_shapes,
    grid_size,
    neighbours,
    regions,
    searching,
)

MINEFIELD = OneGrid("board", plain="E", marked="M", max_side=50)
EDGE_CASES = {
    "blank regions that meet at a corner": "EEEEEM EEEEME EEEEEE EEEEEE EMEEEE MEEEEE",
    "two regions that share their rim": "EEEMEEE EEEEEEE EEEMEEE",
    "no blank at all": "EMEE EEEM MEEE EEME",
    "a number before its region": "MEEEE EEEEE EEEEE",
}


def three_bv(board: Rows) -> int:
    """One click for each region of blanks, and one for each safe cell that no blank touches."""
    counts, safe = counts_around(board, "M"), cells_with(board, "E")
    blanks = [(r, c) for r, c in safe if counts[r][c] == 0]
    opened = set(blanks).union(*(neighbours(board, r, c) for r, c in blanks))
    return len(regions(blanks, AROUND)) + len(set(safe) - opened)


def rooms(side: int) -> Input:
    """As many blank regions as can be."""
    return {"board": [["M" if r % 4 == 3 or c % 4 == 3 else "E" for c in range(side)] for r in range(side)]}


PROBLEM = Problem(
    version=1,
    rung=5,
    title="The fewest clicks",
    teaches="regions, and what their rims leave over",
    signature=Signature("minClicks", {"board": "grid[char]"}, "int"),
    bound="O(M*N)",
    size=grid_size,
    largest=MINEFIELD.max_side**2,
    unit="cell",
    label=grid_label,
    oracle=three_bv,
    objection=MINEFIELD.objection,
    cases=MINEFIELD.cases(EDGE_CASES),
    strategy=searching(MINEFIELD.random_input),
    simpler=MINEFIELD.simpler,
    shapes=(
        *grid_shapes(MINEFIELD.nearly_plain, MINEFIELD.corridor, MINEFIELD.max_side),
        Shape("rooms", rooms, (8, 16, 32), "boards of small rooms", (256,), (8, 16, 32, 64, 128)),
    ),
    picture=lambda board: Picture(board, plain=("E", "B")),
    teaching_inputs={
        "two-regions": {"board": drawn("EEEEMEEEE EEEEMEEEE EEEEEMEEE EEEMEEEEE MEEEMEEEM EMEEMEEME")},
        "corridor": MINEFIELD.corridor(11),
        "overflow": MINEFIELD.nearly_plain(33, 33),
    },
)
