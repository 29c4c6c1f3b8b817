"""Puts the students of a new run among those of the earlier ones."""

from collections.abc import Sequence
from dataclasses import replace

from judge.classroom.platforms import Student
from judge.classroom.records import Record
from judge.classroom.roster import Submission, in_order
from judge.model.errors import InputError


def earlier_records(submissions: Sequence[Submission], records: Sequence[Record]) -> dict[Student, Record]:
    """For each student who is given, the record that theirs replaces, if there is one."""
    by_student = {each.student: each for each in records}
    found = {each.student: by_student[each.student] for each in submissions if each.student in by_student}
    left = [each for each in records if each.student not in found]
    for submission in submissions:
        student = submission.student
        fitting = [] if student in found else _fitting(submission, left)
        if len(fitting) > 1:
            names = " or ".join(each.student.label for each in fitting)
            raise InputError(f"{student.name} could be {names}. Name the file for the id, or put it in its section.")
        if fitting:
            found[student] = fitting[0]
            left.remove(fitting[0])
    return found


def merged(records: Sequence[Record], graded: Sequence[Record], replaced: dict[Student, Record]) -> tuple[Record, ...]:
    gone = {each.student for each in replaced.values()}
    kept = [each for each in records if each.student not in gone]
    new = [_in_place_of(replaced[each.student], each) if each.student in replaced else each for each in graded]
    return tuple(sorted([*kept, *new], key=lambda each: in_order(each.student)))


def _in_place_of(earlier: Record, record: Record) -> Record:
    """A file that came by another way, such as by mail, keeps what the platform knew of its student."""
    student = record.student._replace(section=record.student.section or earlier.student.section)
    if student.platform:
        return replace(record, student=student, page=earlier.page)
    if not earlier.student.id and not earlier.student.is_called(student.name):
        return record  # it is the same file, which the first release took for somebody else's
    student = earlier.student._replace(section=student.section)
    return replace(record, student=student, page=earlier.page, late=earlier.late, upload_name=earlier.upload_name)


def _fitting(submission: Submission, records: Sequence[Record]) -> list[Record]:
    student = submission.student
    if student.id:
        return [each for each in records if (each.student.id, each.student.platform) == (student.id, student.platform)]
    paths = {each.path for each in submission.files}
    in_section = [each for each in records if each.student.section in (student.section, "") or not student.section]
    named = [each for each in in_section if each.student.is_called(student.name)]
    return named or [each for each in in_section if each.file in paths]
