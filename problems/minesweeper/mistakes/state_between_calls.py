"""Something outlives the call: a class attribute or static field, a global, a cache or a mutable default argument. Each
case gets a new Solution(), but all share one loaded file. Look for what is created only once.
"""

# verdict: wrong_answer

from collections import deque

STEPS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


class Solution:
    seen = set()  # the mistake: one set for all instances

    def updateBoard(self, board: list[list[str]], click: list[int]) -> list[list[str]]:
        rows, cols = len(board), len(board[0])
        r, c = click
        if board[r][c] == "M":
            board[r][c] = "X"
            return board

        queue, seen = deque([(r, c)]), self.seen
        while queue:
            r, c = queue.popleft()
            near = [(r + dr, c + dc) for dr, dc in STEPS if 0 <= r + dr < rows and 0 <= c + dc < cols]
            mines = [board[y][x] for y, x in near].count("M")
            board[r][c] = str(mines) if mines else "B"
            if mines == 0:
                for y, x in near:
                    if board[y][x] == "E" and (y, x) not in seen:
                        seen.add((y, x))
                        queue.append((y, x))
        return board
