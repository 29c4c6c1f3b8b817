"""A cell that waits in the queue still looks hidden, so each neighbour adds it again, and each copy adds
its own neighbours. Look at when a cell gets marked: on entering the queue, or on leaving it?
"""

# verdict: time_limit

from collections import deque

STEPS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


class Solution:
    def updateBoard(self, board: list[list[str]], click: list[int]) -> list[list[str]]:
        rows, cols = len(board), len(board[0])
        r, c = click
        if board[r][c] == "M":
            board[r][c] = "X"
            return board

        queue = deque([(r, c)])
        while queue:
            r, c = queue.popleft()
            near = [(r + dr, c + dc) for dr, dc in STEPS if 0 <= r + dr < rows and 0 <= c + dc < cols]
            mines = [board[y][x] for y, x in near].count("M")
            board[r][c] = str(mines) if mines else "B"
            if mines == 0:
                for y, x in near:
                    if board[y][x] == "E":  # the mistake: true as well for a cell that is already queued
                        queue.append((y, x))
        return board
