"""Climb from each ocean's shore. The cells that both climbs reach drain into both."""

from collections import deque


class Solution:
    def pacificAtlantic(self, heights: list[list[int]]) -> list[list[int]]:
        rows, cols = len(heights), len(heights[0])

        def climb(shore: list[tuple[int, int]]) -> set[tuple[int, int]]:
            queue, seen = deque(shore), set(shore)
            while queue:
                r, c = queue.popleft()
                for y, x in (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c):
                    if 0 <= y < rows and 0 <= x < cols and (y, x) not in seen and heights[y][x] >= heights[r][c]:
                        seen.add((y, x))
                        queue.append((y, x))
            return seen

        pacific = climb([(0, c) for c in range(cols)] + [(r, 0) for r in range(rows)])
        atlantic = climb([(rows - 1, c) for c in range(cols)] + [(r, cols - 1) for r in range(rows)])
        return [[r, c] for r, c in pacific & atlantic]
