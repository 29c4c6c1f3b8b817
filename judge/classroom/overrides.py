"""The teacher's own scores and comments. The judge starts their file, and from then on only reads it."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from judge.classroom.platforms import Student
from judge.model.errors import InputError
from judge.sources.table import MAX_MEGABYTES, Table, number
from judge.sources.text import read_bytes

COLUMNS = ("student", "id", "section", "score", "late", "comment")
_ANSWERS = {"": None, "yes": True, "true": True, "no": False, "false": False}


@dataclass(frozen=True)
class Override:
    student: Student  # as much as the row says
    score: float | None = None
    late: bool | None = None
    comment: str = ""


def read_overrides(path: Path) -> list[Override]:
    """The rows that change something."""
    if not path.exists():
        return []
    rows = [
        (line, row) for line, row in enumerate(Table(read_bytes(path, MAX_MEGABYTES), str(path)).rows, 1) if any(row)
    ]
    if not rows:
        return []
    titles = [cell.casefold() for cell in rows[0][1]]
    if not {"student", "id"} & set(titles) or not {"score", "late", "comment"} & set(titles):
        raise InputError(f"{path} should start with the row {','.join(COLUMNS)}.")
    found = []
    for line, row in rows[1:]:
        if unnamed := [cell for title, cell in zip(titles, row, strict=True) if cell and not title]:
            raise InputError(f'{path}, row {line}: "{unnamed[0][:40]}" is in no column. Put quotes around a comma.')
        cells = defaultdict(str, zip(titles, row, strict=True))
        if cells["score"] or cells["late"] or cells["comment"]:
            found.append(_override(cells, f"{path}, row {line}"))
    return found


def overrides_by_student(
    overrides: Sequence[Override], students: Sequence[Student]
) -> tuple[dict[Student, Override], list[Override]]:
    """And those that fit nobody."""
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


def _override(cells: dict[str, str], place: str) -> Override:
    score = number(cells["score"])
    if cells["score"] and score is None:
        raise InputError(f'{place}: the score is "{cells["score"][:40]}", but should be a number, 0 or more.')
    if cells["late"].casefold() not in _ANSWERS:
        raise InputError(f'{place}: late is "{cells["late"][:40]}", but should be yes, no or empty.')
    if not cells["student"] and not cells["id"]:
        raise InputError(f"{place} names no student.")
    student = Student(cells["student"], cells["id"], section=cells["section"])
    return Override(student, score, _ANSWERS[cells["late"].casefold()], cells["comment"])


def _fits(written: Student, student: Student) -> bool:
    if written.id:  # a spreadsheet may have spoilt the name
        return written.id == student.id
    in_section = not written.section or _folded(written.section) == _folded(student.section)
    return in_section and _folded(written.name) == _folded(student.name)


def _folded(name: str) -> str:
    """Without the ' that keeps a cell from being a formula, or the zeros that a spreadsheet drops."""
    return unicodedata.normalize("NFC", name).casefold().replace("'", "").lstrip("0")
