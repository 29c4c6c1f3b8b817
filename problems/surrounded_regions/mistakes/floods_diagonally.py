"""A corner is no way out. Look at the list of steps that your fill takes.
"""

# verdict: wrong_answer

from collections import deque


class Solution:
    def solve(self, board: list[list[str]]) -> None:
        rows, cols = len(board), len(board[0])
        border = [(r, c) for r in range(rows) for c in (0, cols - 1)]
        border += [(r, c) for r in (0, rows - 1) for c in range(cols)]

        queue = deque((r, c) for r, c in border if board[r][c] == "O")
        for r, c in queue:
            board[r][c] = "S"
        while queue:
            r, c = queue.popleft()
            for y, x in [(r + dr, c + dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1)]:  # the mistake
                if 0 <= y < rows and 0 <= x < cols and board[y][x] == "O":
                    board[y][x] = "S"
                    queue.append((y, x))

        for row in board:
            for c in range(cols):
                row[c] = "O" if row[c] == "S" else "X"
