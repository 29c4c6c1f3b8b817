"""The rules of one click: the expected answer, and which inputs may be graded."""

from collections.abc import Sequence

from judge.kit.grids import Grid, cells_with, copied, neighbours, shape_objection

MAX_SIDE = 50
REVEALED = "B12345678"


def reveal(board: Grid, click: Sequence[int]) -> Grid:
    """The board after the click. The board that is passed in stays as it is."""
    r, c = click
    if board[r][c] == "M":
        after = copied(board)
        after[r][c] = "X"
        return after

    # One flat string with a margin of spaces: a neighbour is a fixed step away, and never out of range.
    width = len(board[0]) + 1
    margin = " " * (width + 1)
    before = margin + " ".join(map("".join, board)) + margin
    steps = (-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1)

    cells = list(before)
    todo = [len(margin) + r * width + c]
    for at in todo:
        above, below = at - width, at + width
        block = before[above - 1 : above + 2] + before[at - 1 : at + 2] + before[below - 1 : below + 2]
        if "M" in block:
            cells[at] = REVEALED[block.count("M")]
            continue
        cells[at] = "B"
        for step in steps:
            if cells[at + step] == "E":
                cells[at + step] = "?"
                todo.append(at + step)
    return [cells[start : start + width - 1] for start in range(len(margin), len(cells) - width, width)]


def objection(board: Grid, click: Sequence[int]) -> str | None:
    """Why the input is outside the contract, or None if it is inside."""
    return shape_objection(board, MAX_SIDE) or _cell_objection(board) or _click_objection(board, click)


def _cell_objection(board: Grid) -> str | None:
    for r, row in enumerate(board):
        for c, value in enumerate(row):
            if value == "X":
                return f"cell ({r}, {c}) is an X, so the game is already over"
            if value not in "ME" + REVEALED:
                return f"cell ({r}, {c}) is {value!r}, and cells are M, E, B or 1 to 8"
    for r, c in cells_with(board, REVEALED):
        around = [board[y][x] for y, x in neighbours(board, r, c)]
        if board[r][c] != (shown := REVEALED[around.count("M")]):
            return f"cell ({r}, {c}) shows {board[r][c]}, but the mines around it make it {shown}"
        if board[r][c] == "B" and "E" in around:
            return f"cell ({r}, {c}) is a B beside an E, which no click leaves behind"
    return None


def _click_objection(board: Grid, click: Sequence[int]) -> str | None:
    if len(click) != 2:
        return "a click is two numbers, the row and the column"
    r, c = click
    if not (0 <= r < len(board) and 0 <= c < len(board[0])):
        return f"the click ({r}, {c}) is off the {len(board)}x{len(board[0])} board; count from 0"
    if board[r][c] not in "ME":
        return f"the click ({r}, {c}) is on a revealed cell"
    return None
