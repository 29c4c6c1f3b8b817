from dataclasses import dataclass, field


@dataclass(eq=False)
class Cell:
    is_mine: bool
    count: int = 0
    revealed: bool = False
    neighbours: list = field(default_factory=list, repr=False)

    @property
    def is_blank(self) -> bool:
        return not self.is_mine and self.count == 0


@dataclass
class Minefield:
    cells: dict

    @classmethod
    def parse(cls, board: list[list[str]]) -> "Minefield":
        cells = {}
        for r, row in enumerate(board):
            for c, value in enumerate(row):
                cells[r, c] = Cell(is_mine=value == "M")
        for (r, c), cell in cells.items():
            for dr in (-1, 0, 1):
                for dc in (-1, 0, 1):
                    other = cells.get((r + dr, c + dc))
                    if other is not None and other is not cell:
                        cell.neighbours.append(other)
                        cell.count += other.is_mine
        return cls(cells)

    def click(self, start: Cell) -> None:
        start.revealed = True
        pending = [start]
        while pending:
            cell = pending.pop()
            if not cell.is_blank:
                continue
            for other in cell.neighbours:
                if not other.revealed:
                    other.revealed = True
                    pending.append(other)


class Solution:
    def minClicks(self, board: list[list[str]]) -> int:
        game = Minefield.parse(board)
        clicks = 0
        for cell in game.cells.values():
            if cell.is_blank and not cell.revealed:
                game.click(cell)
                clicks += 1
        for cell in game.cells.values():
            if not cell.is_mine and not cell.revealed:
                clicks += 1
        return clicks
