"""The results that are built on reports: comparisons, traces, interviews, grades and checks of a problem."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from judge.model.problem import Picture
from judge.model.report import Cell, Report, Step


@dataclass(frozen=True)
class Sample:
    """What one solution needs on one input of a comparison."""

    size: int
    label: str
    seconds: tuple[float, ...]  # in the order of the rounds
    depth: int | None
    frontier: int | None
    bytes: int | None

    @property
    def median(self) -> float:
        return sorted(self.seconds)[len(self.seconds) // 2]


@dataclass(frozen=True)
class Contender:
    name: str
    report: Report
    samples: tuple[Sample, ...] = ()


@dataclass(frozen=True)
class Comparison:
    contenders: tuple[Contender, ...]
    bound: str
    unit: str
    recursion_limit: int
    fastest: str | None
    conclusion: str


@dataclass(frozen=True)
class Trace:
    name: str
    message: str
    lines: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
    followed: bool = False
    right: bool = False
    wrong_cell: Cell | None = None
    # Steps count from 1. A cell that is wrong because it was left alone has the last step.
    wrong_step: int | None = None
    overflow_step: int | None = None


@dataclass(frozen=True)
class Replay:
    """Traces of one case."""

    input: dict[str, Any]
    picture: Picture
    recursion_limit: int
    traces: tuple[Trace, ...]


@dataclass(frozen=True)
class Attempt:
    seconds: float
    report: Report


@dataclass(frozen=True)
class Interview:
    attempts: tuple[Attempt, ...]
    seconds_to_accepted: float | None
    questions: tuple[str, ...]


@dataclass(frozen=True)
class Score:
    """Points for correctness, stack and growth."""

    earned: dict[str, float]
    most: dict[str, float]

    @property
    def total(self) -> float:
        return round(sum(self.earned.values()), 2)

    @property
    def out_of(self) -> float:
        return round(sum(self.most.values()), 2)


@dataclass(frozen=True)
class Grade:
    student: str
    id: str
    file: str
    late: bool
    report: Report | None
    score: Score
    summary: str
    notes: tuple[str, ...]


class Verified(NamedTuple):
    """One check of a problem itself."""

    name: str
    trouble: str | None
