"""Some boards come up more often than others. The usual causes are a shuffle that swaps with any place
instead of one not yet fixed, a mine that is nudged along when its cell is taken, and a range that is one
short.
"""

# verdict: wrong_answer

import random


class Solution:
    def placeMines(self, rows: int, cols: int, count: int, click: list[int], seed: int) -> list[list[str]]:
        dice = random.Random(seed)
        cells = [(r, c) for r in range(rows) for c in range(cols) if [r, c] != click]
        for place in range(len(cells)):
            other = dice.randrange(len(cells))  # the mistake: a chosen cell can be swapped away again
            cells[place], cells[other] = cells[other], cells[place]

        board = [["E"] * cols for _ in range(rows)]
        for r, c in cells[:count]:
            board[r][c] = "M"
        return board
