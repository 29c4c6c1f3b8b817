"""The result records. Checks fill them in, and every view reads from them."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

Verdict = Literal[
    "accepted", "wrong_answer", "runtime_error", "time_limit", "memory_limit", "compile_error", "not_started"
]
StackVerdict = Literal["safe", "raised_limit", "unsafe", "skipped"]
GrowthVerdict = Literal["within", "exceeds", "unclear", "skipped"]
Cell = tuple[int, int]


@dataclass(frozen=True)
class Note:
    """Something worth knowing that does not change a verdict."""

    message: str
    line: int | None = None


@dataclass(frozen=True)
class Example:
    """One case, and what the solution did with it."""

    input: dict[str, Any]
    expected: Any
    actual: Any
    returned: bool
    prints: str = ""
    marked_cell: Cell | None = None
    wrong_cells: tuple[Cell, ...] = ()
    grids: tuple[str, ...] = ()  # the arguments to draw as grids, and "answer" if that is one
    one_of_many: bool = False  # whether other answers than `expected` are right too


@dataclass(frozen=True)
class Diagnosis:
    """A named mistake."""

    mistake: str
    observed: str
    explanation: str

    def __str__(self) -> str:
        return f"{self.observed} {self.explanation}".strip()


@dataclass(frozen=True)
class Failure:
    example: Example
    origin: str
    line: int | None = None
    traceback: str | None = None
    previous_input: dict[str, Any] | None = None
    diagnosis: Diagnosis | None = None
    replays: bool = True  # false where it takes many calls to see


@dataclass(frozen=True)
class Correctness:
    passed: int = 0
    total: int = 0
    not_run: int = 0
    failure: Failure | None = None
    # The user's own case, when it passed.
    example: Example | None = None


@dataclass(frozen=True)
class Overflow:
    """The smallest input of one shape that overflows the stack."""

    shape: str
    size: int
    label: str
    message: str


@dataclass(frozen=True)
class Stack:
    verdict: StackVerdict = "skipped"
    message: str = ""
    max_depth: int | None = None
    depth_grows: bool | None = None
    overflows: tuple[Overflow, ...] = ()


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
    reference_seconds: float | None

    @property
    def seconds_per_unit(self) -> float:
        return self.seconds / self.size


@dataclass(frozen=True)
class Memory:
    size: int
    label: str
    bytes: int


@dataclass(frozen=True)
class Growth:
    verdict: GrowthVerdict = "skipped"
    message: str = ""
    exponent: float | None = None
    line: int | None = None
    points: tuple[Point, ...] = ()
    timings: tuple[Timing, ...] = ()
    peak_memory: Memory | None = None


@dataclass(frozen=True)
class Report:
    problem: str
    unit: str
    language: str
    seed: int
    file: str
    entry: str | None
    verdict: Verdict
    message: str
    next_step: str
    line: int | None = None  # where it failed to compile, crashed or was stopped
    notes: tuple[Note, ...] = ()
    correctness: Correctness = Correctness()
    stack: Stack = Stack()
    growth: Growth = Growth()
    protections: tuple[str, ...] = ()
    # The file's code by line number, so that a view can quote the line that it names.
    lines: tuple[str, ...] = ()

    def passes(self, strict: bool = False) -> bool:
        """Whether the solution is accepted and, if `strict`, also safe and within the bound."""
        sound = self.stack.verdict == "safe" and self.growth.verdict == "within"
        return self.verdict == "accepted" and (sound or not strict)

    @property
    def mistake(self) -> str | None:
        failure = self.correctness.failure
        return failure.diagnosis.mistake if failure and failure.diagnosis else None

    def code_at(self, line: int | None) -> str:
        return self.lines[line - 1].strip() if line and 0 < line <= len(self.lines) else ""


class Step(NamedTuple):
    """One cell changing."""

    cell: Cell
    value: Any
    line: int
    depth: int
    frontier: int | None
    calls: tuple[str, ...]  # the innermost few, innermost first
    pending: tuple[str, ...]  # the frontier, with its middle left out if it is long
