"""Sums up a class: each student's grade, who needs the teacher, and the students grouped by what went wrong."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from judge.classroom.gradebook.filling import Filling, fill
from judge.classroom.gradebook.matching import rows_by_student
from judge.classroom.gradebook.sheet import Row, Sheet
from judge.classroom.grades import Grade, grade_of
from judge.classroom.overrides import Override, overrides_by_student
from judge.classroom.platforms import Student
from judge.classroom.records import Record
from judge.classroom.result import NOT_GRADED
from judge.classroom.rubric import Rubric
from judge.model.errors import InputError

SOUND = "correct, safe and within the bound"
# Why the teacher should look, the most pressing first.
Flag = Literal[
    "other_kata", "not_graded", "not_started", "compile_error", "no_row", "several_attempts", "reference", "same_code"
]


@dataclass(frozen=True)
class Overview:
    grades: list[Grade]
    rubric: Rubric
    filling: Filling | None
    alike: dict[str, list[Grade]]  # by the fingerprint that they share
    flags: dict[Student, list[Flag]]
    unknown_overrides: list[Student]

    @property
    def groups(self) -> dict[str, list[Grade]]:
        """By title. The commonest trouble comes first, and those without any last."""
        groups = defaultdict(list)
        for grade in self.grades:
            for title in _troubles(grade) or [SOUND]:
                groups[title].append(grade)
        return dict(sorted(groups.items(), key=lambda each: (each[0] == SOUND, -len(each[1]), each[0])))

    @property
    def problems(self) -> list[str]:
        results = [each.record.result for each in self.grades if not each.is_other_kata]
        return sorted({each.problem for each in results if each.problem and each.verdict != "not_started"})


def overview_of(
    records: Sequence[Record], rubric: Rubric, kata: str | None, overrides: Sequence[Override], sheet: Sheet | None
) -> Overview:
    students = [each.student for each in records]
    own, unknown = overrides_by_student(overrides, students)
    rows = rows_by_student(sheet, students) if sheet else {}
    by_row, unknown = _overrides_by_row(unknown, sheet.rows if sheet else ())
    for student, theirs in rows.items():
        listed = by_row.get(theirs[0]) if len(theirs) == 1 else None
        if listed and own.setdefault(student, listed) != listed:
            raise InputError(f"{student.label} has two overrides. Keep one row.")
    late = {student for student in rows if rows[student] and all(row.late for row in rows[student])}
    grades = [grade_of(each, rubric, kata, own.get(each.student), each.student in late) for each in records]
    alike = _alike(grades)
    flags = {
        grade.student: _flags(grade, bool(sheet) and not rows.get(grade.student), grade.record.fingerprint in alike)
        for grade in grades
    }
    scores = {row: each.score for row, each in by_row.items() if each.score is not None}
    filling = fill(sheet, grades, rows, scores, sum(rubric.most.values())) if sheet else None
    return Overview(grades, rubric, filling, alike, flags, [each.student for each in unknown])


def _overrides_by_row(overrides: Sequence[Override], rows: Sequence[Row]) -> tuple[dict[Row, Override], list[Override]]:
    """For students who are named as in the gradebook, or who handed nothing in. And those that fit no row."""
    as_listed = {Student(row.name, row.id): row for row in rows}
    found, unknown = overrides_by_student(overrides, list(as_listed))
    return {as_listed[student]: override for student, override in found.items()}, unknown


def _flags(grade: Grade, has_no_row: bool, is_copied: bool) -> list[Flag]:
    verdict, is_open = grade.record.result.verdict, grade.override.score is None
    holds: dict[Flag, bool] = {
        "other_kata": is_open and grade.is_other_kata,
        "not_graded": is_open and verdict == NOT_GRADED and not grade.is_other_kata,
        "not_started": is_open and verdict == "not_started",
        "compile_error": is_open and verdict == "compile_error",
        "no_row": has_no_row,
        "several_attempts": is_open and grade.record.attempts > 1,
        "reference": bool(grade.record.reference),
        "same_code": is_copied,
    }
    return [flag for flag in holds if holds[flag]]


def _alike(grades: Sequence[Grade]) -> dict[str, list[Grade]]:
    by_fingerprint = defaultdict(list)
    for grade in grades:
        if grade.record.fingerprint:
            by_fingerprint[grade.record.fingerprint].append(grade)
    return {key: same for key, same in by_fingerprint.items() if len({_author(each.record) for each in same}) > 1}


def _author(record: Record) -> object:
    """Older Moodles give each member of a group the same files, under the name `Group-Member`."""
    group = re.match(r"(.+?)-", record.student.name) if record.student.platform == "Moodle" else None
    return (group[1], record.contents) if group else record.student


def _troubles(grade: Grade) -> list[str]:
    result = grade.record.result
    if grade.is_other_kata:
        return ["another kata"]
    if result.verdict != "accepted":
        return [result.mistake or result.verdict.replace("_", " ")]
    troubles = []
    if result.stack != "safe":
        troubles.append("correct, but needs a deep stack")
    if result.growth == "exceeds":
        troubles.append("correct, but exceeds the bound")
    return troubles
