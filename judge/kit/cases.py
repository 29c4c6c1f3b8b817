"""Small and random inputs to make cases from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from random import Random
from typing import TYPE_CHECKING, Any

from judge.kit.extremes import strips
from judge.kit.grids import Rows, filled, neighbours
from judge.model.value_types import Cell, Input

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


def below(random: Random, limit: int) -> int:
    # Of Random's methods, Python promises only random() to repeat from one version to the next.
    return int(random.random() * limit) % limit


def chosen(random: Random, items: Iterable[Any], count: int) -> list[Any]:
    """Every choice of that many items, and every order of them, is equally likely."""
    pool = list(items)
    for place in range(count):
        other = place + below(random, len(pool) - place)
        pool[place], pool[other] = pool[other], pool[place]
    return pool[:count]


def tiny_grids(values: Sequence[Any], side: int = 3) -> Iterator[Rows]:
    """Every grid up to that side."""
    for rows, cols in product(range(1, side + 1), repeat=2):
        lines = [list(line) for line in product(values, repeat=cols)]
        yield from map(list, product(lines, repeat=rows))


def random_grid(random: Random, plain: object, marked: object, longest: int = 8, shortest: int = 1) -> Rows:
    rows, cols = (shortest + below(random, longest - shortest + 1) for _ in range(2))
    density = (0.03, 0.1, 0.15, 0.25, 0.4, 0.55, 0.8)[below(random, 7)]
    return [[marked if random.random() < density else plain for _ in range(cols)] for _ in range(rows)]


def random_grids(random: Random, plain: object, marked: object, max_side: int) -> Iterator[Rows]:
    """Many small ones, where most bugs show, a few near the limit, and narrow ones that are as long as can be."""
    for count, longest, shortest in (300, 8, 2), (30, 20, 1), (6, 50, 1), (2, max_side, max_side * 2 // 3):
        for _ in range(count):
            yield random_grid(random, plain, marked, min(longest, max_side), max(1, min(shortest, max_side)))
    for rows, cols in strips(max_side):
        density = (0.1, 0.5)[below(random, 2)]
        yield [[marked if random.random() < density else plain for _ in range(cols)] for _ in range(rows)]


def maze(random: Random, rows: int, cols: int, way: object, wall: object, steps: tuple[Cell, ...]) -> Rows:
    """Corridors from (0, 0) that twist and fork, but never meet again."""
    grid, path = filled(rows, cols, wall), [(0, 0)]
    grid[0][0] = way
    while path:
        walls = [(r, c) for r, c in neighbours(grid, *path[-1], steps) if grid[r][c] == wall]
        free = [cell for cell in walls if [grid[r][c] for r, c in neighbours(grid, *cell, steps)].count(way) == 1]
        if free:
            r, c = free[below(random, len(free))]
            grid[r][c] = way
            path.append((r, c))
        else:
            path.pop()
    return grid


def searching(random_input: Callable[[Random], Input]) -> Callable[[], "SearchStrategy[Input]"]:
    """Lets Hypothesis steer the random choices, and so shrink what comes of them."""

    def strategy() -> "SearchStrategy[Input]":
        from hypothesis import strategies  # slow to import, and only --thorough needs it

        return strategies.randoms(use_true_random=False).map(random_input)

    return strategy
