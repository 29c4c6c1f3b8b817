"""The facts that a judging finds. Checks fill them in, and views put them into words.

A folder of results stores these records, so a new field goes last, with a default. Any other change needs a migration.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from judge.model.outcome import Ending, Trial
from judge.model.record import Variables
from judge.model.signature import Signature
from judge.model.value_types import Cell, Input

Verdict = Literal[
    "accepted",
    "wrong_answer",
    "runtime_error",
    "time_limit",
    "memory_limit",
    "compile_error",
    "not_started",
    "undecided",  # it fails a case that may not be a fair one
]
StackVerdict = Literal["safe", "raised_limit", "unsafe", "skipped"]
GrowthVerdict = Literal["within", "exceeds", "unclear", "skipped"]


VERDICTS: dict[Ending, Verdict] = {
    "returned": "wrong_answer",
    "raised": "runtime_error",
    "overflowed": "runtime_error",
    "died": "runtime_error",
    "out_of_time": "time_limit",
    "out_of_work": "time_limit",
    "out_of_memory": "memory_limit",
}


@dataclass(frozen=True)
class Repair:
    """A change to the user's own code, with which it passes every case."""

    lines: tuple[int, ...]
    changes: int  # how many slips it undoes: up to three
    adds_statement: bool
    other_lines: tuple[int, ...] = ()  # where another change would do as well
    diff: str | None = None  # None unless the fix was asked for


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


@dataclass(frozen=True)
class Sketch:
    """The small input on which a finding was made."""

    input: Input
    label: str
    cells: list[list[Any]] | None  # its picture, if that is a grid
    cell: Cell | None  # the one that the finding is about
    visits: list[list[int]] | None = None  # how often the search went on from each cell
    is_cut: bool = False  # the run had not ended


OF_AN_EDIT = ("helps", "gets-further")  # the kinds of finding that tell of a change which helps, and of no idea


@dataclass(frozen=True)
class Finding:
    """A law of searching that the solution was seen to break. views/findings.py has the words for each kind."""

    kind: str
    lines: tuple[int, ...]
    facts: dict[str, str | int]
    sketch: Sketch | None = None


@dataclass(frozen=True)
class Leads:
    """Where in a rejected solution to look."""

    repair: Repair | None = None
    wrote: Wrote | None = None
    missed: Missed | None = None
    is_flat: bool = False  # the answer is a plain list, so a cell is (0, index)
    fewest_edits: int = 0  # with which it would pass, even if they would mislead as a repair


@dataclass(frozen=True)
class Note:
    """Something worth knowing that does not change a verdict. views/wording.py has the words for each kind."""

    kind: str
    details: tuple[str, ...] = ()  # names and numbers, or the words of a compiler, an exception or a kata
    line: int | None = None
    only_if_rejected: bool = False
    trial: Trial | None = None  # the trial that the note is about


@dataclass(frozen=True)
class Diagnosis:
    """A mistake from the kata's gallery, with what showed it."""

    mistake: str
    observed: str
    explanation: str

    def __str__(self) -> str:
        return f"{self.observed} {self.explanation}".strip()


@dataclass(frozen=True)
class Failure:
    """The trial for which a solution is rejected."""

    trial: Trial
    # What the same loaded solution had been given before.
    history: Sequence[Input] = ()
    diagnosis: Diagnosis | None = None
    # If it is a property of many answers that failed, what was seen.
    broken: str | None = None
    replays: bool = True  # false where no one case shows it
    loop: int | None = None  # at a limit, the line that holds the counted work
    findings: tuple[Finding, ...] = ()

    @property
    def previous_input(self) -> Input | None:
        return self.history[-1] if self.history else None


@dataclass(frozen=True)
class CaseGroup:
    """How a rejected solution did on one kind of input."""

    name: str
    passed: int
    total: int
    free: int  # how many an empty answer passes
    not_run: int = 0  # of the total, since the solution had to be stopped on another

    def __post_init__(self) -> None:
        if not (0 <= self.passed <= self.total and 0 <= self.free < self.total):
            raise ValueError("the counts of a group of cases do not fit together")

    @property
    def credit(self) -> float:
        """The share of the cases that are right, beyond those that an empty answer passes."""
        return max(0, self.passed - self.free) / (self.total - self.free)


@dataclass(frozen=True)
class Correctness:
    passed: int = 0
    total: int = 0
    not_run: int = 0
    failure: Failure | None = None
    own_case: Trial | None = None  # the last of the user's own, when all passed
    earlier_own_cases: tuple[Trial, ...] = ()  # the few own cases before the last
    groups: tuple[CaseGroup, ...] = ()  # of a rejected solution, if it is to get a mark

    def then(self, more: "Correctness") -> "Correctness":
        return Correctness(self.passed + more.passed, self.total + more.total, more.not_run, more.failure)


@dataclass(frozen=True)
class Drawing:
    """What a view needs, besides a trial, to draw it."""

    signature: Signature
    start: Cell | None
    wrong_cells: tuple[Cell, ...]
    one_of_many: bool  # whether other answers than the expected one are right too


@dataclass(frozen=True)
class Overflow:
    """The smallest input of one shape that overflows the stack."""

    shape: str
    title: str
    size: int
    label: str
    fine_label: str | None = None  # the label of the largest input that does not overflow


@dataclass(frozen=True)
class TooSlow:
    """An input that was given up or left out, because the solution takes too long on it."""

    name: str
    label: str


@dataclass(frozen=True)
class Stack:
    verdict: StackVerdict = "skipped"
    max_depth: int | None = None
    deepest_at: str | None = None  # the label of that input
    depth_grows: bool | None = None
    overflows: tuple[Overflow, ...] = ()
    fine_up_to: str | None = None  # the label of the largest input, if none overflowed
    too_slow: TooSlow | None = None  # an input that was not tried, and might have overflowed


@dataclass(frozen=True)
class Point:
    size: int
    work: int
    seconds: float


@dataclass(frozen=True)
class Timing:
    size: int
    label: str
    seconds: float
    reference_seconds: float | None = None

    @property
    def seconds_per_unit(self) -> float:
        return self.seconds / self.size


@dataclass(frozen=True)
class Memory:
    size: int
    label: str
    bytes: int


@dataclass(frozen=True)
class Doubt:
    kind: Literal["not_counted", "numpy", "hidden_copies", "clock", "too_slow"]
    line: int | None = None  # the first line that uses NumPy
    exponent: float | None = None  # the exponent by the clock
    too_slow: TooSlow | None = None


@dataclass(frozen=True)
class Growth:
    verdict: GrowthVerdict = "skipped"
    bound: str = ""  # the kata's; or, if the verdict is "skipped", its reason for having none
    exponent: float | None = None
    is_at_least: bool = False  # the count was stopped, so the true exponent may be higher
    line: int | None = None
    doubt: Doubt | None = None  # why the verdict is "unclear"
    points: tuple[Point, ...] = ()
    timings: tuple[Timing, ...] = ()
    peak_memory: Memory | None = None
    findings: tuple[Finding, ...] = ()


class Reading(NamedTuple):
    """What is known of a problem whose kata is declared by its constraints."""

    constraints: tuple[str, ...]
    not_understood: tuple[str, ...] = ()  # sentences that may rule out an input
    several_answers: str = ""  # the sentence by which other answers than the oracle's may be right

    @property
    def is_unsettled(self) -> bool:
        """Whether the kata's problem.py still has a TO DO."""
        return bool(self.not_understood or self.several_answers)


@dataclass(frozen=True)
class Report:
    problem: str
    unit: str
    language: str
    seed: int
    file: str
    entry: str | None = None
    verdict: Verdict = "not_started"
    address: str = ""  # of the kata, as a command takes it
    cause: str = ""  # why the file could not be run, in the words of whatever read or compiled it
    foreign_language: str = ""  # the file's language, if the judge does not run it
    line: int | None = None  # where it failed to compile, crashed or was stopped
    notes: tuple[Note, ...] = ()
    correctness: Correctness = Correctness()
    drawing: Drawing | None = None  # of the failure or the own case
    earlier_drawings: tuple[Drawing, ...] = ()  # one for each of `correctness.earlier_own_cases`
    leads: Leads = field(default_factory=Leads)
    stack: Stack = Stack()
    growth: Growth = Growth()
    protections: tuple[str, ...] = ()
    # The file's code by line number, so that a view can quote the line that it names.
    lines: tuple[str, ...] = ()
    reading: Reading | None = None

    def passes(self, strict: bool = False) -> bool:
        """Whether the solution is accepted and, if `strict`, also sound."""
        return self.verdict == "accepted" and (not strict or is_sound(self.stack.verdict, self.growth.verdict))

    @property
    def mistake(self) -> str | None:
        failure = self.correctness.failure
        return failure.diagnosis.mistake if failure and failure.diagnosis else None

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self.correctness.failure.findings if self.correctness.failure else self.growth.findings

    def code_at(self, line: int | None) -> str:
        return self.lines[line - 1].strip() if line and 0 < line <= len(self.lines) else ""


def is_sound(stack: str, growth: str) -> bool:
    """Whether a solution's stack is safe, and its growth within the bound if the kata has one."""
    return stack == "safe" and growth in ("within", "skipped")


def sentence(text: str) -> str:
    """The text with a full stop. It may end in someone else's words, which have a stop of their own."""
    return text if text.endswith((".", "?", "!")) else f"{text}."
