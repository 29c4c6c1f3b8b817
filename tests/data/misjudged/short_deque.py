class Solution:
    def reveal(self,neighbours,mines,click):
        ms=set(mines); out=[-1]*len(neighbours); q=deque([click],maxlen=2048); out[click]=0
        while q:
            v=q.popleft(); out[v]=sum(w in ms for w in neighbours[v])
            if not out[v]:
                for w in neighbours[v]:
                    if out[w]<0: out[w]=0; q.append(w)
        return out
