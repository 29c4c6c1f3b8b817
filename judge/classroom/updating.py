"""Puts the students of a new run among those of the earlier ones, whose records also help to tell whose a file is."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from judge.classroom.delivery import Handed
from judge.classroom.gradebook_export import Sheet
from judge.classroom.groups import members_by_student
from judge.classroom.hand_in import is_attempt, read_hand_in
from judge.classroom.platforms import Clues
from judge.classroom.records import ANY_DOWNLOAD, Record, Stored
from judge.classroom.result import NOT_GRADED
from judge.classroom.roster import Roster, Submission, roster_of, roster_of_one
from judge.classroom.student import Student, in_order, student_called
from judge.model.errors import InputError


class Identities:
    def __init__(self, stored: Stored, sheet: Sheet | None) -> None:
        self._stored = stored
        self._known = [each.student for each in stored.records]
        listed = {each.id: Student(each.name or each.id, each.id, "Canvas") for each in stored.groups}
        listed |= {row.id: Student(row.name, row.id, sheet.platform) for row in sheet.rows} if sheet else {}
        self._listed = list(listed.values())
        # Earlier releases misread some names, so their records are no evidence.
        sure = {each.file.rpartition("/")[2]: each.student for each in stored.records if each.run and each.student.id}
        ids = {*listed, *(each.student.id for each in stored.records if each.run)} - {""}
        self._clues = Clues(ids, earlier={file: student._replace(section="") for file, student in sure.items()})

    def roster(self, delivery: list[Handed], student: str | None, has_sections: bool | None) -> Roster:
        """Sorts a delivery into submissions. `student` is the one whom the teacher named, if any."""
        if student:
            return self._of_one(delivery, student)._replace(unused=self._stored.unused)
        roster = self._of_class(delivery, has_sections)
        return roster._replace(submissions=[self._as_listed(each, roster) for each in roster.submissions])

    def with_record(self, name: str) -> Student:
        """The student with a record whom the teacher means, also by the name that the gradebook has."""
        listed = {each: known for each in self._listed for known in self._known if _is_same(each, known)}
        student = student_called(name, self._known, list(listed))
        return listed.get(student, student)

    def _of_class(self, delivery: list[Handed], has_sections: bool | None) -> Roster:
        return roster_of(delivery, partial(is_attempt, self._stored.problem), has_sections, self._known, self._clues)

    def _of_one(self, delivery: list[Handed], name: str) -> Roster:
        """Gives all the files to the named student, unless they plainly are a whole class's."""
        student = self._with_hand_in(student_called(name, [*self._known, *self._stored.removed], self._listed))
        given: list[Submission] = []
        with suppress(InputError):  # then it is no class
            given = self._of_class(delivery, None).submissions
        owners = {each: record.student for each, record in earlier_records(given, self._stored).items()}
        if len(given) < 2 or not (set(owners.values()) - {student} or all(each.is_downloaded for each in given)):
            return roster_of_one(delivery, student, self._clues)
        theirs = [each for each in given if _is_same(owners.get(each.student, each.student), student)]
        if not theirs:
            raise InputError(f"These files are from several students, and none is {student.label}.")
        return Roster(theirs[:1])

    def _as_listed(self, submission: Submission, roster: Roster) -> Submission:
        """A file that comes later, named as the gradebook names one student, is that student's."""
        name = submission.student.name
        if submission.student.id or not self._known or any(each.is_called(name) for each in self._known):
            return submission
        fitting = [self._with_hand_in(each) for each in self._listed if each.id != name and each.is_called(name)]
        if len(fitting) != 1 or any(_is_same(each.student, fitting[0]) for each in roster.submissions):
            return submission
        return replace(submission, student=fitting[0])

    def _with_hand_in(self, student: Student) -> Student:
        """The student as the stored results know them, or the member who sent their group's hand-in."""
        for sender, members in members_by_student(self._stored.groups, self._known).items():
            if student.platform == "Canvas" and any(each.id == student.id for each in members):
                return sender
        return next((each for each in self._known if _is_same(each, student)), student)


def _is_same(one: Student, other: Student) -> bool:
    return one == other or (bool(one.id) and (one.id, one.platform) == (other.id, other.platform))


def earlier_records(submissions: Sequence[Submission], stored: Stored) -> dict[Student, Record]:
    """For each student who is given, the record that they have so far, if there is one."""
    by_student = {each.student: each for each in stored.records}
    found = {each.student: by_student[each.student] for each in submissions if each.student in by_student}
    left = [each for each in stored.records if each.student not in found]
    groups = {each.id: each.group for each in stored.groups if each.group}
    for submission in submissions:
        student = submission.student
        fitting = [] if student in found else _fitting(submission, left) or _of_the_same_group(student, left, groups)
        if len(fitting) > 1:
            names = " or ".join(each.student.label for each in fitting)
            raise InputError(f"{student.name} could be {names}. Say whose it is with --update --student.")
        if fitting:
            found[student] = fitting[0]
            left.remove(fitting[0])
    return found


def misread(roster: Roster, records: Sequence[Record]) -> list[Record]:
    """The records whose "student" was only the name of a file that is now known to be another's, or nobody's."""
    owners = {handed.path: each for each in roster.submissions for handed in each.files}

    def is_misread(record: Record) -> bool:
        if record.student.id:
            return False
        if not (owner := owners.get(record.file)):
            return record.file in roster.unused
        return owner.is_downloaded or read_hand_in(owner.files).contents == record.contents

    return list(filter(is_misread, records))


def refuse_another_assignment(
    submissions: Sequence[Submission], records: dict[Student, Record], earlier: Stored, kata: str | None
) -> None:
    """New files from most of the class, for another kata than before, are not meant to replace its marks."""
    known = [each for each in submissions if each.student in records and records[each.student].contents]
    changed = [each for each in known if read_hand_in(each.files).contents != records[each.student].contents]
    if not earlier.kata or len(changed) < max(2, len(known) / 2):
        return
    at_the_same = partial(is_attempt, earlier.problem or earlier.kata)
    if kata != earlier.kata or sum(any(map(at_the_same, each.files)) for each in changed) < len(changed) / 3:
        raise InputError(
            f"These are new files for another kata, and would replace marks for {earlier.kata}. "
            "Give each assignment its own --out. Nothing was changed."
        )


def is_outdated(submission: Submission, earlier: Record) -> bool:
    """Whether the student's record is from a later hand-in than this one."""
    if submission.order and submission.order != earlier.order:
        return submission.order < earlier.order
    if submission.is_downloaded and ANY_DOWNLOAD in earlier.superseded:
        return True
    if not submission.files:  # an empty folder takes no mark away
        return bool(earlier.file)
    return bool(earlier.superseded) and read_hand_in(submission.files).contents in earlier.superseded


def with_earlier_entry(submission: Submission, earlier: Record | None) -> Submission:
    """Keeps the --entry that the teacher gave for a hand-in, as long as its files stay the same."""
    if earlier and earlier.entry and read_hand_in(submission.files).contents == earlier.contents:
        return replace(submission, entry=earlier.entry)
    return submission


def merged(
    records: Sequence[Record], given: Sequence[Submission], graded: Sequence[Record], earlier: dict[Student, Record]
) -> tuple[Record, ...]:
    downloaded = {each.student for each in given if each.is_downloaded}
    by_student = {each.student: each for each in records}
    for record in graded:
        if before := earlier.get(record.student):
            by_student[before.student] = _in_place_of(before, record, record.student in downloaded)
        else:
            by_student[record.student] = record
    return tuple(sorted(by_student.values(), key=lambda each: in_order(each.student)))


def _in_place_of(earlier: Record, record: Record, is_downloaded: bool) -> Record:
    if record.result.verdict == NOT_GRADED != earlier.result.verdict and record.contents != earlier.contents:
        note = " ".join([f"A later hand-in, {record.file}, could not be graded.", *record.notes])
        return replace(earlier, notes=tuple(dict.fromkeys([*earlier.notes, note])), has_unread_code=True)
    superseded = {*earlier.superseded, earlier.contents} - {record.contents, ""}
    if is_downloaded:
        superseded.discard(ANY_DOWNLOAD)
    record = replace(record, page=earlier.page, superseded=tuple(sorted(superseded)))
    section = record.student.section or earlier.student.section
    is_misnamed = not earlier.student.id and not earlier.student.is_called(record.student.name)
    if is_downloaded or is_misnamed:
        return replace(record, student=record.student._replace(section=section))
    # A file that came by another way, such as by mail, keeps what the platform knew of its student.
    student = earlier.student._replace(section=section)
    return replace(record, student=student, late=earlier.late, upload_name=earlier.upload_name, order=earlier.order)


def _of_the_same_group(student: Student, records: Sequence[Record], groups: dict[str, str]) -> list[Record]:
    """Canvas names a group's hand-in for the member who sent it, and the next may come from another."""
    if student.platform != "Canvas" or student.id not in groups:
        return []
    namesakes = [each for each in records if (each.student.name, each.student.platform) == (student.name, "Canvas")]
    return [each for each in namesakes if groups.get(each.student.id) == groups[student.id]]


def _fitting(submission: Submission, records: Sequence[Record]) -> list[Record]:
    """The records that may be this student's: by id, name or else file, as an earlier release may have misread it."""
    student, paths = submission.student, {each.path for each in submission.files}
    in_section = [each for each in records if each.student.section in (student.section, "") or not student.section]
    if student.id:
        named = [each for each in records if (each.student.id, each.student.platform) == (student.id, student.platform)]
    else:
        named = [each for each in in_section if each.student.is_called(student.name)]
    # A name such as mine.py does not say whose a file is.
    telling = [each for each in in_section if submission.is_downloaded or each.fixed or each.student.name == each.file]
    return named or [each for each in telling if each.file in paths][:1]
