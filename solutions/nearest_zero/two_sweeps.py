"""No queue: one sweep brings distances from above and from the left, and one from below and from the right."""


class Solution:
    def updateMatrix(self, mat: list[list[int]]) -> list[list[int]]:
        rows, cols = len(mat), len(mat[0])
        far = rows + cols
        distance = [[0 if value == 0 else far for value in row] for row in mat]
        for r in range(rows):
            for c in range(cols):
                above = distance[r - 1][c] if r > 0 else far
                left = distance[r][c - 1] if c > 0 else far
                distance[r][c] = min(distance[r][c], above + 1, left + 1)
        for r in reversed(range(rows)):
            for c in reversed(range(cols)):
                below = distance[r + 1][c] if r < rows - 1 else far
                right = distance[r][c + 1] if c < cols - 1 else far
                distance[r][c] = min(distance[r][c], below + 1, right + 1)
        return distance
