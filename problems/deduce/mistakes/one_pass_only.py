"""A new mark can help a digit that has already been looked at. Look at what makes your code come back to
it.
"""

# verdict: wrong_answer


class Solution:
    def deduce(self, view: list[list[str]]) -> list[list[str]]:
        rows, cols = len(view), len(view[0])

        def block(r: int, c: int) -> list[tuple[int, int]]:
            return [(y, x) for y in (r - 1, r, r + 1) for x in (c - 1, c, c + 1) if 0 <= y < rows and 0 <= x < cols]

        digits = [(r, c) for r in range(rows) for c in range(cols) if view[r][c].isdigit()]
        for r, c in digits:  # the mistake: each is looked at once
            near = block(r, c)
            hidden = [(y, x) for y, x in near if view[y][x] == "E"]
            needed = int(view[r][c]) - [view[y][x] for y, x in near].count("M")
            if needed in (0, len(hidden)):
                for y, x in hidden:
                    view[y][x] = "M" if needed else "S"
        return view
