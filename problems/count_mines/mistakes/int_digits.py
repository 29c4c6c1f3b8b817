"""Every cell is a string of one character, and 1 is not equal to "1". Look at the line that writes a count.
"""

# verdict: wrong_answer


class Solution:
    def countMines(self, board: list[list[str]]) -> list[list[str]]:
        rows, cols = len(board), len(board[0])
        for r in range(rows):
            for c in range(cols):
                if board[r][c] == "E":
                    block = [(y, x) for y in (r - 1, r, r + 1) for x in (c - 1, c, c + 1)]
                    mines = sum(board[y][x] == "M" for y, x in block if 0 <= y < rows and 0 <= x < cols)
                    board[r][c] = mines  # the mistake
        return board
