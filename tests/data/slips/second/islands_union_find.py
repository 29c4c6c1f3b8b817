class DSU:
    def __init__(self, size):
        self.parent = list(range(size))
        self.weight = [1] * size

    def find(self, x):
        while self.parent[x] != x:
            self.parent[x] = self.parent[self.parent[x]]
            x = self.parent[x]
        return x

    def union(self, a, b):
        ra, rb = self.find(a), self.find(b)
        if ra == rb:
            return False
        if self.weight[ra] < self.weight[rb]:
            ra, rb = rb, ra
        self.parent[rb] = ra
        self.weight[ra] += self.weight[rb]
        return True


class Solution:
    def numIslands(self, grid: list[list[str]]) -> int:
        rows, cols = len(grid), len(grid[0])
        dsu = DSU(rows * cols)
        islands = 0
        for r in range(rows):
            for c in range(cols):
                if grid[r][c] == "0":
                    continue
                islands += 1
                here = r * cols + c
                if r > 0 and grid[r - 1][c] == "1":
                    if dsu.union(here, here - cols):
                        islands -= 1
                if c > 0 and grid[r][c - 1] == "1":
                    if dsu.union(here, here - 1):
                        islands -= 1
        return islands
