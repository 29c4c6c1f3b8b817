"""A cell that waits in the queue still looks new, so each neighbour adds it again, and each copy adds its
own neighbours. Look at when a cell gets marked: on entering the queue, or on leaving it?
"""

# verdict: time_limit

from collections import deque


class Solution:
    def floodFill(self, image: list[list[int]], sr: int, sc: int, color: int) -> list[list[int]]:
        rows, cols, old = len(image), len(image[0]), image[sr][sc]
        if old == color:
            return image
        queue = deque([(sr, sc)])
        while queue:
            r, c = queue.popleft()
            image[r][c] = color  # the mistake: too late
            for y, x in (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c):
                if 0 <= y < rows and 0 <= x < cols and image[y][x] == old:
                    queue.append((y, x))
        return image
