"""Cells that touch only at a corner are not joined here. Look at the list of steps that your search takes.
"""

# verdict: wrong_answer


class Solution:
    def floodFill(self, image: list[list[int]], sr: int, sc: int, color: int) -> list[list[int]]:
        rows, cols, old = len(image), len(image[0]), image[sr][sc]

        def paint(r: int, c: int) -> None:
            image[r][c] = color
            for y, x in [(r + dr, c + dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1)]:  # the mistake
                if 0 <= y < rows and 0 <= x < cols and image[y][x] == old:
                    paint(y, x)

        if old != color:
            paint(sr, sc)
        return image
