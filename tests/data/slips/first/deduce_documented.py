"""Deduce: apply the two single-digit rules until nothing changes."""

from collections import deque

HIDDEN, MINE, SAFE = "E", "M", "S"


class Solution:
    def deduce(self, view: list[list[str]]) -> list[list[str]]:
        """Return the view with sure mines and safe cells marked.

        A digit needs a second look only when a cell beside it gets a mark,
        so a work list keeps the whole thing linear.
        """
        rows, cols = len(view), len(view[0])

        def neighbours(r, c):
            """List the cells that touch (r, c)."""
            found = []
            for nr in range(r - 1, r + 2):
                for nc in range(c - 1, c + 2):
                    if (nr, nc) != (r, c) and 0 <= nr < rows and 0 <= nc < cols:
                        found.append((nr, nc))
            return found

        # Step 1: every digit gets a first look.
        work = deque()
        for r in range(rows):
            for c in range(cols):
                if view[r][c].isdigit():
                    work.append((r, c))

        # Step 2: run to the fixed point.
        while work:
            r, c = work.popleft()
            digit = int(view[r][c])
            near = neighbours(r, c)
            unknown = [(a, b) for a, b in near if view[a][b] == HIDDEN]
            flagged = [(a, b) for a, b in near if view[a][b] == MINE]

            if digit == len(flagged) + len(unknown):
                # Rule 1: it takes every hidden cell to reach the digit.
                mark = MINE
            elif digit == len(flagged):
                # Rule 2: the digit is already satisfied.
                mark = SAFE
            else:
                continue

            for a, b in unknown:
                view[a][b] = mark
                # The new mark may unlock the digits around it.
                for x, y in neighbours(a, b):
                    if view[x][y].isdigit():
                        work.append((x, y))

        return view
