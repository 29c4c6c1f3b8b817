"""What is the same for every kata whose whole input is one grid of two symbols."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from judge.kit.cases import random_grid, random_grids, tiny_grids
from judge.kit.extremes import chequered, strips, symmetries
from judge.kit.grids import Rows, drawn, filled, grid_objection
from judge.kit.shapes import winding
from judge.kit.shrinking import simpler_grids
from judge.model.value_types import Input


@dataclass(frozen=True)
class OneGrid:
    name: str
    plain: str
    marked: str
    max_side: int

    def objection(self, **arguments: Rows) -> str | None:
        return grid_objection(arguments[self.name], self.max_side, self.plain + self.marked)

    def simpler(self, **arguments: Rows) -> Iterator[Input]:
        return ({self.name: grid} for grid, _, _ in simpler_grids(arguments[self.name], self.marked, self.plain))

    def random_input(self, random: Random) -> Input:
        return {self.name: random_grid(random, self.plain, self.marked, min(12, self.max_side))}

    def cases(self, edge_cases: dict[str, str]) -> Callable[[Random], Iterator[tuple[str, Input]]]:
        """The kata's own drawn cases in every turn, every tiny grid, random ones, and the extremes."""

        def cases(random: Random) -> Iterator[tuple[str, Input]]:
            for name, picture in edge_cases.items():
                for grid, _, _ in symmetries(drawn(picture)):
                    yield name, {self.name: grid}
            for grid in tiny_grids(self.plain + self.marked, min(3, self.max_side)):
                yield "every grid up to 3x3", {self.name: grid}
            for grid in random_grids(random, self.plain, self.marked, self.max_side):
                yield "a random grid", {self.name: grid}
            for value in self.plain, self.marked:
                yield "the largest grid", {self.name: filled(self.max_side, self.max_side, value)}
            for rows, cols in *strips(self.max_side), (self.max_side, self.max_side):
                yield "a chequered grid", {self.name: chequered(rows, cols, self.marked, self.plain)}

        return cases

    def nearly_plain(self, rows: int, cols: int) -> Input:
        """The last cell is marked, so that a shortcut for plain grids cannot hide slow code."""
        grid = filled(rows, cols, self.plain)
        grid[-1][-1] = self.marked
        return {self.name: grid}

    def corridor(self, side: int) -> Input:
        """Three cells wide, so that the middle one touches no wall."""
        return {self.name: winding(side, self.plain, self.marked, width=3)}

    def turned(self, build: Callable[[int], Input]) -> Callable[[int], Input]:
        """The same grids with rows as columns, and what was first last."""
        return lambda side: {self.name: symmetries(build(side)[self.name])[-1][0]}
