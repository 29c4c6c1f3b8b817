"""Where in a rejected solution to look."""

from dataclasses import dataclass
from typing import Any

from judge.model.outcome import Switch, Variables
from judge.model.value_types import Cell


@dataclass(frozen=True)
class Repair:
    """A change to the user's own code, with which it passes every case."""

    lines: tuple[int, ...]
    changes: int  # one, or two
    adds_statement: bool
    other_lines: tuple[int, ...] = ()  # where another change would do as well
    diff: str | None = None  # only if it was asked for


@dataclass(frozen=True)
class Wrote:
    """The first cell, in the order of the run, to be given a value that ended up wrong."""

    cell: Cell
    value: Any
    line: int
    variables: Variables


@dataclass(frozen=True)
class Missed:
    """A cell that was left as it was, though the fill got to its neighbour."""

    cell: Cell
    neighbour: Cell
    switch: Switch | None  # the test that turned it away


@dataclass(frozen=True)
class Leads:
    repair: Repair | None = None
    wrote: Wrote | None = None
    missed: Missed | None = None
    is_flat: bool = False  # the answer is a plain list, so a cell is (0, index)
