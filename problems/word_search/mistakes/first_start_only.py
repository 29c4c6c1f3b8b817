"""The answer for the first cell that has the first letter is taken for the whole board. If that start fails, try the
others.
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
            found = any(search(y, x, index + 1) for y, x in [(r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)])
            board[r][c] = word[index]
            return found

        for r in range(rows):
            for c in range(cols):
                if board[r][c] == word[0]:
                    return search(r, c, 0)  # the mistake
        return False
