"""The rules of one click: the expected answer, and which inputs may be graded."""

from collections.abc import Sequence

from judge.kit import Rows, cells_with, copied, grid_objection, neighbours

MAX_SIDE = 50
REVEALED = "B12345678"


def reveal(board: Rows, click: Sequence[int]) -> Rows:
    """The board after the click. The board that is passed in stays as it is."""
    after, (r, c) = copied(board), click
    if board[r][c] == "M":
        after[r][c] = "X"
        return after

    todo = {(r, c)}
    while todo:
        r, c = todo.pop()
        around = neighbours(board, r, c)
        mines = [board[y][x] for y, x in around].count("M")
        if mines:
            after[r][c] = str(mines)
        else:
            after[r][c] = "B"
            todo.update((y, x) for y, x in around if after[y][x] == "E")
    return after


def objection(board: Rows, click: Sequence[int]) -> str | None:
    """Why the input is outside the contract, or None if it is inside."""
    return grid_objection(board, MAX_SIDE) or _cell_objection(board) or _click_objection(board, click)


def _cell_objection(board: Rows) -> str | None:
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


def _click_objection(board: Rows, click: Sequence[int]) -> str | None:
    if len(click) != 2:
        return "a click is two numbers, the row and the column"
    r, c = click
    if not (0 <= r < len(board) and 0 <= c < len(board[0])):
        return f"the click ({r}, {c}) is off the {len(board)}x{len(board[0])} board; count from 0"
    if board[r][c] not in "ME":
        return f"the click ({r}, {c}) is on a revealed cell"
    return None
