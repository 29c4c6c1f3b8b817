"""A path does not step through corners. Look at the list of steps.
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
            board[r][c] = "#"
            found = any(search(y, x, index + 1) for y, x in [(r + dr, c + dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1)])  # the mistake
            board[r][c] = word[index]
            return found

        return any(search(r, c, 0) for r in range(rows) for c in range(cols))
