"""Sums up a class: each student's grade, who needs the teacher, and the students grouped by what went wrong."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from judge.classroom.gradebook import Filling, fill, rows_by_student, seems_from_a_group
from judge.classroom.gradebook_export import Row, Sheet
from judge.classroom.grades import Grade, MarkScale, grade_of, mark_scale
from judge.classroom.groups import Member, members_by_student, split_groups
from judge.classroom.overrides import Override, overrides_by_student, refuse_anothers_id
from judge.classroom.records import Record, Stored
from judge.classroom.result import NOT_GRADED
from judge.classroom.rubric import Rubric
from judge.classroom.student import Student
from judge.model.errors import InputError
from judge.model.report import OF_AN_EDIT

SOUND = "correct, safe and within the bound"
_TEST_STUDENT = "Student, Test"  # Canvas adds it for the teacher's own trials
# Why the teacher should look, the most pressing first.
Flag = Literal[
    "other_kata",
    "not_graded",
    "unread_code",
    "not_started",
    "compile_error",
    "no_row",
    "several_attempts",
    "unclear_growth",
    "reference",
    "same_code",
]


@dataclass(frozen=True)
class Overview:
    grades: list[Grade]
    rubric: Rubric
    scale: MarkScale
    filling: Filling | None
    alike: dict[str, list[Grade]]  # by the fingerprint that they share
    flags: dict[Student, list[Flag]]
    unknown_overrides: list[Student]
    applied_in_part: list[Row]  # with an override that says more than a row without a hand-in can take
    absent: list[Row]  # with no hand-in
    row_scores: dict[Row, float]  # from overrides, for students with no hand-in of their own
    members: dict[Student, list[Member]]  # who gets each hand-in's mark, if the groups were given
    split_groups: dict[str, list[Student]]  # those with several hand-ins
    members_without_mark: list[Member]
    seeming_groups: list[Student]  # if they were not
    unused: tuple[str, ...]

    @property
    def groups(self) -> dict[str, list[Grade]]:
        """The grades under each kind of trouble. The commonest trouble comes first, and sound solutions last."""
        groups = defaultdict(list)
        for grade in self.grades:
            for title in _troubles(grade) or [SOUND]:
                groups[title].append(grade)
        return dict(sorted(groups.items(), key=lambda each: (each[0] == SOUND, -len(each[1]), each[0])))

    @property
    def findings(self) -> dict[str, list[Grade]]:
        """The grades under each kind of finding, the commonest first."""
        kinds = defaultdict(list)
        for grade in self.grades:
            report = None if grade.is_other_kata else grade.record.report
            for finding in report.findings if report else ():
                if finding.kind not in OF_AN_EDIT:
                    kinds[finding.kind].append(grade)
        return dict(sorted(kinds.items(), key=lambda each: (-len(each[1]), each[0])))

    @property
    def rejected(self) -> list[Grade]:
        """Those who tried the class's kata and got it wrong, the lowest mark first."""
        tried = [each for each in self.grades if not each.is_other_kata]
        wrong = [each for each in tried if each.record.result.verdict not in ("accepted", "not_started", NOT_GRADED)]
        return sorted(wrong, key=lambda each: each.mark or 0)

    @property
    def problems(self) -> list[str]:
        results = [each.record.result for each in self.grades if not each.is_other_kata]
        return sorted({each.problem for each in results if each.problem and each.verdict != "not_started"})


def overview_of(stored: Stored, overrides: Sequence[Override], sheet: Sheet | None) -> Overview:
    students = [each.student for each in stored.records]
    members = members_by_student(stored.groups, students)
    rows = _rows(sheet, students, members) if sheet else {}
    own, by_row, unknown = _placed(overrides, students, rows, sheet)
    points = sheet.points if sheet else None
    scale = mark_scale(stored.rubric.most, points)
    grades = [
        grade_of(each, stored, own.get(each.student), rows.get(each.student, ()), points) for each in stored.records
    ]
    alike = _alike(grades)
    flags = {
        grade.student: _flags(grade, bool(sheet) and not rows.get(grade.student), grade.record.fingerprint in alike)
        for grade in grades
    }
    by_row = {row: each for row, each in by_row.items() if each not in own.values()}
    grade_in = {row: each for each in grades for row in rows.get(each.student, ())}
    scores = _row_scores(by_row, grade_in, scale)
    in_part = [row for row, each in by_row.items() if each.comment or each.late is not None or row not in scores]
    marked = {row.id for row in scores}
    marked |= {each.id for grade in grades if grade.total is not None for each in members.get(grade.student, ())}
    if sheet:
        marked &= {row.id for row in sheet.rows}
    return Overview(
        grades=grades,
        rubric=stored.rubric,
        scale=scale,
        filling=fill(sheet, grades, rows, scores, scale.most_points) if sheet else None,
        alike=alike,
        flags=flags,
        unknown_overrides=[each.student for each in unknown],
        applied_in_part=in_part,
        absent=[row for row in sheet.rows if row not in grade_in and row.name != _TEST_STUDENT] if sheet else [],
        row_scores=scores,
        members=members,
        split_groups=split_groups(stored.groups, students),
        members_without_mark=[each for each in stored.groups if each.id not in marked],
        seeming_groups=[each for each in rows if not stored.groups and seems_from_a_group(each, rows[each])],
        unused=stored.unused,
    )


def _rows(sheet: Sheet, students: list[Student], members: dict[Student, list[Member]]) -> dict[Student, list[Row]]:
    rows = rows_by_student(sheet, students)
    for student, group in members.items():
        if student in rows:
            others = {each.id for each in group} - {student.id}
            rows[student] = [*rows[student], *(row for row in sheet.rows if row.id in others)]
    return rows


def _placed(
    overrides: Sequence[Override], students: list[Student], rows: dict[Student, list[Row]], sheet: Sheet | None
) -> tuple[dict[Student, Override], dict[Row, Override], list[Override]]:
    """The overrides for hand-ins, those for single rows of the gradebook, and those that fit nobody."""
    # The gradebook's name for a member of a group means that member alone, even beside the hand-in's id.
    member_names = {row.name for theirs in rows.values() if len(theirs) > 1 for row in theirs}
    for_members = [each for each in overrides if each.student.name in member_names]
    own, others = overrides_by_student([each for each in overrides if each not in for_members], students)
    as_listed = {Student(row.name, row.id, sheet.platform, row.section): row for row in sheet.rows} if sheet else {}
    for override in own.values():
        refuse_anothers_id(override, list(as_listed))
    found, unknown = overrides_by_student([*others, *for_members], list(as_listed))
    by_row = {as_listed[student]: override for student, override in found.items()}
    for student, theirs in rows.items():
        listed = by_row.get(theirs[0]) if len(theirs) == 1 else None
        if listed and own.setdefault(student, listed) != listed:
            raise InputError(f"{student.label} has two overrides. Keep one row.")
    return own, by_row, unknown


def _row_scores(by_row: dict[Row, Override], grades: dict[Row, Grade], scale: MarkScale) -> dict[Row, float]:
    """The teacher's scores for single rows. What is added for a member of a group is added to the group's."""
    scores = {}
    for row, override in by_row.items():
        judged, own_scale = (grades[row].total, grades[row].scale) if row in grades else (None, scale)
        if override.score and (score := override.score.applied(judged, own_scale.most_points)) is not None:
            scores[row] = score
    return scores


def _flags(grade: Grade, has_no_row: bool, is_copied: bool) -> list[Flag]:
    verdict, is_open = grade.record.result.verdict, not grade.is_overruled
    holds: dict[Flag, bool] = {
        "other_kata": is_open and grade.is_other_kata,
        "not_graded": is_open and verdict == NOT_GRADED and not grade.is_other_kata,
        "unread_code": is_open and verdict != NOT_GRADED and grade.record.has_unread_code,
        "not_started": is_open and verdict == "not_started",
        "compile_error": is_open and verdict == "compile_error",
        "no_row": has_no_row,
        "several_attempts": is_open and grade.record.attempts > 1,
        "unclear_growth": is_open and grade.record.result.growth == "unclear",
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
