class Solution:
    def floodFill(self, image, sr, sc, color):
        R, C = len(image), len(image[0])
        original = image[sr][sc]
        if original == color:
            return image

        def paint(r, c):
            if image[r][c] == original:
                image[r][c] = color
                if r >= 1:
                    paint(r - 1, c)
                if r + 1 < R:
                    paint(r + 1, c)
                if c >= 1:
                    paint(r, c - 1)
                if c + 1 < C:
                    paint(r, c + 1)

        paint(sr, sc)
        return image
