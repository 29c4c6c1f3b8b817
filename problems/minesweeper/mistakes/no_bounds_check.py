"""Cells on an edge have fewer than eight neighbours. Each row and column needs checking before it is used,
and the last valid index is one less than the length.
"""

# verdict: runtime_error

STEPS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


class Solution:
    def updateBoard(self, board: list[list[str]], click: list[int]) -> list[list[str]]:
        def reveal(r: int, c: int) -> None:
            near = [(r + dr, c + dc) for dr, dc in STEPS]  # the mistake
            mines = [board[y][x] for y, x in near].count("M")
            board[r][c] = str(mines) if mines else "B"
            if mines == 0:
                for y, x in near:
                    if board[y][x] == "E":
                        reveal(y, x)

        r, c = click
        if board[r][c] == "M":
            board[r][c] = "X"
        else:
            reveal(r, c)
        return board
