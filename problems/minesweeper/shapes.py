"""Boards that scale. Each holds a mine, so that a shortcut for empty boards cannot hide slow code."""

from judge.kit import Input, drawn, filled, grid_shapes, small_squares, symmetries, winding

from .rules import MAX_SIDE


def open_field(rows: int, cols: int) -> Input:
    """One cascade from a corner to the only mine, in the opposite corner."""
    board = filled(rows, cols, "E")
    board[-1][-1] = "M"
    return {"board": board, "click": [0, 0]}


def corridor(side: int) -> Input:
    return {"board": winding(side, "E", "M", width=3), "click": [0, 0]}


def upright_corridor(side: int) -> Input:
    """Up and down from the last cell, against the order in which a board is read."""
    board, r, c = symmetries(corridor(side)["board"])[-1]
    return {"board": board, "click": [r, c]}


def from_the_centre(side: int) -> Input:
    return open_field(side, side) | {"click": [side // 2, side // 2]}


SHAPES = (
    *grid_shapes(open_field, corridor, MAX_SIDE),
    small_squares("centre", "clicks at the centre", from_the_centre),
    small_squares("upright", "upright corridors", upright_corridor),
)

TEACHING_BOARDS: dict[str, Input] = {
    "open-field": from_the_centre(11),
    "corridor": corridor(11),
    "diagonal-gap": {"board": drawn("EEEEEM EEEEME EEEEEE EEEEEE EMEEEE MEEEEE"), "click": [0, 0]},
    "overflow": open_field(32, 32),
}
