class Solution:
    def updateBoard(self, b, click):
        H, W = len(b), len(b[0])
        S = W + 2  # one cell of wall on each side, so no bounds checks
        g = ['#'] * (S * (H + 2))
        for i in range(H):
            for j in range(W):
                g[(i + 1) * S + j + 1] = b[i][j]
        D = (-S - 1, -S, -S + 1, -1, 1, S - 1, S, S + 1)
        near = [0] * len(g)
        for p, ch in enumerate(g):
            if ch == 'M':
                for d in D:
                    near[p + d] += 1
        s = (click[0] + 1) * S + click[1] + 1
        if g[s] == 'M':
            g[s] = 'X'
        else:
            T = 'B12345678'
            g[s] = T[near[s]]
            que, head = [s], 0
            while head < len(que):
                u = que[head]
                head += 1
                if near[u]: continue
                for d in D:
                    v = u + d
                    if g[v] == 'E':
                        g[v] = T[near[v]]
                        que.append(v)
        return [g[i * S + 1:i * S + W + 1] for i in range(1, H + 1)]
