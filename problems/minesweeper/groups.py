"""The kinds of click, by which a rejected solution gets its partial credit."""

from judge.kit import Rows, cells_with, neighbours

from .rules import REVEALED

_LARGE = 200  # cells


def group(board: Rows, click: list[int]) -> str:
    r, c = click
    around = [board[y][x] for y, x in neighbours(board, r, c)]
    if board[r][c] == "M":
        return "a click on a mine"
    if "M" in around:
        return "a click next to a mine" if len(around) == 8 else "a click next to a mine, on an edge"
    if len(board) * len(board[0]) > _LARGE:
        return "a cascade on a large board"
    if cells_with(board, REVEALED):
        return "a cascade in mid-game"
    if len(board) == 1 or len(board[0]) == 1:
        return "a cascade along one row or column"
    return "a cascade that ends at digits" if cells_with(board, "M") else "a cascade on a board without mines"
