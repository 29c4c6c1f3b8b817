"""What is the same for every kata whose whole input is one grid of two symbols."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from judge.kit.cases import random_grid, random_grids, tiny_grids
from judge.kit.grids import Grid, drawn, filled, shape_objection, symbol_objection, transposed
from judge.kit.shrinking import simpler_grids
from judge.model.value_types import Input


@dataclass(frozen=True)
class OneGrid:
    name: str
    plain: str
    marked: str
    max_side: int

    def objection(self, **arguments: Grid) -> str | None:
        grid = arguments[self.name]
        return shape_objection(grid, self.max_side) or symbol_objection(grid, self.plain + self.marked)

    def simpler(self, **arguments: Grid) -> Iterator[Input]:
        return ({self.name: grid} for grid, _, _ in simpler_grids(arguments[self.name], self.marked, self.plain))

    def random_input(self, random: Random) -> Input:
        return {self.name: random_grid(random, self.plain, self.marked, 12)}

    def cases(self, edge_cases: dict[str, str]) -> Callable[[Random], Iterator[tuple[str, Input]]]:
        """The kata's own drawn cases, every tiny grid, random ones, and the largest."""

        def cases(random: Random) -> Iterator[tuple[str, Input]]:
            named = [
                (name, grid) for name, each in edge_cases.items() for grid in (drawn(each), transposed(drawn(each)))
            ]
            named += [("every grid up to 3x3", grid) for grid in tiny_grids(self.plain + self.marked)]
            named += [("a random grid", grid) for grid in random_grids(random, self.plain, self.marked, self.max_side)]
            named += [
                ("the largest grid", filled(self.max_side, self.max_side, each)) for each in (self.plain, self.marked)
            ]
            return ((name, {self.name: grid}) for name, grid in named)

        return cases
