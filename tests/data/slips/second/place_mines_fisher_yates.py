import random


class Solution:
    def placeMines(self, rows, cols, count, click, seed):
        rng = random.Random(seed)
        forbidden = click[0] * cols + click[1]
        spots = [k for k in range(rows * cols) if k != forbidden]

        # Fisher-Yates, stopped once the first `count` spots are settled
        for i in range(count):
            j = rng.randint(i, len(spots) - 1)
            spots[i], spots[j] = spots[j], spots[i]

        field = [["E"] * cols for _ in range(rows)]
        for spot in spots[:count]:
            r, c = divmod(spot, cols)
            field[r][c] = "M"
        return field
