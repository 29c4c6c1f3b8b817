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
    verdict: str
    stack: str
    growth: str
    mistake: str
    problem: str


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
        report, brief = grade.report, replace(grade, report=None)
        if report:
            row = Row(
                brief,
                page,
                report.verdict,
                report.stack.verdict,
                report.growth.verdict,
                report.mistake or "",
                report.problem,
            )
        else:
            row = Row(brief, page, NOT_GRADED, "skipped", "skipped", "", "")
        self.rows.append(row)
        for title in _troubles(row) or [_SOUND]:
            example = None if title == _SOUND else report
            self._groups.setdefault(title, Group(title, example)).rows.append(row)


def _troubles(row: Row) -> list[str]:
    if row.verdict != "accepted":
        return [row.mistake or row.verdict.replace("_", " ")]
    deep, slow = row.stack in ("unsafe", "raised_limit"), row.growth == "exceeds"
    return ["correct, but needs a deep stack"] * deep + ["correct, but exceeds the bound"] * slow
