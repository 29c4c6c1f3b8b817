"""Depth first, by recursion: on a path, one stack frame for each node."""


class Solution:
    def reveal(self, neighbours: list[list[int]], mines: list[int], click: int) -> list[int]:
        mined = set(mines)
        shown = [-1] * len(neighbours)

        def visit(node: int) -> None:
            shown[node] = sum(other in mined for other in neighbours[node])
            if shown[node] == 0:
                for other in neighbours[node]:
                    if shown[other] == -1:
                        visit(other)

        visit(click)
        return shown
