"""The cells on the border are kept, but not those that hang together with them. A whole region is saved by one way
out, so fill inwards from each.
"""

# verdict: wrong_answer


class Solution:
    def solve(self, board: list[list[str]]) -> None:
        rows, cols = len(board), len(board[0])
        border = [(r, c) for r in range(rows) for c in (0, cols - 1)]
        border += [(r, c) for r in (0, rows - 1) for c in range(cols)]

        for r, c in border:
            if board[r][c] == "O":
                board[r][c] = "S"  # the mistake

        for row in board:
            for c in range(cols):
                row[c] = "O" if row[c] == "S" else "X"
