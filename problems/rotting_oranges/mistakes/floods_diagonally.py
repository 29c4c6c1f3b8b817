"""Rot does not pass through corners. Look at the list of steps.
"""

# verdict: wrong_answer


class Solution:
    def orangesRotting(self, grid: list[list[int]]) -> int:
        rows, cols = len(grid), len(grid[0])
        level = [(r, c) for r in range(rows) for c in range(cols) if grid[r][c] == 2]
        fresh = sum(row.count(1) for row in grid)

        minutes = 0
        while level and fresh:
            next_level = []
            for r, c in level:
                for y, x in [(r + dr, c + dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1)]:  # the mistake
                    if 0 <= y < rows and 0 <= x < cols and grid[y][x] == 1:
                        grid[y][x] = 2
                        fresh -= 1
                        next_level.append((y, x))
            level = next_level
            minutes += 1
        return -1 if fresh else minutes
