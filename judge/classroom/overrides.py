"""A grade is a record with the rubric and the teacher's overrides applied. This also reads the overrides."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from judge.classroom.records import Record
from judge.classroom.result import NOT_GRADED
from judge.classroom.rubric import Rubric, Score
from judge.classroom.student import Student, composed
from judge.model.errors import InputError
from judge.sources.table import identifier, number, read_table

OVERRIDE_COLUMNS = ("student", "id", "section", "score", "late", "comment")
_ANSWERS = {"": None, "yes": True, "true": True, "no": False, "false": False}


@dataclass(frozen=True)
class Override:
    student: Student  # as much as the row says
    score: float | None = None
    late: bool | None = None
    comment: str = ""


@dataclass(frozen=True)
class Grade:
    record: Record
    late: bool
    score: Score | None  # by the rubric
    judged_total: float | None  # None for a student who could not be graded
    out_of: float
    override: Override
    is_other_kata: bool

    @property
    def student(self) -> Student:
        return self.record.student

    @property
    def total(self) -> float | None:
        return self.judged_total if self.override.score is None else self.override.score


def grade_of(record: Record, rubric: Rubric, kata: str | None, override: Override | None, is_late: bool) -> Grade:
    """Scores a record. `kata` names the class's kata, and `is_late` is what the gradebook says."""
    result, override = record.result, override or Override(record.student)
    late = record.late or is_late if override.late is None else override.late
    is_other_kata = bool(kata) and result.problem not in ("", kata) and result.verdict != "not_started"
    score, total, most = None, None, rubric.most
    if record.fixed:
        total, most = record.fixed.total, record.fixed.most or most
    elif result.verdict != NOT_GRADED and not is_other_kata:
        score = rubric.score(result, late)
        total = score.total
    return Grade(record, late, score, total, round(sum(most.values()), 2), override, is_other_kata)


def read_overrides(path: Path) -> list[Override]:
    """Reads the rows of overrides.csv that give a score, lateness or a comment."""
    if not path.exists():
        return []
    table = read_table(path)
    rows = [(line, row) for line, row in enumerate(table.rows, 1) if any(row)]
    if not rows:
        return []
    titles = [cell.casefold() for cell in rows[0][1]]
    if not {"student", "id"} & set(titles):
        raise InputError(f"{path} should start with the row {','.join(OVERRIDE_COLUMNS)}.")
    found = []
    for line, row in rows[1:]:
        cells = _cells(titles, row, f"{path}, row {line}")
        if not table.is_unicode and not cells["comment"].isascii():
            raise InputError(
                f"{path}, row {line}: the comment could come out garbled, since the file is not Unicode. "
                'Save it as "CSV UTF-8".'
            )
        if cells["score"] or cells["late"] or cells["comment"]:
            found.append(_override(cells, f"{path}, row {line}"))
    return found


def overrides_by_student(
    overrides: Sequence[Override], students: Sequence[Student]
) -> tuple[dict[Student, Override], list[Override]]:
    """Matches overrides to students. Returns each student's override, and the overrides that fit nobody."""
    found: dict[Student, Override] = {}
    unknown = []
    for override in overrides:
        fitting = [each for each in students if _fits(override.student, each)]
        fitting = [each for each in fitting if each.name == override.student.name] or fitting
        named = [each for each in students if _fits(override.student._replace(id=""), each)]
        if fitting and named and not set(fitting) & set(named):
            raise InputError(f"The override for {named[0].name} has the id of {fitting[0].label}. Correct its row.")
        if len(fitting) > 1:
            names = " or ".join(each.label for each in fitting)
            raise InputError(f"The override for {override.student.label} could be for {names}. Add the id or section.")
        if not fitting:
            unknown.append(override)
        elif found.setdefault(fitting[0], override) != override:
            raise InputError(f"{fitting[0].label} has two overrides. Keep one row.")
    return found, unknown


def _cells(titles: list[str], row: list[str], place: str) -> dict[str, str]:
    """A row's cells by title. A value in an unknown column is refused, unless the title starts with #."""
    cells = dict.fromkeys(OVERRIDE_COLUMNS, "")
    for title, cell in zip(titles, row, strict=True):
        if not cell or title.startswith("#"):
            continue
        if not title:
            raise InputError(f'{place}: "{cell[:40]}" is in no column. Put quotes around a comma.')
        if title not in OVERRIDE_COLUMNS:
            raise InputError(
                f'{place}: the judge does not read a column "{title[:40]}". Use {", ".join(OVERRIDE_COLUMNS)}, '
                "or start its title with # if it is for your own notes."
            )
        if cells[title]:
            raise InputError(f'{place} has a value in two columns called "{title}". Keep one.')
        cells[title] = cell
    return cells


def _override(cells: dict[str, str], place: str) -> Override:
    score = number(cells["score"])
    if cells["score"] and score is None:
        raise InputError(f'{place}: the score is "{cells["score"][:40]}", but should be a number, 0 or more.')
    if cells["late"].casefold() not in _ANSWERS:
        raise InputError(f'{place}: late is "{cells["late"][:40]}", but should be yes, no or empty.')
    if not cells["student"] and not cells["id"]:
        raise InputError(f"{place} names no student.")
    student = Student(cells["student"], identifier(cells["id"]), section=cells["section"])
    return Override(student, score, _ANSWERS[cells["late"].casefold()], cells["comment"])


def _fits(written: Student, student: Student) -> bool:
    if written.id:  # a spreadsheet may have spoilt the name
        return written.id.lstrip("'0") == student.id.lstrip("0") and bool(student.id)
    in_section = not written.section or _folded(written.section) == _folded(student.section)
    return in_section and _folded(written.name) == _folded(student.name)


def _folded(name: str) -> str:
    """A name as it comes back from grades.csv, which writes out odd characters and puts ' before a formula.

    A spreadsheet also drops spaces, and the zeros at the start of a number.
    """
    written_out = "".join(each if each.isprintable() or each == "\t" else ascii(each)[1:-1] for each in composed(name))
    return re.sub(r"['\s]", "", written_out).casefold().lstrip("0")
