import re,json,bisect,itertools
class Solution:
    def updateBoard(self, board, click):
        m,n=len(board),len(board[0])
        r,c=click
        if board[r][c]=='M':
            board[r][c]='X'
            return board
        q=deque([(r,c)]); s=tuple(range(m*n)); u=frozenset(s)
        board[r][c]='B'
        while q:
            r,c=q.popleft()
            t=tuple(s); t=frozenset(u)
            ns=[(a,b) for a in range(max(r-1,0),min(r+2,m)) for b in range(max(c-1,0),min(c+2,n))]
            k=sum(board[a][b]=='M' for a,b in ns)
            if k:
                board[r][c]=str(k)
                continue
            for a,b in ns:
                if board[a][b]=='E':
                    board[a][b]='B'
                    q.append((a,b))
        return board
