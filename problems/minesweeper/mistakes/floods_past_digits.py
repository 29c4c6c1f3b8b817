"""Digits are the rim of a cascade: they are revealed, but reveal nothing themselves. Look at the condition
under which you go on to the neighbours.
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
            for y, x in near:  # the mistake: this runs for digits too
                if board[y][x] == "E":
                    reveal(y, x)

        r, c = click
        if board[r][c] == "M":
            board[r][c] = "X"
        else:
            reveal(r, c)
        return board
