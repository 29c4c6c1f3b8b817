class Solution:
    STEPS = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]

    def minClicks(self, board: list[list[str]]) -> int:
        self.board = board
        self.n_rows, self.n_cols = len(board), len(board[0])
        self.opened = set()
        safe = [(i, j) for i in range(self.n_rows) for j in range(self.n_cols)
                if board[i][j] == "E"]

        clicks = 0
        # 1) one click for each opening
        for cell in safe:
            if cell not in self.opened and self._is_zero(cell):
                self._open(cell)
                clicks += 1
        # 2) one click for each number that no opening reached
        leftover = len(safe) - len(self.opened)
        return clicks + leftover

    def _neighbors(self, cell):
        i, j = cell
        for di, dj in self.STEPS:
            ni, nj = i + di, j + dj
            if 0 <= ni < self.n_rows and 0 <= nj < self.n_cols:
                yield ni, nj

    def _is_zero(self, cell):
        for a, b in self._neighbors(cell):
            if self.board[a][b] == "M":
                return False
        return True

    def _open(self, origin):
        self.opened.add(origin)
        stack = [origin]
        while stack:
            current = stack.pop()
            for nxt in self._neighbors(current):
                if nxt in self.opened:
                    continue
                self.opened.add(nxt)
                if self._is_zero(nxt):
                    stack.append(nxt)
