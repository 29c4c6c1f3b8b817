"""The rules of the statement, as the oracle plays them."""

from itertools import product

from judge.kit import Cell


class Game:
    def __init__(self, rows: int, cols: int, mines: list[list[int]]) -> None:
        self.rows, self.cols = rows, cols
        self.mines = {(r, c) for r, c in mines}
        self.flags: set[Cell] = set()
        self.revealed: set[Cell] = set()
        self.hit: Cell | None = None

    def click(self, r: int, c: int) -> int:
        if self.state() != "playing" or (r, c) in self.flags:
            return 0
        if (r, c) in self.mines:
            self.hit = (r, c)
            return -1
        before, todo = len(self.revealed), [(r, c)]
        while todo:
            cell = todo.pop()
            if cell not in self.revealed and cell not in self.flags:
                self.revealed.add(cell)
                if self.mines.isdisjoint(block := self._block(*cell)):
                    todo += block
        return len(self.revealed) - before

    def flag(self, r: int, c: int) -> bool:
        if self.state() == "playing" and (r, c) not in self.revealed:
            self.flags ^= {(r, c)}
        return (r, c) in self.flags

    def state(self) -> str:
        if self.hit:
            return "lost"
        return "won" if len(self.revealed) == self.rows * self.cols - len(self.mines) else "playing"

    def view(self, top: int, left: int, height: int, width: int) -> list[str]:
        return ["".join(self._symbol((r, c)) for c in range(left, left + width)) for r in range(top, top + height)]

    def _symbol(self, cell: Cell) -> str:
        if cell in self.revealed:
            return ".12345678"[len(self.mines.intersection(self._block(*cell)))]
        if cell == self.hit:
            return "X"
        return "F" if cell in self.flags else "#"

    def _block(self, r: int, c: int) -> list[Cell]:
        """The cell and those around it."""
        return list(product(range(max(r - 1, 0), min(r + 2, self.rows)), range(max(c - 1, 0), min(c + 2, self.cols))))
