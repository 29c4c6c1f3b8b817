"""A grade is a record with the rubric and the teacher's overrides applied."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from judge.classroom.gradebook_export import Row
from judge.classroom.overrides import Override
from judge.classroom.records import Record, Stored
from judge.classroom.result import NOT_GRADED
from judge.classroom.rubric import Score
from judge.classroom.student import Student


class MarkScale(NamedTuple):
    """Turns the rubric's points into marks, which are what people are shown. With a gradebook, they are its figures."""

    most_points: float
    out_of: float

    def mark(self, points: float) -> float:
        return round(points / self.most_points * self.out_of, 2) if self.most_points else 0

    def text(self, points: float | None) -> str:
        return "no score" if points is None else f"{self.mark(points):g} of {self.out_of:g}"


def mark_scale(most: dict[str, float], gradebook_points: float | None) -> MarkScale:
    points = round(sum(most.values()), 2)
    return MarkScale(points, gradebook_points or points)


@dataclass(frozen=True)
class Grade:
    record: Record
    listed: Student  # with the name and section that the gradebook has, if it has them
    late: bool
    score: Score | None  # by the rubric
    judged_total: float | None  # None for a student who could not be graded
    scale: MarkScale
    override: Override
    is_other_kata: bool

    @property
    def student(self) -> Student:
        return self.record.student

    @property
    def total(self) -> float | None:
        own = self.override.score
        return own.applied(self.judged_total, self.scale.most_points) if own else self.judged_total

    @property
    def mark(self) -> float | None:
        return None if self.total is None else self.scale.mark(self.total)

    @property
    def is_overruled(self) -> bool:
        return bool(self.override.score) and self.total is not None


def grade_of(
    record: Record, stored: Stored, override: Override | None, rows: Sequence[Row], gradebook_points: float | None
) -> Grade:
    """Scores a record. `rows` are its own in the gradebook: one, or those of a group."""
    result, override = record.result, override or Override(record.student)
    is_late = record.late or (bool(rows) and all(row.late for row in rows))
    late = is_late if override.late is None else override.late
    is_other_kata = bool(stored.kata) and result.problem not in ("", stored.kata) and result.verdict != "not_started"
    score, total, most = None, None, stored.rubric.most
    if record.fixed:
        total, most = record.fixed.total, record.fixed.most or most
    elif result.verdict != NOT_GRADED and not is_other_kata:
        score = stored.rubric.score(result, late)
        total = score.total
    listed = record.student
    if len(rows) == 1:
        listed = listed._replace(name=rows[0].name or listed.name, section=rows[0].section or listed.section)
    return Grade(record, listed, late, score, total, mark_scale(most, gradebook_points), override, is_other_kata)
