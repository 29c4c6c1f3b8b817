"""3BV: the fewest clicks that clear a board."""

from judge.kit import grids as grid
from judge.kit.cases import searching
from judge.mines import Board, Grid
from judge.mines.cellsets import set_of
from judge.model.problem import Picture, Problem, Shape, Signature
from judge.model.value_types import Input

from .._shared.mines import MINEFIELD, SHAPES, one_mine, walls

EDGE_CASES = {
    "blank regions that meet at a corner": "EEEEEM EEEEME EEEEEE EEEEEE EMEEEE MEEEEE",
    "two regions that share their rim": "EEEMEEE EEEEEEE EEEMEEE",
    "no blank at all": "EMEE EEEM MEEE EEME",
    "a number before its region": "MEEEE EEEEE EEEEE",
}


def three_bv(board: grid.Grid) -> int:
    field = Grid(len(board), len(board[0]))
    return Board(field, set_of((r * field.cols + c for r, c in grid.cells_with(board, "M")), field.size), 0).three_bv


def rooms(side: int) -> Input:
    """As many blank regions as can be."""
    return {"board": [["EM"[r % 4 == 3 or c % 4 == 3] for c in range(side)] for r in range(side)]}


PROBLEM = Problem(
    version=1,
    rung=5,
    title="The fewest clicks",
    teaches="regions, and what their rims leave over",
    signature=Signature("minClicks", {"board": "grid[char]"}, "int"),
    bound="O(M*N)",
    size=grid.size,
    largest=MINEFIELD.max_side**2,
    unit="cell",
    label=grid.label,
    oracle=three_bv,
    objection=MINEFIELD.objection,
    cases=MINEFIELD.cases(EDGE_CASES),
    strategy=searching(MINEFIELD.random_input),
    simpler=MINEFIELD.simpler,
    shapes=(*SHAPES, Shape("rooms", rooms, (8, 16, 32), "boards of small rooms", (256,), (8, 16, 32, 64, 128))),
    picture=lambda board: Picture(board, plain=("E", "B")),
    teaching_inputs={
        "two-regions": {"board": grid.drawn("EEEEMEEEE EEEEMEEEE EEEEEMEEE EEEMEEEEE MEEEMEEEM EMEEMEEME")},
        "corridor": walls(11),
        "overflow": one_mine(33, 33),
    },
)
