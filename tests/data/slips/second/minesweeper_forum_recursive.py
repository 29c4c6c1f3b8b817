class Solution:
    def updateBoard(self, A, click):
        x, y = click
        if A[x][y] == 'M':
            A[x][y] = 'X'
        elif A[x][y] == 'E':
            adj = [(x+i, y+j) for i in (-1, 0, 1) for j in (-1, 0, 1)
                   if (i or j) and 0 <= x+i < len(A) and 0 <= y+j < len(A[0])]
            k = sum(A[p][q] == 'M' for p, q in adj)
            A[x][y] = str(k) if k else 'B'
            if not k:
                for p, q in adj:
                    self.updateBoard(A, [p, q])
        return A
