class Solution:
    def updateBoard(self, b, k):
        n,m=len(b),len(b[0])
        x,y=k
        if b[x][y]=='M':
            b[x][y]='X'
            return b
        dx=[-1,-1,-1,0,0,1,1,1]
        dy=[-1,0,1,-1,1,-1,0,1]
        v=[[0]*m for _ in range(n)]
        v[x][y]=1
        q=[(x,y)]
        for i,j in q:
            t=[(i+dx[d],j+dy[d]) for d in range(8)]
            t=[(p,r) for p,r in t if 0<=p<n and 0<=r<m]
            c=sum(b[p][r]=='M' for p,r in t)
            b[i][j]=str(c) if c else 'B'
            if c: continue
            for p,r in t:
                if not v[p][r] and b[p][r]=='E':
                    v[p][r]=1
                    q+=[(p,r)]
        return b
