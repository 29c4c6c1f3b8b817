"""Each mine adds one to the cells around it, which is less work where mines are few."""


class Solution:
    def countMines(self, board: list[list[str]]) -> list[list[str]]:
        rows, cols = len(board), len(board[0])
        counts = [[0] * cols for _ in range(rows)]
        for r in range(rows):
            for c in range(cols):
                if board[r][c] == "M":
                    for y in range(max(r - 1, 0), min(r + 2, rows)):
                        for x in range(max(c - 1, 0), min(c + 2, cols)):
                            counts[y][x] += 1
        return [["M" if board[r][c] == "M" else str(counts[r][c]) for c in range(cols)] for r in range(rows)]
