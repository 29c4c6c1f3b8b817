class DSU:
    def __init__(self, size):
        self.parent = list(range(size))

    def find(self, x):
        while self.parent[x] != x:
            self.parent[x] = self.parent[self.parent[x]]
            x = self.parent[x]
        return x

    def union(self, a, b):
        ra, rb = self.find(a), self.find(b)
        if ra == rb:
            return False
        self.parent[ra] = rb
        return True


class Solution:
    def numIslands(self, grid: list[list[str]]) -> int:
        m, n = len(grid), len(grid[0])
        dsu = DSU(m * n)
        islands = 0
        for i in range(m):
            for j in range(n):
                if grid[i][j] == "0":
                    continue
                islands += 1
                idx = i * n + j
                if i > 0 and grid[i - 1][j] == "1":
                    if dsu.union(idx, idx - n):
                        islands -= 1
                if j > 0 and grid[i][j - 1] == "1":
                    if dsu.union(idx, idx - 1):
                        islands -= 1
        return islands
