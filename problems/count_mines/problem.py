"""Count the mines around each cell."""

from judge import Problem, Signature
from judge.kit import (
    OneGrid,
    Rows,
    chequered,
    counts_around,
    drawn,
    grid_label,
    grid_shapes,
    grid_size,
    searching,
    small_squares,
)

MINEFIELD = OneGrid("board", plain="E", marked="M", max_side=50)
EDGE_CASES = {
    "an 8": "EEEEE EMMME EMEME EMMME EEEEE",
    "a mine in each corner": "MEEEM EEEEE EEEEE MEEEM",
    "one row": "MEEMEMEEEM",
}


def numbers(board: Rows) -> Rows:
    return [
        ["M" if value == "M" else str(count) for value, count in zip(row, row_counts, strict=True)]
        for row, row_counts in zip(board, counts_around(board, "M"), strict=True)
    ]


PROBLEM = Problem(
    version=1,
    rung=1,
    title="Count the mines",
    teaches="neighbours, and edges",
    signature=Signature("countMines", {"board": "grid[char]"}, "grid[char]"),
    bound="O(M*N)",
    size=grid_size,
    largest=MINEFIELD.max_side**2,
    unit="cell",
    label=grid_label,
    oracle=numbers,
    examples=({"board": drawn("MEE EEM EEE")},),
    objection=MINEFIELD.objection,
    cases=MINEFIELD.cases(EDGE_CASES),
    strategy=searching(MINEFIELD.random_input),
    simpler=MINEFIELD.simpler,
    shapes=(
        *grid_shapes(MINEFIELD.nearly_plain, MINEFIELD.corridor, MINEFIELD.max_side),
        small_squares("chequered", "chequered boards", lambda side: {"board": chequered(side, side, "M", "E")}),
    ),
    reference="look_around",
)
