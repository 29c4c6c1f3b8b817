import collections


class Solution:
    def deduce(self, view):
        self.view = view
        work = collections.deque()
        for r, row in enumerate(view):
            for c, value in enumerate(row):
                if value.isdigit():
                    work.append((r, c))

        while work:
            r, c = work.popleft()
            digit = int(view[r][c])
            unknown = self.around(r, c, "E")
            flagged = self.around(r, c, "M")
            if digit == len(flagged) + len(unknown):
                mark = "M"
            elif digit == len(flagged):
                mark = "S"
            else:
                continue
            for ur, uc in unknown:
                view[ur][uc] = mark
                # the digits beside a new mark need another look
                work.extend(self.around(ur, uc, "012345678"))
        return view

    def around(self, r, c, kinds):
        """The neighbours of (r, c) that hold one of the given characters."""
        found = []
        for i in (r - 1, r, r + 1):
            for j in (c - 1, c, c + 1):
                if (i, j) == (r, c):
                    continue
                if i in range(len(self.view)) and j in range(len(self.view[0])):
                    if self.view[i][j] in kinds:
                        found.append((i, j))
        return found
