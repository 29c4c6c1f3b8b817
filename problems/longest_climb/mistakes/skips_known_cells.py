"""A cell that was seen before counts for nothing here, but a later climb can go on through it. Use the length that
you kept for it.
"""

# verdict: wrong_answer


class Solution:
    def longestIncreasingPath(self, matrix: list[list[int]]) -> int:
        rows, cols = len(matrix), len(matrix[0])
        known = [[0] * cols for _ in range(rows)]

        def climb(r: int, c: int) -> int:
            if known[r][c]:
                return 0  # the mistake
            best = 0
            for y, x in (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c):
                if 0 <= y < rows and 0 <= x < cols and matrix[y][x] > matrix[r][c]:
                    best = max(best, climb(y, x))
            known[r][c] = best + 1
            return known[r][c]

        return max(climb(r, c) for r in range(rows) for c in range(cols))
