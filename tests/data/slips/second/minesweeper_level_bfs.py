from collections import deque
from typing import List


class Solution:
    # BFS, level by level. Time O(mn), space O(mn)
    def updateBoard(self, board: List[List[str]], click: List[int]) -> List[List[str]]:
        m, n = len(board), len(board[0])
        dx = [-1, -1, -1, 0, 0, 1, 1, 1]
        dy = [-1, 0, 1, -1, 1, -1, 0, 1]

        sx, sy = click[0], click[1]
        if board[sx][sy] == "M":
            board[sx][sy] = "X"
            return board

        visited = [[False] * n for _ in range(m)]
        visited[sx][sy] = True
        q = deque([(sx, sy)])

        while q:
            for _ in range(len(q)):
                x, y = q.popleft()
                cnt = 0
                for k in range(8):
                    tx, ty = x + dx[k], y + dy[k]
                    if 0 <= tx < m and 0 <= ty < n and board[tx][ty] == "M":
                        cnt += 1
                if cnt > 0:
                    board[x][y] = str(cnt)
                    continue
                board[x][y] = "B"
                for d in range(8):
                    nx, ny = x + dx[d], y + dy[d]
                    if nx < 0 or nx >= m or ny < 0 or ny >= n:
                        continue
                    if board[nx][ny] == "E" and not visited[nx][ny]:
                        visited[nx][ny] = True
                        q.append((nx, ny))
        return board
