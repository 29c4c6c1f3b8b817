"""The first steps of a Fisher-Yates shuffle choose the mines."""

import random


class Solution:
    def placeMines(self, rows: int, cols: int, count: int, click: list[int], seed: int) -> list[list[str]]:
        dice = random.Random(seed)
        cells = [(r, c) for r in range(rows) for c in range(cols) if [r, c] != click]
        for place in range(count):
            other = dice.randrange(place, len(cells))  # only from those not yet chosen
            cells[place], cells[other] = cells[other], cells[place]

        board = [["E"] * cols for _ in range(rows)]
        for r, c in cells[:count]:
            board[r][c] = "M"
        return board
