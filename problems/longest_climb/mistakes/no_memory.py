"""The climb from a cell is worked out again for every walk that reaches it. It is always the same, so keep it in a
table.
"""

# verdict: time_limit


class Solution:
    def longestIncreasingPath(self, matrix: list[list[int]]) -> int:
        rows, cols = len(matrix), len(matrix[0])

        def climb(r: int, c: int) -> int:
            best = 0
            for y, x in (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c):
                if 0 <= y < rows and 0 <= x < cols and matrix[y][x] > matrix[r][c]:
                    best = max(best, climb(y, x))
            return best + 1  # the mistake

        return max(climb(r, c) for r in range(rows) for c in range(cols))
