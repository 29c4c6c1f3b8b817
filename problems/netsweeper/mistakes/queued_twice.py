"""A node that waits in the queue still looks new, so each neighbour adds it again, and each copy adds its
own neighbours. Look at when a node gets marked: on entering the queue, or on leaving it?
"""

# verdict: time_limit

from collections import deque


class Solution:
    def reveal(self, neighbours: list[list[int]], mines: list[int], click: int) -> list[int]:
        mined = set(mines)
        shown = [-1] * len(neighbours)

        def count(node: int) -> int:
            return sum(other in mined for other in neighbours[node])

        queue = deque([click])
        while queue:
            node = queue.popleft()
            shown[node] = count(node)  # the mistake: too late
            if shown[node] == 0:
                for other in neighbours[node]:
                    if shown[other] == -1:
                        queue.append(other)
        return shown
