"""In Python, index -1 is no error: it means the last item. Look at what your bounds check does with a row
or a column below 0.
"""

# verdict: wrong_answer

STEPS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


class Solution:
    def updateBoard(self, board: list[list[str]], click: list[int]) -> list[list[str]]:
        rows, cols = len(board), len(board[0])

        def reveal(r: int, c: int) -> None:
            near = [(r + dr, c + dc) for dr, dc in STEPS if 0 <= r + dr < rows and 0 <= c + dc < cols]
            seen = [board[r + dr][c + dc] for dr, dc in STEPS if r + dr < rows and c + dc < cols]
            mines = seen.count("M")  # the mistake is in the line above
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
