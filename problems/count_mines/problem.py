"""Count the mines around each cell."""

from judge.kit import grids as grid
from judge.kit.cases import searching
from judge.model.problem import Problem, Signature

from .._shared.mines import MINEFIELD, SHAPES, counts

EDGE_CASES = {
    "an 8": "EEEEE EMMME EMEME EMMME EEEEE",
    "a mine in each corner": "MEEEM EEEEE EEEEE MEEEM",
    "one row": "MEEMEMEEEM",
}


def numbers(board: grid.Grid) -> grid.Grid:
    return [
        ["M" if value == "M" else str(count) for value, count in zip(row, row_counts, strict=True)]
        for row, row_counts in zip(board, counts(board), strict=True)
    ]


PROBLEM = Problem(
    version=1,
    rung=1,
    title="Count the mines",
    teaches="neighbours, and the edges of a grid",
    signature=Signature("countMines", {"board": "grid[char]"}, "grid[char]"),
    bound="O(M*N)",
    size=grid.size,
    largest=MINEFIELD.max_side**2,
    unit="cell",
    label=grid.label,
    oracle=numbers,
    objection=MINEFIELD.objection,
    cases=MINEFIELD.cases(EDGE_CASES),
    strategy=searching(MINEFIELD.random_input),
    simpler=MINEFIELD.simpler,
    shapes=SHAPES,
    reference="look_around",
)
