"""Recognises mistakes with indexes, from which edges of the board a solution fails at."""

from judge.kit import AROUND, Evidence, Rows, Trial, transposed

from .experiments import clicked, follows, hits_mine, returned_grid, survey, uncovered, wrong_cells
from .rules import reveal

_ENOUGH = 3  # fewer failures than this could be chance


def negative_index_wraps(evidence: Evidence) -> str | None:
    failure = evidence.failure
    if not (wrong_cells(failure) or failure.bad_index):
        return None
    trials = [failure, *survey(evidence)]
    if not all(trial.right for trial in trials if not _edges(trial) & {"top", "left"}):
        return None
    if any(_counts_across(trials, rows, cols) for rows, cols in ((True, True), (True, False), (False, True))):
        what = "counted mines on the far side of the board"
    elif _floods_across(trials, "top") or _floods_across(trials, "left"):
        what = "spread the cascade to the far side of the board"
    else:
        return None
    on_edge = [cell for cell in uncovered(failure) if 0 in cell]
    cell = next((cell for cell in wrong_cells(failure) if cell in on_edge), on_edge[0])
    return f"Cell {cell} lies on the top or left edge, and looking past that edge {what}."


def no_bounds_check(evidence: Evidence) -> str | None:
    failure = evidence.failure
    if not failure.bad_index or not _edges(failure):
        return None
    trials = survey(evidence)
    if not all(trial.right for trial in trials if not _edges(trial)):
        return None
    # A blank on a far edge is sure to crash. So is one on a near edge, where the index -1 is an error.
    blanks = [trial for trial in trials if uncovered(trial, "B") and 0 not in clicked(trial)]
    for axis in 0, 1:
        on_edge = [trial for trial in blanks if clicked(trial)[axis] == _sides(trial)[axis] - 1]
        first = [trial for trial in trials if uncovered(trial, "B") and clicked(trial)[axis] == 0]
        if all(trial.bad_index for trial in on_edge) or all(trial.bad_index for trial in first):
            cell = max(uncovered(failure), key=lambda cell: cell[axis])
            return f"Looking around cell {cell}, the code stepped off the board. Away from the edges it is right."
    return None


def rows_columns_swapped(evidence: Evidence) -> str | None:
    failure = evidence.failure
    if failure.ending not in ("returned", "raised") or (failure.ending == "returned" and failure.actual is None):
        return None
    rows, cols = _sides(failure)
    trials = [failure, *survey(evidence)]
    squares = [trial for trial in trials if len(set(_sides(trial))) == 1]
    if all(trial.right for trial in squares):
        oblong_failures = [trial for trial in trials if not trial.right and min(_sides(trial)) > 1]
        if len(oblong_failures) >= _ENOUGH and all(trial.right for trial in trials if _stays_in_square(trial)):
            return f"Square boards come out right, but this one has {rows} by {cols} cells, and fails."
    elif follows(squares, _with_click_swapped):
        r, c = next(clicked(trial) for trial in squares if not trial.right)
        return f"On a square board, a click on row {r}, column {c} is played at row {c}, column {r}."
    elif follows(squares, lambda trial: None if hits_mine(trial) else transposed(trial.expected)):
        return "The board comes back with its rows as columns."
    return None


def _sides(trial: Trial) -> tuple[int, int]:
    return len(trial.expected), len(trial.expected[0])


def _edges(trial: Trial) -> set[str]:
    """The edges on which the right answer reveals a cell."""
    rows, cols = _sides(trial)
    in_rows, in_cols = {r for r, _ in uncovered(trial)}, {c for _, c in uncovered(trial)}
    touched = {"top": 0 in in_rows, "left": 0 in in_cols, "bottom": rows - 1 in in_rows, "right": cols - 1 in in_cols}
    return {edge for edge in touched if touched[edge]}


def _counts_across(trials: list[Trial], wraps_rows: bool, wraps_cols: bool) -> bool:
    """Whether each clicked digit is the count that index -1 would give."""
    telling = 0
    for trial in trials:
        board, (r, c), (rows, cols) = trial.input["board"], clicked(trial), _sides(trial)
        near = [(r + dr, c + dc) for dr, dc in AROUND]
        mines = sum(board[y][x] == "M" for y, x in near if -wraps_rows <= y < rows and -wraps_cols <= x < cols)
        if mines and not hits_mine(trial):
            grid = returned_grid(trial)
            if not grid or grid[r][c] != str(mines):
                return False
            telling += grid[r][c] != trial.expected[r][c]
    return telling >= _ENOUGH


def _floods_across(trials: list[Trial], edge: str) -> bool:
    """Whether a blank on this edge always reveals the cell opposite, or runs on until it crashes."""
    telling = 0
    for trial in trials:
        blanks = uncovered(trial, "B")
        if not blanks and not trial.right:
            return False
        opposite = [(-1, c) for r, c in blanks if r == 0] if edge == "top" else [(r, -1) for r, c in blanks if c == 0]
        hidden = [(r, c) for r, c in opposite if trial.expected[r][c] == "E"]
        if hidden and not trial.bad_index:
            grid = returned_grid(trial)
            if not grid or any(grid[r][c] == "E" for r, c in hidden):
                return False
            telling += 1
    return telling >= 2


def _stays_in_square(trial: Trial) -> bool:
    """Whether the click looks only at cells whose row and column are both valid either way round."""
    return all(max(cell) + 1 < min(_sides(trial)) for cell in [clicked(trial), *uncovered(trial)])


def _with_click_swapped(trial: Trial) -> Rows | None:
    board, (r, c) = trial.input["board"], clicked(trial)
    return None if "M" in (board[r][c], board[c][r]) else reveal(board, (c, r))
