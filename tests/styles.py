"""Right solutions in styles unlike the references. Tests plant bugs in them."""

GUARDED = """\
class Solution:
    DX = [0, 1, 0, -1, 1, 1, -1, -1]
    DY = [1, 0, -1, 0, 1, -1, 1, -1]

    def updateBoard(self, grid, click):
        self.m, self.n = len(grid), len(grid[0])
        x, y = click[0], click[1]
        if grid[x][y] == 'M':
            grid[x][y] = 'X'
            return grid
        self.dfs(grid, x, y)
        return grid

    def count(self, grid, x, y):
        total = 0
        for k in range(8):
            i, j = x + self.DX[k], y + self.DY[k]
            if 0 <= i < self.m and 0 <= j < self.n and grid[i][j] == 'M':
                total += 1
        return total

    def dfs(self, grid, x, y):
        if x < 0 or y < 0 or x >= self.m or y >= self.n:
            return
        if grid[x][y] != 'E':
            return
        total = self.count(grid, x, y)
        if total > 0:
            grid[x][y] = str(total)
            return
        grid[x][y] = 'B'
        for d in range(8):
            self.dfs(grid, x + self.DX[d], y + self.DY[d])
"""

LEVELS = """\
def update_board(board, click):
    h, w = len(board), len(board[0])
    out = deepcopy(board)
    start = tuple(click)
    if out[start[0]][start[1]] == "M":
        out[start[0]][start[1]] = "X"
        return out
    level, queued = [start], {start}
    while level:
        following = []
        for i, j in level:
            block = [(a, b) for a in (i - 1, i, i + 1) for b in (j - 1, j, j + 1) if (a, b) != (i, j)]
            block = [(a, b) for a, b in block if a in range(h) and b in range(w)]
            n = sum(1 for a, b in block if board[a][b] == "M")
            out[i][j] = "B12345678"[n]
            if not n:
                for a, b in block:
                    if (a, b) not in queued:
                        queued.add((a, b))
                        following.append((a, b))
        level = following
    return out
"""

FORGIVING = """\
class Solution:
    def updateBoard(self, board, click):
        def at(r, c):
            if r < 0 or c < 0:
                return None
            try:
                return board[r][c]
            except IndexError:
                return None

        row, col = click
        if at(row, col) == "M":
            board[row][col] = "X"
            return board
        ring = [p for p in product([-1, 0, 1], repeat=2) if p != (0, 0)]
        q = collections.deque([(row, col)])
        while q:
            r, c = q.popleft()
            if at(r, c) != "E":
                continue
            bombs = len([1 for a, b in ring if at(r + a, c + b) == "M"])
            board[r][c] = str(bombs) if bombs else "B"
            if bombs == 0:
                q.extend((r + a, c + b) for a, b in ring if at(r + a, c + b) == "E")
        return board
"""

COMPLEX = """\
class Solution:
    def updateBoard(self, board, click):
        cells = {complex(r, c): v for r, row in enumerate(board) for c, v in enumerate(row)}
        mines = {z for z, v in cells.items() if v == "M"}
        todo = {complex(*click)}
        if todo & mines:
            cells[todo.pop()] = "X"
        while todo:
            z = todo.pop()
            near = {z + d for d in (1, -1, 1j, -1j, 1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j)} & cells.keys()
            cells[z] = str(len(near & mines) or "B")
            if cells[z] == "B":
                todo |= {w for w in near - mines if cells[w] == "E"}
        return [[cells[complex(r, c)] for c in range(len(row))] for r, row in enumerate(board)]
"""

UNION_FIND = """\
class Solution:
    def updateBoard(self, board, click):
        m, n = len(board), len(board[0])
        if board[click[0]][click[1]] == "M":
            board[click[0]][click[1]] = "X"
            return board
        def around(i):
            r, c = divmod(i, n)
            for y in range(max(0, r - 1), min(m, r + 2)):
                yield from range(y * n + max(0, c - 1), y * n + min(n, c + 2))
        flat = [value for row in board for value in row]
        count = [sum(flat[j] == "M" for j in around(i)) for i in range(m * n)]
        parent, rank = list(range(m * n)), [0] * (m * n)
        def find(i):
            while parent[i] != i:
                parent[i] = parent[parent[i]]
                i = parent[i]
            return i
        for i in sorted(range(m * n), key=lambda i: count[i]):
            for j in around(i):
                if not count[i] and not count[j]:
                    a, b = sorted((find(i), find(j)), key=rank.__getitem__)
                    if a != b:
                        parent[a] = b
                        rank[b] += rank[a] == rank[b]
        start = click[0] * n + click[1]
        region = [i for i in range(m * n) if find(i) == find(start) and not count[i]]
        for j in {start}.union(*map(around, region)):
            board[j // n][j % n] = str(count[j] or "B")
        return board
"""

SWEEPS = """\
class Solution:
    def updateBoard(self, board, click):
        m, n = len(board), len(board[0])
        def near(r, c):
            return [board[y][x] for y in range(max(0, r - 1), min(m, r + 2))
                    for x in range(max(0, c - 1), min(n, c + 2))]
        r, c = click
        board[r][c] = "X" if board[r][c] == "M" else str(near(r, c).count("M") or "B")
        changed = True
        while changed:
            changed = False
            for r in range(m):
                for c in range(n):
                    if board[r][c] == "E" and "B" in near(r, c):
                        board[r][c] = str(near(r, c).count("M") or "B")
                        changed = True
        return board
"""
