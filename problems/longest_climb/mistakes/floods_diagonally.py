"""A climb does not step through corners. Look at the list of steps.
"""

# verdict: wrong_answer


class Solution:
    def longestIncreasingPath(self, matrix: list[list[int]]) -> int:
        rows, cols = len(matrix), len(matrix[0])
        known = [[0] * cols for _ in range(rows)]

        def climb(r: int, c: int) -> int:
            if known[r][c]:
                return known[r][c]
            best = 0
            for y, x in [(r + dr, c + dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1)]:  # the mistake
                if 0 <= y < rows and 0 <= x < cols and matrix[y][x] > matrix[r][c]:
                    best = max(best, climb(y, x))
            known[r][c] = best + 1
            return known[r][c]

        return max(climb(r, c) for r in range(rows) for c in range(cols))
