# Write your solution here, then run: judge run solutions/mine.py
# `judge show` prints the statement, and `judge hint` gives a nudge.


class Solution:
    def updateBoard(self, board: list[list[str]], click: list[int]) -> list[list[str]]:
        pass
