# Write your solution here, then run: judge run solutions/mine.py
# The rules are in problems/minesweeper/statement.md.


class Solution:
    def updateBoard(self, board: list[list[str]], click: list[int]) -> list[list[str]]:
        pass
