"""A cell that waits in the queue still looks new, so each neighbour adds it again, and each copy adds its
own neighbours. Look at when a cell gets marked: on entering the queue, or on leaving it?
"""

# verdict: time_limit

from collections import deque


class Solution:
    def numIslands(self, grid: list[list[str]]) -> int:
        rows, cols = len(grid), len(grid[0])

        def sink(row: int, col: int) -> None:
            queue = deque([(row, col)])
            while queue:
                r, c = queue.popleft()
                grid[r][c] = "0"  # the mistake: too late
                for y, x in (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c):
                    if 0 <= y < rows and 0 <= x < cols and grid[y][x] == "1":
                        queue.append((y, x))

        islands = 0
        for row in range(rows):
            for col in range(cols):
                if grid[row][col] == "1":
                    islands += 1
                    sink(row, col)
        return islands
