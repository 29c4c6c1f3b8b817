"""A new mark can only help the digits around it, so only they are looked at again."""


class Solution:
    def deduce(self, view: list[list[str]]) -> list[list[str]]:
        rows, cols = len(view), len(view[0])

        def block(r: int, c: int) -> list[tuple[int, int]]:
            return [(y, x) for y in (r - 1, r, r + 1) for x in (c - 1, c, c + 1) if 0 <= y < rows and 0 <= x < cols]

        todo = {(r, c) for r in range(rows) for c in range(cols) if view[r][c].isdigit()}
        while todo:
            r, c = todo.pop()
            near = block(r, c)
            hidden = [(y, x) for y, x in near if view[y][x] == "E"]
            needed = int(view[r][c]) - [view[y][x] for y, x in near].count("M")
            if needed in (0, len(hidden)):
                for y, x in hidden:
                    view[y][x] = "M" if needed else "S"
                    todo.update((a, b) for a, b in block(y, x) if view[a][b].isdigit())
        return view
