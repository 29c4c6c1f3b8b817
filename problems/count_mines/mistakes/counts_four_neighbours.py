"""A cell has eight neighbours, and the four at its corners count as well. Look at the list of cells that
you go through.
"""

# verdict: wrong_answer


class Solution:
    def countMines(self, board: list[list[str]]) -> list[list[str]]:
        rows, cols = len(board), len(board[0])
        for r in range(rows):
            for c in range(cols):
                if board[r][c] == "E":
                    block = [(r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)]  # the mistake
                    mines = sum(board[y][x] == "M" for y, x in block if 0 <= y < rows and 0 <= x < cols)
                    board[r][c] = str(mines)
        return board
