from itertools import product


def halo(cell):
    r, c = cell
    return {(r + a, c + b) for a, b in product(range(-1, 2), repeat=2)} - {cell}


def cells_with(symbol, board):
    return {(r, c) for r, row in enumerate(board) for c, v in enumerate(row) if v == symbol}


def closure(start, step):
    reached, frontier = {start}, {start}
    while frontier:
        frontier = {b for a in frontier for b in step(a)} - reached
        reached |= frontier
    return reached


class Solution:
    def updateBoard(self, board, click):
        start = tuple(click)
        mines, hidden = cells_with('M', board), cells_with('E', board)
        score = lambda p: len(halo(p) & mines)
        spread = lambda p: set() if score(p) else halo(p) & hidden
        if start in mines:
            changes = {start: 'X'}
        else:
            changes = {p: str(score(p) or 'B') for p in closure(start, spread)}
        return [[changes.get((i, j), old) for j, old in enumerate(line)]
                for i, line in enumerate(board)]
