"""Boards that scale. Each holds a mine, so that a shortcut for empty boards cannot hide slow code."""

from judge.problem import Input, Shape

from .._shared.grid import drawn, filled
from .rules import MAX_SIDE


def open_field(rows: int, cols: int) -> Input:
    """One cascade from a corner to the only mine, in the opposite corner."""
    board = filled(rows, cols, "E")
    board[-1][-1] = "M"
    return {"board": board, "click": [0, 0]}


def corridor(side: int) -> Input:
    """Walls of mines with a gap at alternate ends, so that the cascade winds to and fro."""
    board = filled(side, side, "E")
    wall, gap = ["M"] * (side - 2), ["E", "E"]
    for turn, r in enumerate(range(3, side, 4)):
        board[r] = gap + wall if turn % 2 else wall + gap
    return {"board": board, "click": [0, 0]}


_THOROUGH_SIDES = (256, 1000)
_COUNTED_SIDES = (8, 16, 32, 64, 128)
_LENGTHS = (MAX_SIDE, 2048)
_THOROUGH_LENGTHS = (8192, 65536)

SHAPES = (
    Shape(
        "square",
        "square boards",
        lambda side: open_field(side, side),
        (8, 16, 32, MAX_SIDE, 128),
        _THOROUGH_SIDES,
        _COUNTED_SIDES,
    ),
    Shape("winding", "winding corridors", corridor, (8, 16, 32, MAX_SIDE, 128), _THOROUGH_SIDES, _COUNTED_SIDES),
    Shape("row", "single rows", lambda length: open_field(1, length), _LENGTHS, _THOROUGH_LENGTHS),
    Shape("column", "single columns", lambda length: open_field(length, 1), _LENGTHS, _THOROUGH_LENGTHS),
)

TEACHING_BOARDS: dict[str, Input] = {
    "open-field": open_field(11, 11) | {"click": [5, 5]},
    "corridor": corridor(11),
    "diagonal-gap": {"board": drawn("EEEEEM EEEEME EEEEEE EEEEEE EMEEEE MEEEEE"), "click": [0, 0]},
    "overflow": open_field(32, 32),
}
