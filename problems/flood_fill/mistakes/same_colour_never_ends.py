"""The paint is your only mark of a visit, and it marks nothing when the new colour is the old one. Look at
what should happen in that case before any search starts.
"""

# verdict: runtime_error


class Solution:
    def floodFill(self, image: list[list[int]], sr: int, sc: int, color: int) -> list[list[int]]:
        rows, cols, old = len(image), len(image[0]), image[sr][sc]

        def paint(r: int, c: int) -> None:
            image[r][c] = color
            for y, x in (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c):
                if 0 <= y < rows and 0 <= x < cols and image[y][x] == old:
                    paint(y, x)

        paint(sr, sc)  # the mistake: also when color equals old
        return image
