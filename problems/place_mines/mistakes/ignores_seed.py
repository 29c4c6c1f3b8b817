"""The random numbers must come from the seed and from nothing else. Look at where your generator is made,
and at what it is given. The hash of a text, and so the order of a set of texts, differs from run to run.
"""

# verdict: wrong_answer

import random


class Solution:
    def placeMines(self, rows: int, cols: int, count: int, click: list[int], seed: int) -> list[list[str]]:
        dice = random.Random()  # the mistake
        cells = [(r, c) for r in range(rows) for c in range(cols) if [r, c] != click]
        for place in range(count):
            other = dice.randrange(place, len(cells))
            cells[place], cells[other] = cells[other], cells[place]

        board = [["E"] * cols for _ in range(rows)]
        for r, c in cells[:count]:
            board[r][c] = "M"
        return board
