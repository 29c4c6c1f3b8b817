"""Unlike a paint bucket, a blank cell reveals all eight of its neighbours. Compare the steps that you
spread along with those that you count along.
"""

# verdict: wrong_answer

STEPS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


class Solution:
    def updateBoard(self, board: list[list[str]], click: list[int]) -> list[list[str]]:
        rows, cols = len(board), len(board[0])

        def reveal(r: int, c: int) -> None:
            near = [(r + dr, c + dc) for dr, dc in STEPS if 0 <= r + dr < rows and 0 <= c + dc < cols]
            mines = [board[y][x] for y, x in near].count("M")
            board[r][c] = str(mines) if mines else "B"
            if mines == 0:
                for y, x in near:
                    if board[y][x] == "E" and (y == r or x == c):  # the mistake
                        reveal(y, x)

        r, c = click
        if board[r][c] == "M":
            board[r][c] = "X"
        else:
            reveal(r, c)
        return board
