"""One search starts from all the zeros at once, so it reaches each cell from the nearest."""

from collections import deque

UNKNOWN = -1


class Solution:
    def updateMatrix(self, mat: list[list[int]]) -> list[list[int]]:
        rows, cols = len(mat), len(mat[0])
        distance = [[0 if value == 0 else UNKNOWN for value in row] for row in mat]
        queue = deque((r, c) for r in range(rows) for c in range(cols) if mat[r][c] == 0)
        while queue:
            r, c = queue.popleft()
            for y, x in (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c):
                if 0 <= y < rows and 0 <= x < cols and distance[y][x] == UNKNOWN:
                    distance[y][x] = distance[r][c] + 1
                    queue.append((y, x))
        return distance
