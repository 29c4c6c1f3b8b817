"""Place the mines: many answers are right, and they must be equally likely."""

from collections.abc import Iterator
from itertools import cycle, product
from random import Random

from judge import Problem, Signature
from judge.kit import (
    Evidence,
    Input,
    Rows,
    below,
    cells_with,
    chosen,
    edge_numbers,
    filled,
    searching,
    squares,
    starts,
    strips,
    symbol_objection,
)

from .fairness import PROPERTIES, SEEDS, deal

MAX_SIDE = 50


def one_answer(rows: int, cols: int, count: int, click: list[int], seed: int) -> Rows:
    board = filled(rows, cols, "E")
    free = [cell for cell in cells_with(board, "E") if list(cell) != click]
    for r, c in chosen(Random(seed), free, count):
        board[r][c] = "M"
    return board


def check(board: Rows, rows: int, cols: int, count: int, click: list[int], seed: int) -> str | None:
    if trouble := _malformed(board, rows, cols):
        return trouble
    if board[click[0]][click[1]] == "M":
        return f"the clicked cell {tuple(click)} is a mine"
    mines = sum(row.count("M") for row in board)
    return None if mines == count else f"the number of mines is {mines} but should be {count}"


def _malformed(board: Rows, rows: int, cols: int) -> str | None:
    if [len(row) for row in board] != [cols] * rows:
        return f"the board does not have {rows} rows of {cols} cells"
    return symbol_objection(board, "ME")


def objection(rows: int, cols: int, count: int, click: list[int], seed: int) -> str | None:
    if not (1 <= rows <= MAX_SIDE and 1 <= cols <= MAX_SIDE):
        return f"sides are 1 to {MAX_SIDE}"
    if len(click) != 2 or not (0 <= click[0] < rows and 0 <= click[1] < cols):
        return "the click is not a row and a column of the board"
    if not 0 <= count < rows * cols:
        return f"there is room for 0 to {rows * cols - 1} mines"
    return None if 0 <= seed < SEEDS else f"seeds are 0 to {SEEDS - 1}"


def random_deal(random: Random, longest: int = 12) -> Input:
    rows, cols = 1 + below(random, longest), 1 + below(random, longest)
    return deal(
        rows, cols, below(random, rows * cols), (below(random, rows), below(random, cols)), below(random, SEEDS)
    )


def cases(random: Random) -> Iterator[tuple[str, Input]]:
    for rows, cols in product((1, 2, 3), repeat=2):
        for count, r, c, seed in product(range(rows * cols), range(rows), range(cols), range(3)):
            yield "every order up to 3x3", deal(rows, cols, count, (r, c), seed)
    yield from (("a random order", random_deal(random, longest)) for longest in [12] * 200 + [MAX_SIDE] * 10)
    for count in 0, 500, MAX_SIDE**2 - 1:
        yield "the largest board", deal(MAX_SIDE, MAX_SIDE, count, (MAX_SIDE - 1, 0), SEEDS - 1)
    for count, click in zip(edge_numbers(MAX_SIDE**2 - 1), cycle(starts(MAX_SIDE, MAX_SIDE))):
        yield "a great count", deal(MAX_SIDE, MAX_SIDE, count, click, count)
    for seed in edge_numbers(SEEDS - 1):
        yield "a great seed", deal(3, 4, 5, (1, 1), seed)
    for rows, cols in strips(MAX_SIDE):
        yield "a full strip", deal(rows, cols, rows * cols - 1, (rows - 1, cols - 1), 0)


def simpler(rows: int, cols: int, count: int, click: list[int], seed: int) -> Iterator[Input]:
    cuts = [(rows // 2, cols, count), (rows, cols // 2, count), (rows, cols, count // 2)]
    for r, c, mines in [*cuts, (rows - 1, cols, count), (rows, cols - 1, count), (rows, cols, count - 1)]:
        if r and c and mines >= 0 and (r, c, mines) != (rows, cols, count):
            yield deal(r, c, min(mines, r * c - 1), (min(click[0], r - 1), min(click[1], c - 1)), seed)


def _is_text_grid(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(row, list) and set(map(type, row)) == {str} for row in value)


def _faults(evidence: Evidence) -> set[tuple[bool, int]]:
    """Over some crowded boards: whether the click was mined, and whether mines were too few (-1) or too many (1)."""
    found = set()
    for trial in [evidence.failure, *evidence.trials([deal(3, 4, 8, (1, 2), seed) for seed in range(30)])]:
        board, (r, c), count = trial.actual, trial.input["click"], trial.input["count"]
        if not _is_text_grid(board) or _malformed(board, trial.input["rows"], trial.input["cols"]):
            return set()
        mines = sum(row.count("M") for row in board)
        found.add((board[r][c] == "M", max(-1, min(mines - count, 1))))
    return found - {(False, 0)}


def mine_on_click(evidence: Evidence) -> str | None:
    if _faults(evidence) == {(True, 0)}:
        return "The count is always right, but the click gets its share of mines."
    return None


def too_few_mines(evidence: Evidence) -> str | None:
    return "The click is always clear, but mines go missing." if _faults(evidence) == {(False, -1)} else None


PROBLEM = Problem(
    version=1,
    rung=16,
    title="Place the mines",
    teaches="a fair shuffle, and seeds",
    signature=Signature(
        "placeMines", {"rows": "int", "cols": "int", "count": "int", "click": "list[int]", "seed": "int"}, "grid[char]"
    ),
    bound="O(M*N)",
    size=lambda rows, cols, **rest: rows * cols,
    largest=MAX_SIDE**2,
    unit="cell",
    label=lambda rows, cols, **rest: f"{rows}x{cols}",
    oracle=one_answer,
    examples=({"rows": 1, "cols": 3, "count": 1, "click": [0, 1], "seed": 0},),
    check=check,
    properties=PROPERTIES,
    objection=objection,
    cases=cases,
    strategy=searching(random_deal),
    simpler=simpler,
    shapes=(squares("square", "half-full boards", lambda side: deal(side, side, side**2 // 2, (0, 0), 1), MAX_SIDE),),
    recognisers={"mine-on-click": mine_on_click, "too-few-mines": too_few_mines},
    reference="fisher_yates",
)
