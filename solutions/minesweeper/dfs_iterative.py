"""Depth first, by a loop: a list stands in for the call stack, so no board is too deep."""

STEPS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


class Solution:
    def updateBoard(self, board: list[list[str]], click: list[int]) -> list[list[str]]:
        rows, cols = len(board), len(board[0])
        r, c = click
        if board[r][c] == "M":
            board[r][c] = "X"

        stack = [(r, c)]
        while stack:
            r, c = stack.pop()
            if board[r][c] != "E":  # another path got here first
                continue
            near = [(r + dr, c + dc) for dr, dc in STEPS if 0 <= r + dr < rows and 0 <= c + dc < cols]
            mines = [board[y][x] for y, x in near].count("M")
            board[r][c] = str(mines) if mines else "B"
            if mines == 0:
                stack += [(y, x) for y, x in near if board[y][x] == "E"]
        return board
