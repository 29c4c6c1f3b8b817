"""What the katas about a whole minefield have in common."""

from judge.kit.grids import Grid, cells_with, filled, neighbours
from judge.kit.one_grid import OneGrid
from judge.kit.shapes import grid_shapes, winding
from judge.model.value_types import Input

MINEFIELD = OneGrid("board", plain="E", marked="M", max_side=50)


def counts(board: Grid) -> list[list[int]]:
    """For each cell, the mines around it."""
    found = filled(len(board), len(board[0]), 0)
    for mine in cells_with(board, "M"):
        for r, c in neighbours(board, *mine):
            found[r][c] += 1
    return found


def one_mine(rows: int, cols: int) -> Input:
    board = filled(rows, cols, "E")
    board[-1][-1] = "M"
    return {"board": board}


def walls(side: int) -> Input:
    return {"board": winding(side, "E", "M", width=3)}


SHAPES = grid_shapes(one_mine, walls, MINEFIELD.max_side)
