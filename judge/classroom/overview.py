"""Sums up a class: a row for each student, and the students grouped by what went wrong."""

from dataclasses import dataclass, field, replace

from judge.classroom.grading import Grade
from judge.model.report import Report

NOT_GRADED = "not_graded"
_SOUND = "correct, safe and within the bound"


@dataclass(frozen=True)
class Row:
    grade: Grade  # without its report, which is large
    page: str
    verdict: str = NOT_GRADED
    stack: str = "skipped"
    growth: str = "skipped"
    mistake: str = ""
    problem: str = ""


@dataclass
class Group:
    title: str
    example: Report | None
    rows: list[Row] = field(default_factory=list)


class Overview:
    def __init__(self) -> None:
        self.rows: list[Row] = []
        self._groups: dict[str, Group] = {}

    @property
    def groups(self) -> list[Group]:
        """The commonest trouble first, and those without any last."""
        return sorted(self._groups.values(), key=lambda group: (group.title == _SOUND, -len(group.rows), group.title))

    @property
    def problems(self) -> list[str]:
        return sorted({row.problem for row in self.rows if row.problem and row.verdict != "not_started"})

    def add(self, grade: Grade, page: str) -> None:
        report, row = grade.report, Row(replace(grade, report=None), page)
        if report:
            row = replace(row, verdict=report.verdict, stack=report.stack.verdict, growth=report.growth.verdict)
            row = replace(row, mistake=report.mistake or "", problem=report.problem)
        self.rows.append(row)
        for title in _troubles(row) or [_SOUND]:
            example = None if title == _SOUND else report
            self._groups.setdefault(title, Group(title, example)).rows.append(row)


def _troubles(row: Row) -> list[str]:
    if row.verdict != "accepted":
        return [row.mistake or row.verdict.replace("_", " ")]
    troubles = []
    if row.stack != "safe":
        troubles.append("correct, but needs a deep stack")
    if row.growth == "exceeds":
        troubles.append("correct, but exceeds the bound")
    return troubles
