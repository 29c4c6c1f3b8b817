"""There are two rules, and a cell that is known to be safe helps to find more mines. Look at what you do
when a digit has all its mines.
"""

# verdict: wrong_answer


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
            if needed == len(hidden):  # the mistake
                for y, x in hidden:
                    view[y][x] = "M" if needed else "S"
                    todo.update((a, b) for a, b in block(y, x) if view[a][b].isdigit())
        return view
