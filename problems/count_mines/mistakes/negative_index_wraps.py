"""In Python, index -1 is no error: it means the last item. Look at what your bounds check does with a row
or a column below 0.
"""

# verdict: wrong_answer


class Solution:
    def countMines(self, board: list[list[str]]) -> list[list[str]]:
        rows, cols = len(board), len(board[0])
        for r in range(rows):
            for c in range(cols):
                if board[r][c] == "E":
                    block = [(y, x) for y in (r - 1, r, r + 1) for x in (c - 1, c, c + 1)]
                    mines = sum(board[y][x] == "M" for y, x in block if y < rows and x < cols)  # the mistake
                    board[r][c] = str(mines)
        return board
