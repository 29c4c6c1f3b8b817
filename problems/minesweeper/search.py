"""Legal inputs for Hypothesis to search."""

from hypothesis import strategies as st

from judge.kit import Input, cells_with, filled

from .rules import MAX_SIDE, reveal


@st.composite
def games(draw: st.DrawFn) -> Input:
    side = st.integers(1, 10) | st.integers(1, MAX_SIDE)
    rows, cols = draw(side), draw(side)
    cell = st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1))
    board = filled(rows, cols, "E")
    for r, c in draw(st.lists(cell, max_size=rows * cols)):
        board[r][c] = "M"
    for r, c in draw(st.lists(cell, max_size=4)):
        if board[r][c] == "E" and cells_with(after := reveal(board, (r, c)), "ME"):
            board = after
    return {"board": board, "click": list(draw(st.sampled_from(cells_with(board, "ME"))))}
