AROUND = {1, -1, 1j, -1j, 1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j}


class Solution:
    def updateBoard(self, board, click):
        cells = {
            r + c * 1j: ch
            for r, line in enumerate(board)
            for c, ch in enumerate(line)
        }
        mines = {z for z, ch in cells.items() if ch == "M"}
        hidden = {z for z, ch in cells.items() if ch == "E"}
        start = complex(*click)

        if start in mines:
            cells[start] = "X"
        else:
            todo = {start}
            while todo:
                z = todo.pop()
                hidden.discard(z)
                ring = {z + d for d in AROUND}
                near = len(ring & mines)
                cells[z] = str(near or "B")
                if not near:
                    todo |= ring & hidden

        return [
            [cells[complex(r, c)] for c in range(len(board[0]))]
            for r in range(len(board))
        ]
