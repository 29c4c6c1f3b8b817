"""The rules that a player uses, easiest first, each giving its reason in words."""

from collections.abc import Iterator
from typing import NamedTuple

from judge.mines.cellsets import members, without
from judge.mines.field import BoardError, Field


class Finding(NamedTuple):
    cell: int
    is_mine: bool
    rule: str
    reason: str


class Number(NamedTuple):
    """An open cell, with its neighbours that are still unsettled and the mines that it still needs."""

    cell: int
    shown: int
    unsettled: int
    needs: int


# The safe cells, the mines, the rule and the reason.
_Step = tuple[int, int, str, str]


class Deduction:
    def __init__(self, field: Field, shown: dict[int, int], hidden: int) -> None:
        self.findings: list[Finding] = []
        self.unsettled = hidden
        self.mines = 0
        self._field = field
        self._shown = shown

    def numbers(self) -> dict[int, Number]:
        around, numbers = self._field.around, {}
        for cell, shown in self._shown.items():
            unsettled, needs = around[cell] & self.unsettled, shown - (around[cell] & self.mines).bit_count()
            if not 0 <= needs <= unsettled.bit_count():
                raise BoardError(
                    f"the {shown} at {self._field.mention(cell)} does not fit the cells and numbers around it"
                )
            if unsettled:
                numbers[cell] = Number(cell, shown, unsettled, needs)
        self._shown = {cell: number.shown for cell, number in numbers.items()}
        return numbers

    def run(self) -> None:
        """Apply the easiest rule that finds anything, until none does."""
        while numbers := self.numbers():
            rules = (self._all_mines, self._all_found, self._pairs)
            if not (steps := next(filter(None, ([*rule(numbers)] for rule in rules)), None)):
                return
            for step in steps:
                self.settle(*step)

    def settle(self, safe: int, mines: int, rule: str, reason: str) -> None:
        for cells, is_mine in (mines, True), (safe, False):
            cells &= self.unsettled
            self.findings += [Finding(cell, is_mine, rule, reason) for cell in members(cells)]
            self.unsettled ^= cells
            self.mines |= cells if is_mine else 0

    def _all_mines(self, numbers: dict[int, Number]) -> Iterator[_Step]:
        for each in numbers.values():
            if each.needs == each.unsettled.bit_count():
                yield (
                    0,
                    each.unsettled,
                    "all-mines",
                    f"{self._the(each)} has no other neighbours left to hold its mines.",
                )

    def _all_found(self, numbers: dict[int, Number]) -> Iterator[_Step]:
        for each in numbers.values():
            if not each.needs:
                mines = self._names(self._field.around[each.cell] & self.mines)
                has = f"already has its mines, at {mines}" if each.shown else "has no mine around it"
                yield each.unsettled, 0, "all-found", f"{self._the(each)} {has}."

    def _pairs(self, numbers: dict[int, Number]) -> Iterator[_Step]:
        for big in numbers.values():
            near = [numbers[cell] for cell in members(self._field.grow(big.unsettled)) if cell in numbers]
            smalls = [
                small
                for small in near
                if small.unsettled != big.unsettled
                and big.needs - small.needs == without(big.unsettled, small.unsettled).bit_count()
            ]
            ones = {without(big.unsettled, small.unsettled) for small in smalls if small.needs == 1}
            for small in smalls:
                name = {(1, 1): "1-1", (1, 2): "1-2-1" if len(ones) > 1 else "1-2"}.get(
                    (small.needs, big.needs), "pair"
                )
                yield *self._split(small, big), name, self._pair_reason(name, small, big)

    @staticmethod
    def _split(small: Number, big: Number) -> tuple[int, int]:
        return without(small.unsettled, big.unsettled), without(big.unsettled, small.unsettled)

    def _pair_reason(self, name: str, small: Number, big: Number) -> str:
        safe, mines = self._split(small, big)
        opening = "" if name == "pair" else f"A {name} pattern. "
        if not mines:
            return (
                f"{opening}{self._the(big)} needs {big.needs} more among cells that all touch "
                f"{self._the(small, 'the')}, which needs no more than that, so its other neighbours are safe."
            )
        return (
            f"{opening}{self._the(big)} needs {big.needs} more, and {self._the(small, 'the')} allows only "
            f"{small.needs} in the cells that they share. So the rest must be at {self._names(mines)}"
            + (f", and the other neighbours of {self._the(small, 'the')} are safe." if safe else ".")
        )

    def _the(self, number: Number, article: str = "The") -> str:
        return f"{article} {number.shown} at {self._field.mention(number.cell)}"

    def _names(self, cells: int) -> str:
        names = [self._field.mention(cell) for cell in members(cells)]
        return ", ".join(names[:8]) + (" and more" if len(names) > 8 else "")
