"""Assignment 4: Minesweeper, modelled with classes."""
from dataclasses import dataclass


@dataclass
class Tile:
    row: int
    col: int
    symbol: str

    def is_mine(self):
        return self.symbol == "M"

    def is_hidden(self):
        return self.symbol == "E"


class Game:
    """A board of tiles that can be clicked."""

    def __init__(self, rows):
        self.height = len(rows)
        self.width = len(rows[0])
        self.tiles = [
            [Tile(r, c, symbol) for c, symbol in enumerate(row)]
            for r, row in enumerate(rows)
        ]

    def contains(self, row, col):
        return 0 <= row < self.height and 0 <= col < self.width

    def around(self, tile):
        """Return the tiles that touch this one."""
        found = []
        for row in range(tile.row - 1, tile.row + 2):
            for col in range(tile.col - 1, tile.col + 2):
                if row == tile.row and col == tile.col:
                    continue
                if self.contains(row, col):
                    found.append(self.tiles[row][col])
        return found

    def danger(self, tile):
        return len([other for other in self.around(tile) if other.is_mine()])

    def click(self, row, col):
        first = self.tiles[row][col]
        if first.is_mine():
            first.symbol = "X"
            return
        pending = [first]
        while pending:
            tile = pending.pop()
            if not tile.is_hidden():
                continue
            mines = self.danger(tile)
            if mines == 0:
                tile.symbol = "B"
                pending.extend(self.around(tile))
            else:
                tile.symbol = str(mines)

    def render(self):
        return [[tile.symbol for tile in line] for line in self.tiles]


class Solution:
    def updateBoard(self, board, click):
        game = Game(board)
        game.click(click[0], click[1])
        return game.render()
