"""Small boards on which mistakes tell themselves apart, and a model that can make those mistakes."""

from collections.abc import Callable
from functools import cache
from random import Random

from judge.kit import AROUND, Cell, Evidence, Input, Rows, Trial, cells_with, copied, drawn, neighbours, transposed

_DRAWN = (
    # A cascade that touches no edge.
    ("MMMMMMM MEEEEEM MEEEEEM MEEEEEM MEEEEEM MEEEEEM MMMMMMM", (3, 3)),
    ("MMMMMMM MEEEEEM MEEEEEM MEEEEEM MMMMMMM", (2, 2)),
    # Cascades that a wall keeps to one side or one corner.
    ("EEEEE EEEEE MMMMM EEEEE EEEEE", (0, 2)),
    ("EEEEE EEEEE MMMMM EEEEE EEEEE", (4, 2)),
    ("MEEEM MEEEM MMMMM MEEEM MEEEM", (0, 2)),
    ("MEEEM MEEEM MMMMM MEEEM MEEEM", (4, 2)),
    ("MEEEM MEEEM MMMMM MEEEM MEEEM MEEEM", (5, 2)),
    ("EEMEE EEMEE MMMMM EEMEE EEMEE", (4, 4)),
    ("EEMEE EEMEE MMMMM EEMEE EEMEE", (0, 0)),
    # Blank regions that meet only at a corner.
    ("EEEEEM EEEEME EEEEEE EEEEEE EMEEEE MEEEEE", (0, 0)),
    ("MEEEEE EMEEEE EEEEEE EEEEEE EEEEME EEEEEM", (0, 5)),
)


def survey(evidence: Evidence) -> list[Trial]:
    """What the solution does on some 150 small, new boards."""
    return evidence.trials(_survey_inputs())


@cache
def _survey_inputs() -> list[Input]:
    inputs: list[Input] = []
    for picture, (r, c) in _DRAWN:
        inputs.append({"board": drawn(picture), "click": [r, c]})
        inputs.append({"board": transposed(drawn(picture)), "click": [c, r]})
    draw = Random(0).random
    for index in range(130):
        rows = 1 + int(draw() * 6)
        cols = rows if index % 3 == 0 else 1 + int(draw() * 6)
        density = (0.06, 0.15, 0.3, 0.12)[index % 4]
        board = [["M" if draw() < density else "E" for _ in range(cols)] for _ in range(rows)]
        inputs.append({"board": board, "click": [int(draw() * rows), int(draw() * cols)]})
    return inputs


def clicked(trial: Trial) -> Cell:
    r, c = trial.input["click"]
    return r, c


def hits_mine(trial: Trial) -> bool:
    r, c = clicked(trial)
    return bool(trial.input["board"][r][c] == "M")


def uncovered(trial: Trial, values: str = "B12345678") -> list[Cell]:
    """The cells that the right answer reveals as one of these values."""
    return [(r, c) for r, c in cells_with(trial.expected, values) if trial.input["board"][r][c] == "E"]


def returned_grid(trial: Trial) -> Rows | None:
    """The returned value, if it has the shape of the board and holds strings or numbers."""
    actual = trial.actual
    if trial.ending != "returned" or not isinstance(actual, list):
        return None
    widths = [len(row) if isinstance(row, list) else None for row in actual]
    if widths != [len(row) for row in trial.expected]:
        return None
    return actual if all(type(value) in (str, int) for row in actual for value in row) else None


def wrong_cells(trial: Trial) -> list[Cell]:
    grid = returned_grid(trial) or trial.expected
    return [(r, c) for r, row in enumerate(grid) for c, value in enumerate(row) if value != trial.expected[r][c]]


def mines_near(board: Rows, r: int, c: int, steps: tuple[Cell, ...] = AROUND) -> int:
    return sum(board[y][x] == "M" for y, x in neighbours(board, r, c, steps))


def play(
    trial: Trial,
    counts: tuple[Cell, ...] = AROUND,
    spreads: tuple[Cell, ...] = AROUND,
    stops: Callable[[Cell], bool] = lambda digit: True,
) -> Rows | None:
    """The click under other rules. None if a blank spreads onto a mine, where code of each style differs."""
    before: Rows = trial.input["board"]
    if hits_mine(trial):
        return copied(trial.expected)
    board, todo = copied(before), [clicked(trial)]
    for r, c in todo:
        mines = mines_near(before, r, c, counts)
        board[r][c] = str(mines) if mines else "B"
        if mines and stops((r, c)):
            continue
        for y, x in neighbours(board, r, c, spreads):
            if board[y][x] == "M" and not mines:
                return None
            if board[y][x] == "E":
                board[y][x] = "?"
                todo.append((y, x))
    return board


def follows(trials: list[Trial], model: Callable[[Trial], Rows | None]) -> bool:
    """Whether the solution does as the model does, wherever the model has an answer."""
    return all((grid := model(trial)) is None or returned_grid(trial) == grid for trial in trials)
