"""A cell that waits in the queue still looks new, so each neighbour adds it again, and each copy adds its
own neighbours. Look at when a cell gets marked: on entering the queue, or on leaving it?
"""

# verdict: time_limit

from collections import deque


class Solution:
    def minClicks(self, board: list[list[str]]) -> int:
        rows, cols = len(board), len(board[0])

        def block(r: int, c: int) -> list[tuple[int, int]]:
            return [(y, x) for y in (r - 1, r, r + 1) for x in (c - 1, c, c + 1) if 0 <= y < rows and 0 <= x < cols]

        cells = [(r, c) for r in range(rows) for c in range(cols)]
        safe = [(r, c) for r, c in cells if board[r][c] == "E"]
        near_mine = {near for r, c in cells if board[r][c] == "M" for near in block(r, c)}
        clicks, revealed = 0, set()
        for start in safe:
            if start not in near_mine and start not in revealed:
                clicks += 1
                queue = deque([start])
                while queue:
                    r, c = queue.popleft()
                    revealed.add((r, c))  # the mistake: too late
                    if (r, c) not in near_mine:
                        queue.extend(near for near in block(r, c) if near not in revealed)
        return clicks + len(safe) - len(revealed)
