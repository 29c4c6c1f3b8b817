"""A depth-first search finds a way, but not the shortest: it follows one direction as far as it goes. Visit the cells
in order of distance, with a queue.
"""

# verdict: wrong_answer

from collections import deque

STEPS = [(1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1)]


class Solution:
    def shortestPathBinaryMatrix(self, grid: list[list[int]]) -> int:
        side = len(grid)
        if grid[0][0] == 1:
            return -1

        queue, seen = deque([(0, 0, 1)]), {(0, 0)}
        while queue:
            r, c, length = queue.pop()  # the mistake
            if r == c == side - 1:
                return length
            for dr, dc in STEPS:
                y, x = r + dr, c + dc
                if 0 <= y < side and 0 <= x < side and grid[y][x] == 0 and (y, x) not in seen:
                    seen.add((y, x))
                    queue.append((y, x, length + 1))
        return -1
