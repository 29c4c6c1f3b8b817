"""Follow one path as far as it goes, and give each cell back on the way out."""

from collections import Counter


class Solution:
    def exist(self, board: list[list[str]], word: str) -> bool:
        rows, cols = len(board), len(board[0])
        if Counter(word) - Counter(letter for row in board for letter in row):
            return False  # a letter is lacking, so no path need be tried

        def search(r: int, c: int, index: int) -> bool:
            if not (0 <= r < rows and 0 <= c < cols) or board[r][c] != word[index]:
                return False
            if index == len(word) - 1:
                return True
            board[r][c] = "#"
            found = any(search(y, x, index + 1) for y, x in [(r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)])
            board[r][c] = word[index]
            return found

        return any(search(r, c, 0) for r in range(rows) for c in range(cols))
