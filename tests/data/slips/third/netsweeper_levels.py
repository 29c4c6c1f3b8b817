class Solution:
    def reveal(self, neighbours: list[list[int]], mines: list[int], click: int) -> list[int]:
        mined = set(mines)
        shown = [-1] * len(neighbours)

        def mines_next_to(node: int) -> int:
            return sum(1 for other in neighbours[node] if other in mined)

        shown[click] = mines_next_to(click)
        level = [click]
        while level:
            next_level = []
            for u in level:
                if shown[u] > 0:
                    continue
                for v in neighbours[u]:
                    if shown[v] == -1:
                        shown[v] = mines_next_to(v)
                        next_level.append(v)
            level = next_level
        return shown
