"""Each cell starts a search of its own, and each search walks over the same cells. Turn it round: one search from all
the zeros at once reaches every cell from its nearest.
"""

# verdict: time_limit

from collections import deque


class Solution:
    def updateMatrix(self, mat: list[list[int]]) -> list[list[int]]:
        rows, cols = len(mat), len(mat[0])

        def search(row: int, col: int) -> int:
            queue, seen = deque([(row, col, 0)]), {(row, col)}
            while True:
                r, c, steps = queue.popleft()
                if mat[r][c] == 0:
                    return steps
                for y, x in (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c):
                    if 0 <= y < rows and 0 <= x < cols and (y, x) not in seen:
                        seen.add((y, x))
                        queue.append((y, x, steps + 1))

        return [[search(r, c) for c in range(cols)] for r in range(rows)]  # the mistake
