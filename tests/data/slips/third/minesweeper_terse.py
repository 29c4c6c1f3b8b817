class Solution:
    def updateBoard(self, A, click):
        todo = [click]
        while todo:
            y, x = todo.pop()
            if A[y][x] == 'M':
                A[y][x] = 'X'
            elif A[y][x] == 'E':
                adj = [(v, u) for v in range(max(y-1, 0), min(y+2, len(A)))
                              for u in range(max(x-1, 0), min(x+2, len(A[0])))]
                k = sum(A[v][u] == 'M' for v, u in adj)
                A[y][x] = 'B12345678'[k]
                if not k: todo += adj
        return A
