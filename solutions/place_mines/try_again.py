"""Draw any cell, and draw again if it will not do. Fair too, but slow on a board that is nearly full."""

import random


class Solution:
    def placeMines(self, rows: int, cols: int, count: int, click: list[int], seed: int) -> list[list[str]]:
        dice = random.Random(seed)
        board = [["E"] * cols for _ in range(rows)]
        while count:
            r, c = dice.randrange(rows), dice.randrange(cols)
            if board[r][c] == "E" and [r, c] != click:
                board[r][c] = "M"
                count -= 1
        return board
