"""Surrounded regions: fill from the border, and answer in place."""

from collections.abc import Iterator
from random import Random

from judge import Signature
from judge.kit import (
    SIDES,
    Evidence,
    Input,
    OneGrid,
    Rows,
    SearchRules,
    cells_with,
    drawn,
    filled,
    grid_shapes,
    marks_too_late,
    maze,
    random_grid,
    regions,
    small_squares,
    strips,
    symmetries,
    winding,
)

BOARD = OneGrid("board", plain="X", marked="O", max_side=200)
EDGE_CASES = {
    "a way out only through a corner": "OXXX XOOX XXXX",
    "a way out in the middle of one side": "XXOXX XOOOX XOXOX XXXXX",
    "a ring inside a ring": "OOOOO OXXXO OXOXO OXXXO OOOOO",
}


def captured(board: Rows) -> Rows:
    rows, cols = len(board), len(board[0])
    after = filled(rows, cols, "X")
    for region in regions(cells_with(board, ["O"]), SIDES):
        if any(r in (0, rows - 1) or c in (0, cols - 1) for r, c in region):
            for r, c in region:
                after[r][c] = "O"
    return after


def walled(grid: Rows, door: bool) -> Rows:
    """With a wall all round. The door is above the first cell."""
    wall = ["X"] * (len(grid[0]) + 2)
    board = [wall[:], *(["X", *row, "X"] for row in grid), wall[:]]
    board[0][1] = "O" if door else "X"
    return board


def open_board(rows: int, cols: int) -> Input:
    board = filled(rows, cols, "O")
    board[-1][-1] = "X"  # so that a shortcut for plain boards cannot hide slow code
    return {"board": board}


def corridor(side: int) -> Input:
    return {"board": walled(winding(side - 2, "O", "X", width=1), door=True)}


def lake(side: int) -> Input:
    return {"board": walled(filled(side - 2, side - 2, "O"), door=False)}


def more_cases(random: Random) -> Iterator[tuple[str, Rows]]:
    for side in range(2, 9):
        for door in False, True:
            board = walled(maze(random, side, side + 1, "O", "X", SIDES), door)
            yield from (("a maze", grid) for grid, _, _ in symmetries(board))
    for _ in range(60):
        yield "a wall with one door", walled(random_grid(random, "O", "X", 7), door=True)
    for side in 10, 40:
        yield "a large room with one door", walled(filled(side, side, "O"), door=True)
    for rows, cols in strips(BOARD.max_side - 2):
        yield "a long room", walled(filled(rows, cols, "O"), door=rows % 2 == 0)


def queued_twice(evidence: Evidence) -> str | None:
    def room(side: int) -> Input:
        return {"board": walled(filled(side, side, "O"), door=True)}

    return marks_too_late(evidence, lambda length: {"board": walled(filled(1, length, "O"), door=True)}, room)


PROBLEM = BOARD.problem(
    EDGE_CASES,
    more_cases,
    rung=6,
    title="Surrounded regions",
    teaches="filling from the border",
    signature=Signature("solve", {"board": "grid[char]"}, in_place="board"),
    oracle=captured,
    search=SearchRules(SIDES),
    examples=({"board": drawn("XOXXX XOOXX XXXOX XXXXX")},),
    shapes=(*grid_shapes(open_board, corridor, 128), small_squares("lake", "one large lake", lake)),
    recognisers={"queued-twice": queued_twice},
    key={"O": "part of a region", "X": "a wall, or filled in"},
    teaching_inputs={
        "lakes": BOARD.drawn("XXOXXXXX XOOOXOOX XOXXXOOX XOOXXXXX XXXXOOOO XOOXOXXX XXXXXXXX"),
        "corridor": corridor(11),
    },
)
