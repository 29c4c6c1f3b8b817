from itertools import product


def window(centre, limit):
    return range(max(centre - 1, 0), min(centre + 2, limit))


def around(board, r, c):
    rows, cols = len(board), len(board[0])
    yield from (
        board[i][j]
        for i, j in product(window(r, rows), window(c, cols))
        if (i, j) != (r, c)
    )


class Solution:
    def countMines(self, board):
        def label(r, c):
            return str(sum(1 for other in around(board, r, c) if other == "M"))

        return [
            [cell if cell == "M" else label(r, c) for c, cell in enumerate(row)]
            for r, row in enumerate(board)
        ]
