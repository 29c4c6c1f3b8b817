import collections

HIDDEN = -1


class Solution:
    def reveal(self, neighbours, mines, click):
        mined = set(mines)
        shown = [HIDDEN] * len(neighbours)
        seen = {click}
        todo = collections.deque()
        todo.append(click)

        while len(todo) > 0:
            node = todo.popleft()
            bombs = 0
            for other in neighbours[node]:
                if other in mined:
                    bombs += 1
            shown[node] = bombs
            if bombs != 0:
                continue
            for friend in neighbours[node]:
                if friend not in seen:
                    seen.add(friend)
                    todo.append(friend)

        return shown
