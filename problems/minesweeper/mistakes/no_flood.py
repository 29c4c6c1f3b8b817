"""A blank cell reveals its neighbours, and each blank among them does the same. Look at whether your code
ever gets to the neighbours, and whether a check turns them all away.
"""

# verdict: wrong_answer

from collections import deque

STEPS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


class Solution:
    def updateBoard(self, board: list[list[str]], click: list[int]) -> list[list[str]]:
        rows, cols = len(board), len(board[0])
        r, c = click
        if board[r][c] == "M":
            board[r][c] = "X"
            return board

        queue, seen = deque([(r, c)]), {(r, c)}
        while queue:
            r, c = queue.popleft()
            near = [(r + dr, c + dc) for dr, dc in STEPS if 0 <= r + dr < rows and 0 <= c + dc < cols]
            mines = [board[y][x] for y, x in near].count("M")
            board[r][c] = str(mines) if mines else "B"
            if mines == 0:
                for y, x in near:
                    if board[r][c] == "E" and (y, x) not in seen:  # the mistake: (r, c) is "B" by now
                        seen.add((y, x))
                        queue.append((y, x))
        return board
