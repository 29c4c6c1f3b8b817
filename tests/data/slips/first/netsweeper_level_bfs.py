class Solution:
    def reveal(self, neighbours: list[list[int]], mines: list[int], click: int) -> list[int]:
        n = len(neighbours)
        has_mine = [False] * n
        for m in mines:
            has_mine[m] = True

        shown = [-1] * n
        seen = {click}
        level = [click]
        while level:
            next_level = []
            for u in level:
                danger = 0
                for v in neighbours[u]:
                    if has_mine[v]:
                        danger += 1
                shown[u] = danger
                if danger > 0:
                    continue
                for w in neighbours[u]:
                    if w not in seen:
                        seen.add(w)
                        next_level.append(w)
            level = next_level
        return shown
