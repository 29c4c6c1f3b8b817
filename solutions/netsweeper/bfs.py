"""Breadth first. A node gets its count as it enters the queue, so each is counted once."""

from collections import deque


class Solution:
    def reveal(self, neighbours: list[list[int]], mines: list[int], click: int) -> list[int]:
        mined = set(mines)
        shown = [-1] * len(neighbours)

        def count(node: int) -> int:
            return sum(other in mined for other in neighbours[node])

        shown[click] = count(click)
        queue = deque([click])
        while queue:
            node = queue.popleft()
            if shown[node] == 0:
                for other in neighbours[node]:
                    if shown[other] == -1:
                        shown[other] = count(other)
                        queue.append(other)
        return shown
