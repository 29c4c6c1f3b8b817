"""All that can be known of a position, from what the player sees and nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass

from judge.mines.board import Board
from judge.mines.cellsets import members, set_of, without
from judge.mines.counting import MAX_STEPS, Clue, Component, Odds, TooHard, certain, combine, count_component, split
from judge.mines.deduction import Deduction, Finding
from judge.mines.field import BoardError, Field

MAX_CELLS = 10_000


@dataclass(frozen=True)
class Position:
    field: Field
    shown: Mapping[int, int]  # the number on each open cell
    mines: int | None  # on the whole field, if that is known

    @classmethod
    def of(cls, board: Board, opened: int) -> "Position":
        return cls(board.field, {cell: board.counts[cell] for cell in members(opened)}, board.mine_set.bit_count())

    @property
    def hidden(self) -> int:
        if self.field.size > MAX_CELLS:
            raise BoardError(f"The solver takes at most {MAX_CELLS:,} cells.")
        return self.field.everything ^ set_of(self.shown, self.field.size)


@dataclass(frozen=True)
class Analysis:
    findings: tuple[Finding, ...]
    # For each hidden cell. None without the total of mines, or if counting was given up.
    probabilities: dict[int, float] | None
    too_hard: bool
    # Whether there may be safe cells left, and none is sure. None if counting was given up.
    needs_guess: bool | None
    guess: int | None


def analyse(position: Position) -> Analysis:
    field = position.field
    deduction = Deduction(field, dict(position.shown), position.hidden)
    chances, too_hard = None, False
    try:
        deduction.run()
        components = _count([(each.unsettled, each.needs) for each in deduction.numbers().values()])
        for each in components:
            reason = "It is so in every placement of mines that fits the numbers around here."
            deduction.settle(*certain(each.ways, each.groups), "counting", reason)
        if position.mines is not None:
            odds = _odds(position)
            reason = f"It is so in every placement of {position.mines} mines that fits the numbers."
            deduction.settle(*certain(*odds), "total", reason)
            chances = _by_cell(odds)
    except TooHard:
        too_hard = True
    except BoardError as error:
        raise BoardError(f"This position is impossible: {error}.") from None

    stuck = bool(deduction.unsettled) and all(each.is_mine for each in deduction.findings)
    guess = None
    if stuck and chances:  # among equals, a hub would tell little
        guess = min(chances, key=lambda cell: (chances[cell], len(field.neighbours(cell)), cell))
    return Analysis(tuple(deduction.findings), chances, too_hard, None if stuck and too_hard else stuck, guess)


def probabilities(position: Position) -> dict[int, float]:
    """For each hidden cell, the exact chance that it is a mine."""
    if position.mines is None:
        raise BoardError("Probabilities need the total of mines.")
    try:
        return _by_cell(_odds(position))
    except TooHard:
        raise BoardError(f"This position is too hard to count within {MAX_STEPS:,} steps.") from None


def _odds(position: Position) -> Odds:
    around, hidden = position.field.around, position.hidden
    clues = [
        (around[cell] & hidden, number) for cell, number in position.shown.items() if number or around[cell] & hidden
    ]
    clues, safe, mines = _without_the_obvious(clues)
    components = _count(clues)
    free = without(hidden, safe | mines | sum(each.cells for each in components))
    ways, groups = combine(components, free, (position.mines or 0) - mines.bit_count())
    return Odds(ways, [*groups, (safe, 0), (mines, ways * mines.bit_count())])


def _without_the_obvious(clues: list[Clue]) -> tuple[list[Clue], int, int]:
    """The clues that are left when the single-number rules are done, and the safe cells and mines they found."""
    safe = mines = known = 0
    while True:
        left, before = [], known
        for cells, number in clues:
            number -= (cells & mines).bit_count()
            cells ^= cells & known
            if 0 < number < cells.bit_count():
                left.append((cells, number))
            elif number == 0:
                safe, known = safe | cells, known | cells
            elif number == cells.bit_count():
                mines, known = mines | cells, known | cells
            else:
                raise BoardError("no placement of mines fits the numbers")
        if known == before:
            return left, safe, mines
        clues = left


def _count(clues: list[Clue]) -> list[Component]:
    components, steps_left = [], MAX_STEPS
    for each in split(clues):
        components.append(count_component(each, steps_left))
        steps_left -= components[-1].steps
    return components


def _by_cell(odds: Odds) -> dict[int, float]:
    chances: dict[int, float] = {}
    for cells, mines in odds.groups:
        if cells:
            chances.update(dict.fromkeys(members(cells), mines / (odds.ways * cells.bit_count())))
    return chances
