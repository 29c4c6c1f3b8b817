"""The search starts from the first zero alone. Each cell wants its nearest, so all the zeros belong in the queue at
the start.
"""

# verdict: wrong_answer

from collections import deque

UNKNOWN = -1


class Solution:
    def updateMatrix(self, mat: list[list[int]]) -> list[list[int]]:
        rows, cols = len(mat), len(mat[0])
        distance = [[0 if value == 0 else UNKNOWN for value in row] for row in mat]
        queue = deque([(r, c) for r in range(rows) for c in range(cols) if mat[r][c] == 0][:1])  # the mistake
        while queue:
            r, c = queue.popleft()
            for y, x in (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c):
                if 0 <= y < rows and 0 <= x < cols and distance[y][x] == UNKNOWN:
                    distance[y][x] = distance[r][c] + 1
                    queue.append((y, x))
        return distance
