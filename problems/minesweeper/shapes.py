"""Boards that scale. Each holds a mine, so that a shortcut for empty boards cannot hide slow code."""

from judge.kit import Input, drawn, filled, grid_shapes, winding

from .rules import MAX_SIDE


def open_field(rows: int, cols: int) -> Input:
    """One cascade from a corner to the only mine, in the opposite corner."""
    board = filled(rows, cols, "E")
    board[-1][-1] = "M"
    return {"board": board, "click": [0, 0]}


def corridor(side: int) -> Input:
    return {"board": winding(side, "E", "M", width=3), "click": [0, 0]}


SHAPES = grid_shapes(open_field, corridor, MAX_SIDE)

TEACHING_BOARDS: dict[str, Input] = {
    "open-field": open_field(11, 11) | {"click": [5, 5]},
    "corridor": corridor(11),
    "diagonal-gap": {"board": drawn("EEEEEM EEEEME EEEEEE EEEEEE EMEEEE MEEEEE"), "click": [0, 0]},
    "overflow": open_field(32, 32),
}
