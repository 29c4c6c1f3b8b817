"""The clicked cell must be out of the draw from the start. Look at the list of cells that you choose from.
"""

# verdict: wrong_answer

import random


class Solution:
    def placeMines(self, rows: int, cols: int, count: int, click: list[int], seed: int) -> list[list[str]]:
        dice = random.Random(seed)
        cells = [(r, c) for r in range(rows) for c in range(cols) if (r, c) != click]  # the mistake: a tuple never equals a list
        for place in range(count):
            other = dice.randrange(place, len(cells))
            cells[place], cells[other] = cells[other], cells[place]

        board = [["E"] * cols for _ in range(rows)]
        for r, c in cells[:count]:
            board[r][c] = "M"
        return board
