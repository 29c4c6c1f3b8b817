class Solution:
    def minClicks(self,board):
        m,n=len(board),len(board[0])
        def ns(r,c): return [(a,b) for a in range(max(r-1,0),min(r+2,m)) for b in range(max(c-1,0),min(c+2,n))]
        z={(r,c) for r in range(m) for c in range(n) if all(board[a][b]!='M' for a,b in ns(r,c))}
        lab=[bytearray(n) for _ in range(m)]; k=0
        for r in range(m):
            for c in range(n):
                if (r,c) in z and not lab[r][c]:
                    k+=1; lab[r][c]=k; q=[(r,c)]
                    for x in q:
                        for a,b in ns(*x):
                            if not lab[a][b]:
                                lab[a][b]=k
                                if (a,b) in z: q.append((a,b))
        return k+sum(board[r][c]=='E' and not lab[r][c] for r in range(m) for c in range(n))
