"""A field with its mines."""

from dataclasses import dataclass
from functools import cached_property

from judge.mines.cellsets import members, without
from judge.mines.field import Field


@dataclass(frozen=True)
class Board:
    field: Field
    mine_set: int
    click: int  # the first

    @property
    def mines(self) -> list[int]:
        return members(self.mine_set)

    @cached_property
    def counts(self) -> list[int]:
        """For each cell, the mines among its neighbours."""
        counts = [0] * self.field.size
        for mine in self.mines:
            for cell in self.field.neighbours(mine):
                counts[cell] += 1
        return counts

    @cached_property
    def zeros(self) -> int:
        return self.field.everything ^ self.field.grow(self.mine_set)

    def opening(self, cell: int) -> int:
        """The set of cells that a click on this safe cell opens."""
        opened = front = 1 << cell
        while front := without(self.field.grow(front & self.zeros), opened):
            opened |= front
        return opened

    @cached_property
    def three_bv(self) -> int:
        """The least clicks that clear the board: one for each region of zeros, and one for each cell besides."""
        clicks = (self.field.everything ^ (self.mine_set | self.field.grow(self.zeros))).bit_count()
        unseen = set(members(self.zeros))
        while unseen:
            clicks += 1
            region = [unseen.pop()]
            for cell in region:
                found = unseen.intersection(self.field.neighbours(cell))
                unseen -= found
                region += found
        return clicks
