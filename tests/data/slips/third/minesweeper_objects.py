"""Assignment 4: Minesweeper, modelled with classes."""
from dataclasses import dataclass

MINE = "M"
HIDDEN = "E"
BLANK = "B"
EXPLODED = "X"


@dataclass(frozen=True)
class Position:
    row: int
    col: int

    def shifted(self, d_row, d_col):
        return Position(self.row + d_row, self.col + d_col)


class Minefield:
    def __init__(self, cells):
        self.cells = cells
        self.height = len(cells)
        self.width = len(cells[0])

    def get(self, pos):
        return self.cells[pos.row][pos.col]

    def put(self, pos, symbol):
        self.cells[pos.row][pos.col] = symbol

    def contains(self, pos):
        return 0 <= pos.row < self.height and 0 <= pos.col < self.width

    def neighbours(self, pos):
        for d_row in (-1, 0, 1):
            for d_col in (-1, 0, 1):
                if d_row == 0 and d_col == 0:
                    continue
                other = pos.shifted(d_row, d_col)
                if self.contains(other):
                    yield other

    def danger(self, pos):
        return len([p for p in self.neighbours(pos) if self.get(p) == MINE])

    def uncover(self, pos):
        """Uncover one cell. Return True if the opening goes on from it."""
        number = self.danger(pos)
        if number > 0:
            self.put(pos, str(number))
            return False
        self.put(pos, BLANK)
        return True

    def play(self, start):
        if self.get(start) == MINE:
            self.put(start, EXPLODED)
            return
        blanks = [start] if self.uncover(start) else []
        while len(blanks) > 0:
            current = blanks.pop()
            for neighbour in self.neighbours(current):
                if self.get(neighbour) == HIDDEN and self.uncover(neighbour):
                    blanks.append(neighbour)


class Solution:
    def updateBoard(self, board, click):
        field = Minefield(board)
        field.play(Position(click[0], click[1]))
        return field.cells
