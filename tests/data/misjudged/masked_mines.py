class Solution:
    def reveal(self,neighbours,mines,click):
        mine=[0]*4096
        for v in mines: mine[v&4095]=1
        out=[-1]*len(neighbours); q=[click]; out[click]=0
        for v in q:
            out[v]=sum(mine[w&4095] for w in neighbours[v])
            if not out[v]:
                for w in neighbours[v]:
                    if out[w]<0: out[w]=0; q.append(w)
        return out
