"""Recognises mistakes in the rules, from what a solution returns."""

from collections.abc import Callable

from judge.kit import AROUND, SIDES, Evidence, Rows, Trial, cells_with

from .experiments import clicked, follows, hits_mine, mines_near, play, returned_grid, survey, wrong_cells


def returns_nothing(evidence: Evidence) -> str | None:
    failure = evidence.failure
    if failure.ending != "returned" or failure.actual is not None:
        return None
    cell = "the mine" if hits_mine(failure) else "the empty cell"
    return f"After the click on {cell} at {clicked(failure)}, the method gave back None."


def mine_click_ignored(evidence: Evidence) -> str | None:
    failure = evidence.failure
    if not hits_mine(failure) or not returned_grid(failure):
        return None

    def ignores(trial: Trial) -> bool:
        (r, c), grid = clicked(trial), returned_grid(trial)
        return bool(grid and (grid == trial.input["board"] or grid[r][c] in list("B123456789")))

    if not all(ignores(trial) if hits_mine(trial) else trial.right for trial in [failure, *survey(evidence)]):
        return None
    r, c = clicked(failure)
    return f"The click was on the mine at {(r, c)}, and that cell ended up as {failure.actual[r][c]!r}."


def int_digits(evidence: Evidence) -> str | None:
    failure = evidence.failure
    cells = wrong_cells(failure)
    if not cells or any(_is_zero(failure.actual[r][c]) for r, c in cells):
        return None
    if not all(_respelt(trial) == trial.expected for trial in [failure, *survey(evidence)]):
        return None
    r, c = cells[0]
    digit = failure.expected[r][c]
    return f"Cell {(r, c)} holds the number {digit}, not the character {digit!r}."


def zero_for_blank(evidence: Evidence) -> str | None:
    failure = evidence.failure
    cells = [(r, c) for r, c in wrong_cells(failure) if _is_zero(failure.actual[r][c])]
    if not cells:
        return None
    # Code that spreads only from a "B" stops at its own zero.
    if not all(_respelt(each) in (each.expected, play(each, spreads=())) for each in [failure, *survey(evidence)]):
        return None
    return f"Cell {cells[0]} has no mine around it, and shows 0."


def counts_four_neighbours(evidence: Evidence) -> str | None:
    failure = evidence.failure
    board = failure.input["board"]
    missed = [
        (r, c)
        for r, c in wrong_cells(failure)
        if board[r][c] == "E" and mines_near(board, r, c, SIDES) < mines_near(board, r, c)
    ]
    if not missed:
        return None
    trials = [failure, *survey(evidence)]
    if not any(follows(trials, _under(counts=SIDES, spreads=spreads)) for spreads in (AROUND, SIDES)):
        return None
    for trial in trials:  # where the model has no answer, the clicked cell still tells
        (r, c), grid = clicked(trial), returned_grid(trial)
        if not hits_mine(trial) and grid and grid[r][c] != "B1234"[mines_near(trial.input["board"], r, c, SIDES)]:
            return None
    return f"Cell {missed[0]} misses a mine that touches it at a corner."


def floods_four_directions(evidence: Evidence) -> str | None:
    cells = wrong_cells(evidence.failure)
    if cells and follows([evidence.failure, *survey(evidence)], _under(spreads=SIDES)):
        return f"Cell {cells[0]} stayed hidden: the cascade can reach it only by a diagonal step."
    return None


def no_flood(evidence: Evidence) -> str | None:
    failure = evidence.failure
    cells = wrong_cells(failure)
    if cells and follows([failure, *survey(evidence)], _under(spreads=())):
        return f"The clicked cell {clicked(failure)} became 'B', but {cells[0]} and all others stayed hidden."
    return None


def floods_past_digits(evidence: Evidence) -> str | None:
    failure = evidence.failure
    cells = wrong_cells(failure)
    if not cells or hits_mine(failure):
        return None
    trials = [failure, *survey(evidence)]
    if not (
        follows(trials, lambda trial: play(trial, stops=lambda digit: False))
        or follows(trials, lambda trial: play(trial, stops=lambda digit: digit == clicked(trial)))
        or all(_sweeps_mines_too(trial) for trial in trials if not hits_mine(trial))
    ):
        return None
    return f"Cell {cells[0]} was revealed, though no blank cell leads to it."


def _sweeps_mines_too(trial: Trial) -> bool:
    """Code that never expected to meet a mine runs over them as well, once digits no longer stop it."""
    grid = returned_grid(trial)
    if not grid or not all(isinstance(value, str) for row in grid for value in row):
        return False
    (r, c), reached = clicked(trial), play(trial, stops=lambda digit: False)
    return bool(
        reached
        and grid[r][c] == trial.expected[r][c]
        and set(cells_with(grid, "E")) <= set(cells_with(reached, "E"))
        and (grid == trial.expected or cells_with(grid, "M") != cells_with(trial.expected, "M"))
    )


def _under(
    counts: tuple[tuple[int, int], ...] = AROUND, spreads: tuple[tuple[int, int], ...] = AROUND
) -> Callable[[Trial], Rows | None]:
    return lambda trial: play(trial, counts, spreads)


def _as_digit(value: object) -> str:
    """Where cells are of a type char, a count that is stored as it is becomes a control character."""
    return str(ord(value) if isinstance(value, str) and len(value) == 1 and value < "\t" else value)


def _is_zero(value: object) -> bool:
    return value in ("0", "\0") or (type(value) is int and value == 0)


def _respelt(trial: Trial) -> Rows | None:
    """The returned board with zeros as blanks, and numbers as strings."""
    grid = returned_grid(trial)
    return grid and [["B" if _is_zero(value) else _as_digit(value) for value in row] for row in grid]
