"""A click on a number is wasted if a cascade would have revealed it later. Look at the order of your
clicks: which kind of cell should come first?
"""

# verdict: wrong_answer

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
            if start not in revealed:  # the mistake: numbers are clicked as they come
                clicks += 1
                revealed.add(start)
                queue = deque([] if start in near_mine else [start])
                while queue:
                    r, c = queue.popleft()
                    for near in block(r, c):
                        if near not in revealed:
                            revealed.add(near)
                            if near not in near_mine:
                                queue.append(near)
        return clicks + len(safe) - len(revealed)
