"""What a problem declares. The checks know a problem through these records alone."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from judge.model.outcome import Trial
from judge.model.report import Reading
from judge.model.signature import Signature
from judge.model.value_types import Cell, Input

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

VERSIONS = (1, 2)  # the second only adds to the first


@dataclass(frozen=True)
class Shape:
    """A family of ever larger inputs, for the stack and growth checks."""

    name: str
    build: Callable[[int], Input]
    steps: tuple[int, ...]
    title: str = ""
    thorough_steps: tuple[int, ...] = ()
    # Where work is counted: at the first three always, and at the others to settle a doubt. By default, `steps`.
    counted_steps: tuple[int, ...] | None = None

    @property
    def counted(self) -> tuple[int, ...]:
        return self.steps if self.counted_steps is None else self.counted_steps


@dataclass(frozen=True)
class Property:
    """Something that must hold across the answers to many inputs."""

    name: str
    mistake: str  # the file in the gallery that breaks it
    inputs: Callable[[Random], Iterable[Input]]
    # Given the inputs and their answers, a sentence on what is wrong, or None.
    complaint: Callable[[list[Input], list[Any]], str | None]
    # Give all the inputs a second time, in another process. `complaint` then gets both rounds.
    again_elsewhere: bool = False


class Probe(NamedTuple):
    """An input on which a right solution may take long. If it takes more counted steps than this, it gets the note."""

    input: Input
    most_work: int
    note: str


@dataclass(frozen=True)
class Picture:
    """An input as a trace draws it: a grid, or one row of nodes with their places and links."""

    cells: list[list[Any]]
    start: tuple[int, int] | None = None
    plain: tuple[Any, ...] = ()  # values that are shown by shading alone, so that the others stand out
    places: tuple[tuple[float, float], ...] = ()
    links: tuple[tuple[int, int], ...] = ()
    badges: tuple[tuple[int, str], ...] = ()  # nodes with a word that goes beside their number


class Quantity(NamedTuple):
    """What a kata is about, such as minutes or clicks, as a trace shows it at each step."""

    name: str
    # Given the input, a figure for some cells of the picture. A trace shows that of the cell that it is at.
    by_cell: Callable[..., Mapping[Cell, int]]
    is_counted: bool = False  # the figures only number the parts, and a trace counts those that it has reached


@dataclass(frozen=True)
class SearchRules:
    """What is true of any search that solves a kata."""

    steps: tuple[tuple[int, int], ...] = ()  # from a cell to its neighbours, in a grid
    # What a mark is for: to "stay" for good, to keep a cell off the present "path", or to keep an "answer" for it.
    marks: Literal["stay", "path", "answer"] = "stay"
    by_distance: bool = False  # each cell must be reached by a shortest way
    has_rim: bool = False  # the search reaches some cells, and does not go on from them


@dataclass(frozen=True)
class Trusted:
    """An oracle that is a solution, in any language. It runs in a child process, as any other does."""

    file: str  # its path from the kata's folder


class Evidence(Protocol):
    """A failure, and the means to experiment on the solution that produced it."""

    @property
    def failure(self) -> Trial: ...

    def trials(self, inputs: Sequence[Input], work_cap: int | None = None) -> list[Trial]:
        """Run each input in a newly loaded solution. With a cap, count work and stop at the cap."""


# Given the evidence, a sentence on what happened if the mistake is surely there, else None.
Recogniser = Callable[[Evidence], str | None]


def no_objection(**arguments: Any) -> None:
    return None


def _on_copies(function: Callable[..., Any]) -> Callable[..., Any]:
    def call(*values: Any, **arguments: Any) -> Any:
        # Through JSON, as a solution gets them. A deep copy would keep two rows that are one list as one.
        values, arguments = json.loads(json.dumps([values, arguments]))
        return function(*values, **arguments)

    return call


@dataclass(frozen=True, kw_only=True, eq=False)
class Problem:
    """A kata. Each function that takes an input gets it as keyword arguments. See docs/reference/kata-format.md."""

    version: int
    title: str
    signature: Signature
    # The measure of an input in which the bound is stated, and its greatest legal value.
    size: Callable[..., int]
    largest: int
    oracle: Callable[..., Any] | Trusted
    cases: Callable[[Random], Iterable[tuple[str, Input]]]
    shapes: tuple[Shape, ...]

    examples: tuple[Input, ...] = ()  # the inputs of the statement's examples
    teaches: str = ""
    bound: str = "O(N)"  # if it is empty, the bound is the growth of the trusted solution
    power: float = 1  # work may grow as size to this power
    no_bound: str = ""  # why growth is not judged, if it is not
    unit: str = "item"
    label: Callable[..., str] | None = None
    # Why an input is outside the contract, or None if it is inside.
    objection: Callable[..., str | None] = no_objection
    # Where many answers are right: given one and the input, what is wrong with it, or None.
    check: Callable[..., str | None] | None = None
    # For partial credit, the kind of an input in words. By default, the name of its case.
    group: Callable[..., str] | None = None
    properties: tuple[Property, ...] = ()
    probes: tuple[Probe, ...] = ()
    # Legal inputs that are one step simpler, the boldest first.
    simpler: Callable[..., Iterable[Input]] = lambda **arguments: ()
    strategy: Callable[[], "SearchStrategy[Input]"] | None = None
    # By the name of a file in mistakes/. A mistake without one is recognised by behaving just like its file.
    recognisers: dict[str, Recogniser] = field(default_factory=dict)
    picture: Callable[..., Picture] | None = None
    key: dict[Any, str] = field(default_factory=dict)  # what the values in a picture's cells mean
    quantity: Quantity | None = None
    search: SearchRules | None = None
    # Given the right answer, a cell of the picture and the input: the cells to which the fill goes on from there.
    spreads_to: Callable[..., Iterable[tuple[int, int]]] | None = None
    # For a kata that fills something: inputs for a lecture, by name. The first is the default.
    teaching_inputs: dict[str, Input] = field(default_factory=dict)
    reference: str = "bfs"
    rung: int = 0
    reading: Reading | None = None
    folder: Path = Path()  # set when it is loaded

    def __post_init__(self) -> None:
        if self.version not in VERSIONS:
            raise ValueError(f"this judge reads problems of version 1 or 2, not {self.version!r}")
        if self.signature.answer_type.kind == "none":
            raise ValueError("the signature needs a type that it returns, or in_place")
        if self.power < 1:
            raise ValueError("power must be 1 or more: choose a smaller `size` for a lower bound")

    def working_on_copies(self) -> "Problem":
        """The same kata with its functions given copies, since an author's may change their input."""
        given = {name: getattr(self, name) for name in ("oracle", "check", "objection", "simpler", "group", "picture")}
        guarded: dict[str, Any] = {
            name: _on_copies(each) for name, each in given.items() if callable(each) and each is not no_objection
        }
        return replace(self, **guarded)

    @property
    def trusted_file(self) -> Path | None:
        return self.folder / self.oracle.file if isinstance(self.oracle, Trusted) else None

    @property
    def oracle_name(self) -> str:
        return "trusted solution" if self.trusted_file else "kata's oracle"

    @property
    def states_its_rules(self) -> bool:
        """Whether the kata can tell a legal input from any other."""
        return self.objection is not no_objection

    @property
    def answer_has_places(self) -> bool:
        """Whether each item of an answer can be held against the one at its place in the oracle's."""
        return not (self.check or self.signature.any_order or self.signature.methods)

    @property
    def name(self) -> str:
        return self.folder.name.replace("_", "-")
