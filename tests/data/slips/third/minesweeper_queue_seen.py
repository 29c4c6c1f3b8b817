from collections import deque
from typing import List


class Solution:
    # BFS, O(rows * cols) time and space
    def updateBoard(self, board: List[List[str]], click: List[int]) -> List[List[str]]:
        ROWS, COLS = len(board), len(board[0])
        sr, sc = click

        if board[sr][sc] == "M":
            board[sr][sc] = "X"
            return board

        q = deque([(sr, sc)])
        seen = {(sr, sc)}
        while q:
            r, c = q.popleft()
            bombs = 0
            pending = []
            for dr in range(-1, 2):
                for dc in range(-1, 2):
                    nr, nc = r + dr, c + dc
                    if nr < 0 or nr >= ROWS or nc < 0 or nc >= COLS:
                        continue
                    if board[nr][nc] == "M":
                        bombs += 1
                    elif board[nr][nc] == "E":
                        pending.append((nr, nc))
            if bombs:
                board[r][c] = str(bombs)
                continue
            board[r][c] = "B"
            for cell in pending:
                if cell not in seen:
                    seen.add(cell)
                    q.append(cell)
        return board
