"""The shortest way across: where BFS is right, and DFS is wrong."""

from collections.abc import Iterator
from random import Random

from judge import Signature
from judge.kit import (
    AROUND,
    Cell,
    Evidence,
    Input,
    OneGrid,
    Quantity,
    Rows,
    SearchRules,
    edge_numbers,
    filled,
    marks_too_late,
    maze,
    neighbours,
    random_grid,
    squares,
    transposed,
    winding,
)

FIELD = OneGrid("grid", plain=0, marked=1, max_side=100, square=True)
EDGE_CASES = {"a gap between two corners": "001 010 100", "a wall across": "000 111 000"}


def lengths_by_cell(grid: Rows) -> dict[Cell, int]:
    todo = [] if grid[0][0] else [(0, 0)]
    lengths = dict.fromkeys(todo, 1)
    for cell in todo:
        for r, c in neighbours(grid, *cell):
            if not grid[r][c] and (r, c) not in lengths:
                lengths[r, c] = lengths[cell] + 1
                todo.append((r, c))
    return lengths


def shortest(grid: Rows) -> int:
    return lengths_by_cell(grid).get((len(grid) - 1, len(grid) - 1), -1)


def with_open_ends(grid: Rows) -> Rows:
    grid[0][0] = grid[-1][-1] = 0
    return grid


def walled_goal(side: int) -> Input:
    """With a wall across the middle. A search from either end must go everywhere before it gives up."""
    grid = filled(side, side, 0)
    grid[side // 2] = [1] * side
    return {"grid": grid}


def shut_in_goal(side: int) -> Rows:
    grid = filled(side, side, 0)
    grid[-2][-2] = grid[-2][-1] = grid[-1][-2] = 1
    return grid


def corridor(side: int) -> Input:
    return {"grid": with_open_ends(winding(side, 0, 1, width=1))}


def diagonal(side: int) -> Input:
    return {"grid": [[int(r != c) for c in range(side)] for r in range(side)]}


def hairpin(side: int) -> Rows:
    """The way leads nearly to the goal, then back to the start, and only then round the edge."""
    grid = filled(side, side, 0)
    for step in range(side - 1):
        grid[1][max(step, 4)] = grid[step + 1][-2] = 1
    for step in range(side - 4):
        grid[step][step + 1] = grid[step + 1][step + 1] = 1
    return grid


def late_detour(side: int, detour: int) -> Rows:
    """Two ways: one loses four steps at the start, and the other about `detour` just before the goal."""
    grid, bend = filled(side, side, 1), side - 1 - detour
    for step in range(side):
        grid[max(step - 4, 0)][step] = grid[step][min(step, bend)] = 0
        grid[-1][max(step, bend)] = grid[max(step, side - 5)][-1] = 0
    return grid


def scattered(random: Random, side: int) -> Rows:
    return with_open_ends(random_grid(random, 0, 1, side, side))


def more_cases(random: Random) -> Iterator[tuple[str, Rows]]:
    for side in 5, 12:  # small, so that a search whose work multiplies is stopped early
        yield "a goal that is shut in", shut_in_goal(side)
    for side in [*range(4, 10)] * 50 + [30] * 5:
        yield "open ends", scattered(random, side)
    for side in [*range(8, 18)] * 40:  # where a search that is steered by a guess goes astray
        grid = with_open_ends([[int(random.random() < 0.36) for _ in range(side)] for _ in range(side)])
        if shortest(grid) > side + 1:
            yield "many ways of nearly one length", grid
    for side in [*range(5, 21)] * 6:
        yield "a maze", with_open_ends(maze(random, side, side, 0, 1, AROUND))
    # A search that is steered towards the goal, or that drops what lags behind, goes astray on these.
    for grid in hairpin(24), hairpin(60), *(late_detour(FIELD.max_side, detour) for detour in (5, 6, 7)):
        yield from (("a way that looks worse", each) for each in (grid, transposed(grid)))
    for side in 7, 17, 25, *edge_numbers(FIELD.max_side):
        yield "a winding corridor", corridor(side)["grid"]
        yield "a winding corridor", transposed(corridor(side)["grid"])


def depth_first(evidence: Evidence) -> str | None:
    """Where there is one way, it is measured rightly. Where there are many, a longer one is taken."""
    if evidence.failure.ending != "returned":
        return None
    random = Random(0)
    mazes = [maze(random, side, side, 0, 1, AROUND) for side in [*range(3, 9)] * 12]
    if not all(trial.right for trial in evidence.trials([{"grid": grid} for grid in mazes])):
        return None
    trials = evidence.trials([{"grid": scattered(random, side)} for side in [*range(3, 7)] * 25])
    wrong = [trial for trial in [*trials, evidence.failure] if not trial.right]
    if len(wrong) < 10 or not all(type(trial.actual) is int and trial.actual > trial.expected > 0 for trial in wrong):
        return None
    return "It is right wherever there is only one way, or none. Where there are several, it gives a longer one."


def queued_twice(evidence: Evidence) -> str | None:
    def growing(side: int) -> Input:
        return {"grid": filled(side // 2 + 2, side // 2 + 2, 0)}

    def one_way(side: int) -> Input:
        return diagonal(side // 4 + 2)

    return marks_too_late(evidence, one_way, growing)


PROBLEM = FIELD.problem(
    EDGE_CASES,
    more_cases,
    rung=7,
    title="The shortest way across",
    teaches="BFS is right, DFS is wrong",
    signature=Signature("shortestPathBinaryMatrix", {"grid": "grid[int]"}, "int"),
    bound="O(N*N)",
    oracle=shortest,
    search=SearchRules(AROUND, by_distance=True),
    examples=({"grid": [[0, 0, 1], [1, 1, 0], [1, 1, 0]]}, {"grid": [[0]]}),
    shapes=(
        squares("square", "fields with a wall across", walled_goal, FIELD.max_side),
        squares("winding", "winding corridors", corridor, 50),
    ),
    recognisers={"depth-first": depth_first, "queued-twice": queued_twice},
    key={0: "open", 1: "a wall"},
    quantity=Quantity("shortest path to the cell", lengths_by_cell),
    teaching_inputs={
        "open-field": {"grid": filled(6, 6, 0)},
        "detour": FIELD.drawn("0000000 0111110 0000010 0111010 0001010 1101000 0000110"),
        "corridor": corridor(11),
    },
)
