"""A draw that hits a cell twice, or hits the click, places no mine. Look at what your code does with such a
draw.
"""

# verdict: wrong_answer

import random


class Solution:
    def placeMines(self, rows: int, cols: int, count: int, click: list[int], seed: int) -> list[list[str]]:
        dice = random.Random(seed)
        cells = [(r, c) for r in range(rows) for c in range(cols) if [r, c] != click]

        board = [["E"] * cols for _ in range(rows)]
        for r, c in [dice.choice(cells) for _ in range(count)]:  # the mistake: a cell can be drawn twice
            board[r][c] = "M"
        return board
