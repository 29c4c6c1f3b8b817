from typing import List


class Solution:
    DIRECTIONS = [
        (-1, -1), (-1, 0), (-1, 1),
        (0, -1), (0, 1),
        (1, -1), (1, 0), (1, 1),
    ]

    def updateBoard(self, board: List[List[str]], click: List[int]) -> List[List[str]]:
        self.board = board
        self.height = len(board)
        self.width = len(board[0])
        row, col = click
        if self.is_mine(row, col):
            self.board[row][col] = "X"
        else:
            self.reveal(row, col)
        return self.board

    def in_bounds(self, row: int, col: int) -> bool:
        return 0 <= row < self.height and 0 <= col < self.width

    def is_mine(self, row: int, col: int) -> bool:
        return self.in_bounds(row, col) and self.board[row][col] == "M"

    def count_adjacent(self, row: int, col: int) -> int:
        total = 0
        for dr, dc in self.DIRECTIONS:
            if self.is_mine(row + dr, col + dc):
                total += 1
        return total

    def reveal(self, row: int, col: int) -> None:
        if not self.in_bounds(row, col) or self.board[row][col] != "E":
            return
        mines = self.count_adjacent(row, col)
        if mines:
            self.board[row][col] = str(mines)
            return
        self.board[row][col] = "B"
        for dr, dc in self.DIRECTIONS:
            self.reveal(row + dr, col + dc)
