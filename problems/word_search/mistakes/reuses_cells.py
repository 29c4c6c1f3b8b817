"""A path may not use a cell twice. Mark each cell while it is on the path.
"""

# verdict: wrong_answer


class Solution:
    def exist(self, board: list[list[str]], word: str) -> bool:
        rows, cols = len(board), len(board[0])

        def search(r: int, c: int, index: int) -> bool:
            if not (0 <= r < rows and 0 <= c < cols) or board[r][c] != word[index]:
                return False
            if index == len(word) - 1:
                return True
            found = any(search(y, x, index + 1) for y, x in [(r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)])  # the mistake
            return found

        return any(search(r, c, 0) for r in range(rows) for c in range(cols))
