"""The fill may cross only pixels of the old colour, not all that lack the new one. Look at what you compare
a neighbour with.
"""

# verdict: wrong_answer


class Solution:
    def floodFill(self, image: list[list[int]], sr: int, sc: int, color: int) -> list[list[int]]:
        rows, cols, old = len(image), len(image[0]), image[sr][sc]

        def paint(r: int, c: int) -> None:
            image[r][c] = color
            for y, x in (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c):
                if 0 <= y < rows and 0 <= x < cols and image[y][x] != color:  # the mistake
                    paint(y, x)

        if old != color:
            paint(sr, sc)
        return image
