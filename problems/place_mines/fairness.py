"""What only many boards can show: that a seed repeats, and that all boards are equally likely."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import combinations, product
from random import Random

from judge import Property
from judge.kit import Cell, Input, Rows, below, cells_with

SEEDS = 1 << 31
# The chance that a fair solution fails one test. There are two in each of six trials, which makes under 1e-7.
_FALSE_ALARM = 8e-9
# Rows, columns, mines, the click, and how many boards to deal.
_TRIALS = (
    (1, 4, 1, (0, 0), 9000),
    (3, 3, 1, (1, 1), 7000),
    (2, 4, 3, (0, 1), 7000),
    (4, 5, 9, (3, 4), 5000),
    (9, 9, 10, (4, 4), 3000),
    (50, 50, 2, (0, 0), 500),
)
_MOST_SETS_COUNTED = 4000


def deal(rows: int, cols: int, count: int, click: tuple[int, int], seed: int) -> Input:
    return {"rows": rows, "cols": cols, "count": count, "click": list(click), "seed": seed}


def _twice(random: Random) -> list[Input]:
    seeds = [0, 1, *(below(random, SEEDS) for _ in range(18))]
    return [deal(5, 6, 8, (2, 2), seed) for seed in seeds * 2]


def _not_repeated(inputs: list[Input], boards: list[Rows]) -> str | None:
    first: dict[int, Rows] = {}
    for index, (order, board) in enumerate(zip(inputs, boards, strict=True)):
        if first.setdefault(order["seed"], board) != board:
            where = " in two runs of the program" if index >= len(inputs) // 2 else ""
            return f"The same arguments, with seed {order['seed']}, gave two different boards{where}."
    return None


def _not_uniform(inputs: list[Input], boards: list[Rows]) -> str | None:
    rows, cols = inputs[0]["rows"], inputs[0]["cols"]
    free = [cell for cell in product(range(rows), range(cols)) if list(cell) != inputs[0]["click"]]
    placed = [cells_with(board, "M") for board in boards]
    return _favours_cells(inputs[0], free, placed) or _favours_a_side(inputs[0], free, placed)


def _favours_a_side(order: Input, free: list[Cell], placed: list[list[Cell]]) -> str | None:
    """On a large board no one cell gets many mines, but a lean towards the first rows or columns adds up."""
    mines = [cell for each in placed for cell in each]
    strips = [
        (axis, name, max(1, order[name] * quarters // 4))
        for axis, name in enumerate(("rows", "cols"))
        for quarters in (1, 2, 3)
    ]
    for axis, name, width in strips:
        fair, seen = (sum(cell[axis] < width for cell in cells) / len(cells) for cells in (free, mines))
        # Chernoff's bound holds for draws without replacement too.
        if 0 < fair < 1 and len(mines) * _surprise(seen, fair) > math.log(2 * len(strips) / _FALSE_ALARM):
            where = f"the first {width} {name.replace('cols', 'columns')}"
            size = f"{order['rows']}x{order['cols']}"
            return f"On {size}, {seen:.0%} of the mines fell in {where}, where a fair deal gives {fair:.0%}."
    return None


def _favours_cells(order: Input, free: list[Cell], placed: list[list[Cell]]) -> str | None:
    """Tests how often each cell and, where they are few, each pair and each whole board has the mines."""
    rows, cols, count = (order[name] for name in ("rows", "cols", "count"))
    sizes = [size for size in sorted({1, min(2, count), count}) if math.comb(len(free), size) <= _MOST_SETS_COUNTED]
    # By Chernoff's bound, a fair count is this surprising with a chance of at most 2 * exp(-limit).
    limit = math.log(2 * sum(math.comb(len(free), size) for size in sizes) / _FALSE_ALARM)
    for size in sizes:
        seen = Counter(cells for mines in placed for cells in combinations(mines, size))
        fair = math.comb(count, size) / math.comb(len(free), size)
        worst = max(combinations(free, size), key=lambda cells: _surprise(seen[cells] / len(placed), fair))
        if len(placed) * _surprise(seen[worst] / len(placed), fair) > limit:
            return (
                f"On {rows}x{cols} with a count of {count}, {seen[worst]:,} of {len(placed):,} seeds put mines at "
                f"{' and '.join(map(str, worst))}, where a fair deal gives about {fair * len(placed):,.0f}."
            )
    return None


def _surprise(share: float, fair: float) -> float:
    """The Kullback-Leibler divergence of one coin from another."""
    return sum(p * math.log(p / q) for p, q in ((share, fair), (1 - share, 1 - fair)) if p)


def _uniformity(rows: int, cols: int, count: int, click: tuple[int, int], boards: int) -> Property:
    def inputs(random: Random) -> Iterator[Input]:
        # All different, or two would be sure to give the same board.
        return (
            deal(rows, cols, count, click, seed) for seed in dict.fromkeys(below(random, SEEDS) for _ in range(boards))
        )

    return Property("the test of fairness", "not-uniform", inputs, _not_uniform)


PROPERTIES = (
    Property("the same seed twice", "ignores-seed", _twice, _not_repeated, again_elsewhere=True),
    *(_uniformity(*each) for each in _TRIALS),
)
