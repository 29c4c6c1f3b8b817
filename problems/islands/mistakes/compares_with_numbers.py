"""The cells are strings, and "1" is never equal to 1. Look at how you test for land.
"""

# verdict: wrong_answer

from collections import deque


class Solution:
    def numIslands(self, grid: list[list[str]]) -> int:
        rows, cols = len(grid), len(grid[0])

        def sink(row: int, col: int) -> None:
            grid[row][col] = "0"
            queue = deque([(row, col)])
            while queue:
                r, c = queue.popleft()
                for y, x in (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c):
                    if 0 <= y < rows and 0 <= x < cols and grid[y][x] == "1":
                        grid[y][x] = "0"
                        queue.append((y, x))

        islands = 0
        for row in range(rows):
            for col in range(cols):
                if grid[row][col] == 1:  # the mistake
                    islands += 1
                    sink(row, col)
        return islands
