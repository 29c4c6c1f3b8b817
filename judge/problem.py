"""What a problem declares. The checks know a problem through these records alone."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

# The arguments of one call, by name and in the signature's order.
Input = dict[str, Any]

Ending = Literal[
    "returned",
    "raised",  # an exception, or a call to exit
    "overflowed",  # ran out of stack
    "died",  # the process ended
    "out_of_time",
    "out_of_memory",
    "out_of_work",  # passed the cap on counted work
]


@dataclass(frozen=True)
class Signature:
    """The method to write. A type is `int`, `char`, `bool` or `list[...]` of a type."""

    method: str
    parameters: dict[str, str]
    returns: str


class Case(NamedTuple):
    name: str
    input: Input


@dataclass(frozen=True)
class Shape:
    """A family of ever larger inputs, for the stack and growth checks."""

    name: str
    title: str
    build: Callable[[int], Input]
    steps: tuple[int, ...]
    thorough_steps: tuple[int, ...] = ()
    # The steps at which work is counted: three always, and the others to settle a doubt.
    counted_steps: tuple[int, ...] = ()


@dataclass(frozen=True)
class Trial:
    """What a solution did with one input."""

    input: Input
    expected: Any
    actual: Any
    ending: Ending
    error: str | None = None
    work: Mapping[int, int] = field(default_factory=dict)  # by line, if it was counted
    depth: int = 0

    @property
    def right(self) -> bool:
        return self.ending == "returned" and self.actual == self.expected


class Evidence(Protocol):
    """A failure, and the means to experiment on the solution that produced it."""

    @property
    def failure(self) -> Trial: ...

    def trials(self, inputs: Sequence[Input], work_cap: int | None = None) -> list[Trial]:
        """Run each input in a newly loaded solution. With a cap, count work and stop at the cap."""


# Given the evidence, a sentence on what happened if the mistake is surely there, else None.
Recogniser = Callable[[Evidence], str | None]


@dataclass(frozen=True)
class Problem:
    """A kata. Each function that takes an input gets it as keyword arguments."""

    version: int
    folder: Path
    title: str
    teaches: str
    signature: Signature
    bound: str
    # The measure of an input in which the bound is linear, and the name of one unit of it.
    size: Callable[..., int]
    unit: str
    label: Callable[..., str]
    oracle: Callable[..., Any]
    # Why an input is outside the contract, or None if it is inside.
    objection: Callable[..., str | None]
    cases: Callable[[Random], Iterable[Case]]
    strategy: Callable[[], "SearchStrategy[Input]"]
    shapes: tuple[Shape, ...]
    reference: str
    marked_cell: Callable[..., tuple[int, int]]
    # Legal inputs that are one step simpler, the boldest first.
    simpler: Callable[..., Iterable[Input]]
    # By the name of the file in mistakes/ that shows and explains each.
    recognisers: dict[str, Recogniser]
    # Inputs for a lecture, by name. The first is the default.
    teaching_inputs: dict[str, Input]
    # Cell values that a picture shows by shading alone, so that the others stand out.
    plain_values: tuple[Any, ...]

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def statement(self) -> Path:
        return self.folder / "statement.md"
