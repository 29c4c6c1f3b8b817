"""Take away all the peaks, again and again. The number of rounds is the longest climb, and no call goes deep."""


class Solution:
    def longestIncreasingPath(self, matrix: list[list[int]]) -> int:
        rows, cols = len(matrix), len(matrix[0])

        def lower(r: int, c: int) -> list[tuple[int, int]]:
            near = (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)
            return [(y, x) for y, x in near if 0 <= y < rows and 0 <= x < cols and matrix[y][x] < matrix[r][c]]

        higher = [[0] * cols for _ in range(rows)]  # how many higher neighbours each cell still has
        for r in range(rows):
            for c in range(cols):
                for y, x in lower(r, c):
                    higher[y][x] += 1

        peaks = [(r, c) for r in range(rows) for c in range(cols) if higher[r][c] == 0]
        rounds = 0
        while peaks:
            next_peaks = []
            for r, c in peaks:
                for y, x in lower(r, c):
                    higher[y][x] -= 1
                    if higher[y][x] == 0:
                        next_peaks.append((y, x))
            peaks = next_peaks
            rounds += 1
        return rounds
