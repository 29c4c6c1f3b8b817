class Solution:
    def floodFill(self, image, sr, sc, color):
        def pixel(y, x):
            # negative indexes would wrap round, the rest just raise
            if y < 0 or x < 0:
                return None
            try:
                return image[y][x]
            except IndexError:
                return None

        original = image[sr][sc]
        if original == color:
            return image

        stack = [(sr, sc)]
        while True:
            try:
                y, x = stack.pop()
            except IndexError:
                break
            if pixel(y, x) != original:
                continue
            image[y][x] = color
            for dy, dx in ((0, 1), (1, 0), (0, -1), (-1, 0)):
                stack.append((y + dy, x + dx))
        return image
