"""3BV: the fewest clicks that clear a board."""

from collections.abc import Iterator
from functools import partial
from random import Random

from judge import Problem, Shape, Signature
from judge.kit import (
    AROUND,
    Cell,
    Evidence,
    Input,
    OneGrid,
    Picture,
    Quantity,
    Rows,
    SearchRules,
    cells_with,
    counts_around,
    drawn,
    edge_numbers,
    filled,
    grid_label,
    grid_shapes,
    grid_size,
    marks_too_late,
    neighbours,
    regions,
    searching,
    small_squares,
)

MINEFIELD = OneGrid("board", plain="E", marked="M", max_side=50)
EDGE_CASES = {
    "blank regions that meet at a corner": "EEEEEM EEEEME EEEEEE EEEEEE EMEEEE MEEEEE",
    "two regions that share their rim": "EEEMEEE EEEEEEE EEEMEEE",
    "no blank at all": "EMEE EEEM MEEE EEME",
    "a number before its region": "MEEEE EEEEE EEEEE",
}


def clicks_needed(board: Rows) -> list[list[Cell]]:
    """One click for each region of blanks, and one for each safe cell that no blank touches."""
    counts, safe = counts_around(board, "M"), cells_with(board, "E")
    blanks = [(r, c) for r, c in safe if counts[r][c] == 0]
    opened = set(blanks).union(*(neighbours(board, r, c) for r, c in blanks))
    return regions(blanks, AROUND) + [[cell] for cell in safe if cell not in opened]


def three_bv(board: Rows) -> int:
    return len(clicks_needed(board))


def click_numbers(board: Rows) -> dict[Cell, int]:
    return {cell: number for number, cells in enumerate(clicks_needed(board)) for cell in cells}


def rooms(side: int) -> Input:
    """Many small blank regions, with walls between them."""
    return {"board": [["M" if r % 4 == 3 or c % 4 == 3 else "E" for c in range(side)] for r in range(side)]}


def pockets(side: int) -> Input:
    """As many blank regions as can be: each is one cell."""
    return {"board": [["M" if r % 2 == c % 2 == 0 and (r + c) % 4 else "E" for c in range(side)] for r in range(side)]}


def lattice(side: int) -> Input:
    """As many clicks as can be: each cell is beside a mine, and there are no more mines than that takes."""
    lines = {min(line, side - 1) for line in range(1, side + 1, 3)}
    return {"board": [["M" if r in lines and c in lines else "E" for c in range(side)] for r in range(side)]}


def cases(random: Random) -> Iterator[tuple[str, Input]]:
    side = MINEFIELD.max_side
    yield from MINEFIELD.cases(EDGE_CASES)(random)
    yield "the most clicks", lattice(side)
    yield "many regions", rooms(side)
    yield "the most regions", pockets(side)
    for clicks in edge_numbers(300):  # two rows of mines between each two rows that are safe
        board = filled(side, side, "M")
        for cell in range(clicks):
            board[cell // side * 3][cell % side] = "E"
        yield f"{clicks} clicks", {"board": board[: clicks // side * 3 + 2]}


def queued_twice(evidence: Evidence) -> str | None:
    plain = MINEFIELD.nearly_plain
    return marks_too_late(evidence, partial(plain, 1), partial(plain, 2), lambda side: plain(side, side))


PROBLEM = Problem(
    version=1,
    rung=13,
    title="The fewest clicks",
    teaches="regions, and their rims",
    signature=Signature("minClicks", {"board": "grid[char]"}, "int"),
    bound="O(M*N)",
    size=grid_size,
    largest=MINEFIELD.max_side**2,
    unit="cell",
    label=grid_label,
    oracle=three_bv,
    search=SearchRules(AROUND, has_rim=True),
    examples=({"board": drawn("EEEE EEEE EEME")},),
    objection=MINEFIELD.objection,
    cases=cases,
    strategy=searching(MINEFIELD.random_input),
    simpler=MINEFIELD.simpler,
    shapes=(
        *grid_shapes(MINEFIELD.nearly_plain, MINEFIELD.corridor, MINEFIELD.max_side),
        Shape("rooms", rooms, (8, 16, 32), "boards of small rooms", (256,), (8, 16, 32, 64, 128)),
        small_squares("upright", "upright corridors", MINEFIELD.turned(MINEFIELD.corridor)),
        small_squares("lattice", "boards without a blank", lattice),
    ),
    recognisers={"queued-twice": queued_twice},
    picture=lambda board: Picture(board, plain=("E", "B")),
    key={"E": "a safe cell", "M": "a mine"},
    quantity=Quantity("clicks for the cells reached", click_numbers, is_counted=True),
    teaching_inputs={
        "two-regions": {"board": drawn("EEEEMEEEE EEEEMEEEE EEEEEMEEE EEEMEEEEE MEEEMEEEM EMEEMEEME")},
        "corridor": MINEFIELD.corridor(11),
        "overflow": MINEFIELD.nearly_plain(33, 33),
    },
)
