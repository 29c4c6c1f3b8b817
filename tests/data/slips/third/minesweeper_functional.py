from itertools import product


def cells_with(symbol, board):
    return {(i, j) for i, row in enumerate(board) for j, ch in enumerate(row) if ch == symbol}


def ring(p):
    return {(p[0] + a, p[1] + b) for a, b in product((-1, 0, 1), repeat=2)} - {p}


def closure(seed, step):
    reached, frontier = set(), {seed}
    while frontier:
        reached |= frontier
        frontier = {q for p in frontier for q in step(p)} - reached
    return reached


class Solution:
    def updateBoard(self, board, click):
        start = tuple(click)
        mines = cells_with("M", board)
        hidden = cells_with("E", board)
        hint = lambda p: len(ring(p) & mines)
        spread = lambda p: set() if hint(p) else ring(p) & hidden

        if start in mines:
            changes = {start: "X"}
        else:
            changes = {p: str(hint(p) or "B") for p in closure(start, spread)}

        return [
            [changes.get((i, j), ch) for j, ch in enumerate(row)]
            for i, row in enumerate(board)
        ]
