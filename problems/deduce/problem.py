"""Deduce: the two single-number rules, until nothing more follows."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from judge import Problem, Shape, Signature
from judge.kit import (
    Input,
    Rows,
    below,
    cells_with,
    chequered,
    copied,
    counts_around,
    drawn,
    filled,
    grid_label,
    grid_objection,
    grid_size,
    neighbours,
    random_grid,
    random_grids,
    searching,
    simpler_grids,
    small_squares,
    squares,
    symmetries,
    tiny_grids,
)

MAX_SIDE = 50
DIGITS = "012345678"


def marks(view: Rows) -> Rows:
    marked, todo = copied(view), set(cells_with(view, DIGITS))
    around = {cell: neighbours(view, *cell) for cell in todo}
    while todo:
        r, c = todo.pop()
        values = [marked[y][x] for y, x in around[r, c]]
        if "E" in values and (needed := int(view[r][c]) - values.count("M")) in (0, values.count("E")):
            for y, x in around[r, c]:
                if marked[y][x] == "E":
                    marked[y][x] = "M" if needed else "S"
                    todo |= around.keys() & neighbours(view, y, x)
    return marked


def objection(view: Rows) -> str | None:
    """A view that the rules bring to no contradiction has one answer, whatever their order."""
    if trouble := grid_objection(view, MAX_SIDE, "E" + DIGITS):
        return trouble
    marked = marks(view)
    for r, c in cells_with(view, DIGITS):
        near = [marked[y][x] for y, x in neighbours(view, r, c)]
        if not near.count("M") <= int(view[r][c]) <= near.count("M") + near.count("E"):
            return f"no board has a {view[r][c]} at ({r}, {c}) beside these other digits"
    return None


def seen(board: Rows) -> Input:
    """The view of a board of mines "M", hidden cells "E" and open cells "O"."""
    view, counts = filled(len(board), len(board[0]), "E"), counts_around(board, "M")
    for r, c in cells_with(board, "O"):
        view[r][c] = str(counts[r][c])
    return {"view": view}


def partly_open(random: Random, board: Rows | None = None) -> Input:
    board, share = board or random_grid(random, "E", "M", 10), (0.3, 0.6, 0.8, 0.95)[below(random, 4)]
    return seen([["O" if value == "E" and random.random() < share else value for value in row] for row in board])


def chains(rows: int, cols: int) -> Input:
    """Hidden rows in which each cell follows from the last, leftwards and rightwards by turns."""
    leftwards = ["E" if (cols - c) % 2 else "M" for c in range(cols - 1)] + ["O"]
    band = [leftwards, ["O"] * cols, ["O"] * cols, leftwards[::-1]]
    return seen([band[r % 4] for r in range(rows)])


def winding_chain(rows: int, cols: int) -> Input:
    """One path of digits, to and fro. The cells that each is the first to touch are mines and safe by turns."""
    path = []
    for turn, r in enumerate(range(1, rows, 3)):
        columns = range(cols - 2, 0, -1) if turn % 2 else range(1, cols - 1)
        path += [(above, columns[0]) for above in (r - 2, r - 1) if turn] + [(r, c) for c in columns]
    board = filled(rows, cols, "?")
    for r, c in path:
        board[r][c] = "O"
    mines = False
    for cell in path:
        if untouched := [(r, c) for r, c in neighbours(board, *cell) if board[r][c] == "?"]:
            for r, c in untouched:
                board[r][c] = "M" if mines else "E"
            mines = not mines
    return seen(board)


def cases(random: Random) -> Iterator[tuple[str, Input]]:
    tiny = {str(view): view for view in map(seen, tiny_grids("MEO", side=2))}
    yield from (("every view up to 2x2", view) for view in tiny.values())
    yield "an 8", seen(drawn("MMM MOM MMM"))
    yield "a pattern that takes two digits", seen(drawn("MEM OOO"))
    yield "nothing open", {"view": filled(4, 5, "E")}
    yield from (("a small view", partly_open(random, random_grid(random, "E", "M", 4))) for _ in range(250))
    yield from (("a random view", partly_open(random, board)) for board in random_grids(random, "E", "M", MAX_SIDE))
    for rows, cols in (4, 9), (MAX_SIDE, MAX_SIDE):
        yield "long chains", chains(rows, cols)
    for name, small in ("a winding chain", winding_chain(12, 12)), ("long chains", chains(4, 9)):
        for view, _, _ in symmetries(small["view"]):
            yield name, {"view": view}
    yield "a winding chain", winding_chain(MAX_SIDE, MAX_SIDE)
    yield "the most digits", seen(filled(MAX_SIDE, MAX_SIDE, "O"))
    for hidden in "M", "E":
        yield "the most marks", seen(chequered(MAX_SIDE, MAX_SIDE, hidden, "O"))


def simpler(view: Rows) -> Iterator[Input]:
    """Cuts are made in a board that would give this view, so that the digits at a new edge come out right."""
    marked = marks(view)
    board = [["O" if value in DIGITS else value.replace("S", "E") for value in row] for row in marked]
    cuts = (each for each, _, _ in simpler_grids(view, None, "E") if objection(each) is None)
    yield from ({"view": each} for each in cuts)
    for each, _, _ in simpler_grids(board, "O", "E"):
        yield seen(each)


PROBLEM = Problem(
    version=1,
    rung=17,
    title="Deduce",
    teaches="a work list, to a fixed point",
    signature=Signature("deduce", {"view": "grid[char]"}, "grid[char]"),
    bound="O(M*N)",
    size=grid_size,
    largest=MAX_SIDE**2,
    unit="cell",
    label=grid_label,
    oracle=marks,
    examples=({"view": drawn("1E1EE")},),
    objection=objection,
    cases=cases,
    strategy=searching(partly_open),
    simpler=simpler,
    shapes=(
        replace(
            squares("square", "square views", lambda side: chains(side, side), MAX_SIDE), steps=(8, 16, 32, MAX_SIDE)
        ),
        Shape(
            "winding",
            lambda side: winding_chain(side, side),
            (8, 16, 32),
            "winding chains",
            (256,),
            (8, 16, 32, 64, 128),
        ),
        small_squares(
            "upright", "upright chains", lambda side: {"view": symmetries(chains(side, side)["view"])[-1][0]}
        ),
        Shape("strip", lambda length: chains(2, length), (MAX_SIDE, 1300), "long chains", (65536,), counted_steps=()),
    ),
    reference="work_list",
)
