DX = [-1, -1, -1, 0, 0, 1, 1, 1]
DY = [-1, 0, 1, -1, 1, -1, 0, 1]


class Solution:
    def minClicks(self, board):
        n = len(board)
        m = len(board[0])
        cnt = [[0 for _ in range(m)] for _ in range(n)]
        used = [[False for _ in range(m)] for _ in range(n)]

        def ok(x, y):
            return x >= 0 and x < n and y >= 0 and y < m

        for i in range(n):
            for j in range(m):
                if board[i][j] == 'M':
                    used[i][j] = True
                    for k in range(8):
                        if ok(i + DX[k], j + DY[k]):
                            cnt[i + DX[k]][j + DY[k]] += 1

        ans = 0
        for i in range(n):
            for j in range(m):
                if cnt[i][j] == 0 and not used[i][j]:
                    ans += 1
                    used[i][j] = True
                    que = [(i, j)]
                    head = 0
                    while head < len(que):
                        x, y = que[head]
                        head += 1
                        for k in range(8):
                            nx = x + DX[k]
                            ny = y + DY[k]
                            if ok(nx, ny) and not used[nx][ny]:
                                used[nx][ny] = True
                                if cnt[nx][ny] == 0:
                                    que.append((nx, ny))

        # every number that no opening reached costs one click
        for row in used:
            ans += row.count(False)
        return ans
