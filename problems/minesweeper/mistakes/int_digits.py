"""Every cell is a string of one character, and 1 is not equal to "1". Look at the line that writes a count
into the board.
"""

# verdict: wrong_answer

STEPS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


class Solution:
    def updateBoard(self, board: list[list[str]], click: list[int]) -> list[list[str]]:
        rows, cols = len(board), len(board[0])

        def reveal(r: int, c: int) -> None:
            near = [(r + dr, c + dc) for dr, dc in STEPS if 0 <= r + dr < rows and 0 <= c + dc < cols]
            mines = [board[y][x] for y, x in near].count("M")
            board[r][c] = mines if mines else "B"  # the mistake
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
