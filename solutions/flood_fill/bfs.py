"""Breadth first. The paint is the mark, and goes on as a pixel enters the queue."""

from collections import deque


class Solution:
    def floodFill(self, image: list[list[int]], sr: int, sc: int, color: int) -> list[list[int]]:
        rows, cols, old = len(image), len(image[0]), image[sr][sc]
        if old == color:  # the paint would mark nothing
            return image
        image[sr][sc] = color
        queue = deque([(sr, sc)])
        while queue:
            r, c = queue.popleft()
            for y, x in (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c):
                if 0 <= y < rows and 0 <= x < cols and image[y][x] == old:
                    image[y][x] = color
                    queue.append((y, x))
        return image
