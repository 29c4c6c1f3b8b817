"""Reads the teacher's overrides.csv, and finds whose each row is."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from judge.classroom.student import Student, composed
from judge.model.errors import InputError
from judge.sources.table import identifier, number, read_table

OVERRIDE_COLUMNS = ("student", "id", "section", "score", "late", "comment")
_ANSWERS = {"": None, "yes": True, "true": True, "no": False, "false": False}
# The words are for spreadsheets, which take 8/10 for a date and drop the sign of +5.
_SCORE = re.compile(r"'?(?P<sign>[+-]|plus|minus)?\s*(?P<amount>.+?)(\s*(/|out of|of)\s*(?P<out_of>.+))?")
_SIGNS = {None: 0, "+": 1, "plus": 1, "-": -1, "minus": -1}
_WITH_EXTRA_CREDIT = 1.25  # the most that a score can be meant as, in times the full marks


class OwnScore(NamedTuple):
    """A score that the teacher sets, or adds to the judge's."""

    amount: float
    out_of: float | None = None  # None for the rubric's points
    is_added: bool = False

    def applied(self, judged: float | None, most_points: float) -> float | None:
        """The student's points by the rubric's scale. Nothing can be added where there are none."""
        points = round(self.amount * most_points / self.out_of, 6) if self.out_of else self.amount
        if not self.is_added:
            return points
        return None if judged is None else max(0, round(judged + points, 6))


@dataclass(frozen=True)
class Override:
    student: Student  # as much as the row says
    score: OwnScore | None = None
    late: bool | None = None
    comment: str = ""
    place: str = field(default="", compare=False)  # its file and row

    @property
    def key(self) -> str:
        """What tells this row's score from any other, in a later run too."""
        return repr((self.student.id.lstrip("'0") or _folded(self.student.name), *(self.score or ())))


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


def with_scales(
    overrides: Sequence[Override], rubric_points: float, gradebook_points: float, settled: Collection[str]
) -> list[Override]:
    """Says what each score is out of. Those whose keys are `settled` were given by the rubric's scale, and keep it."""

    def scaled(override: Override) -> Override:
        score = override.score
        if not score or score.out_of or not score.amount or override.key in settled:
            return override
        if gradebook_points == rubric_points:
            return override
        if not score.is_added and score.amount > gradebook_points * _WITH_EXTRA_CREDIT:
            return override
        if score.is_added or score.amount > rubric_points * _WITH_EXTRA_CREDIT:
            return replace(override, score=score._replace(out_of=gradebook_points))
        raise InputError(
            f'{override.place}: say what {score.amount:g} is out of. Write "{score.amount:g} of {gradebook_points:g}" '
            f'as in the gradebook, or "{score.amount:g} of {rubric_points:g}" as in the rubric. '
            f'To add it, write "plus {score.amount:g}".'
        )

    return [*map(scaled, overrides)]


def overrides_by_student(
    overrides: Sequence[Override], students: Sequence[Student]
) -> tuple[dict[Student, Override], list[Override]]:
    """Matches overrides to students. Returns each student's override, and the overrides that fit nobody."""
    found: dict[Student, Override] = {}
    unknown = []
    for override in overrides:
        fitting = [each for each in students if _fits(override.student, each)]
        fitting = [each for each in fitting if each.name == override.student.name] or fitting
        refuse_anothers_id(override, students)
        if len(fitting) > 1:
            names = " or ".join(each.label for each in fitting)
            raise InputError(f"The override for {override.student.label} could be for {names}. Add the id or section.")
        if not fitting:
            unknown.append(override)
        elif found.setdefault(fitting[0], override) != override:
            raise InputError(f"{fitting[0].label} has two overrides. Keep one row.")
    return found, unknown


def refuse_anothers_id(override: Override, students: Sequence[Student]) -> None:
    fitting = [each for each in students if _fits(override.student, each)]
    by_name = override.student._replace(id="")
    if not fitting or any(_fits(by_name, each) for each in fitting):
        return
    if named := next((each for each in students if _fits(by_name, each)), None):
        raise InputError(f"The override for {named.name} has the id of {fitting[0].label}. Correct its row.")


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
    score = _own_score(cells["score"], place) if cells["score"] else None
    if cells["late"].casefold() not in _ANSWERS:
        raise InputError(f'{place}: late is "{cells["late"][:40]}", but should be yes, no or empty.')
    if not cells["student"] and not cells["id"]:
        raise InputError(f"{place} names no student.")
    student = Student(cells["student"], identifier(cells["id"]), section=cells["section"])
    return Override(student, score, _ANSWERS[cells["late"].casefold()], cells["comment"], place)


def _own_score(cell: str, place: str) -> OwnScore:
    found = _SCORE.fullmatch(cell[:40].casefold().replace("\N{MINUS SIGN}", "-"))
    amount, out_of = (number(found["amount"]), number(found["out_of"] or "")) if found else (None, None)
    if not found or amount is None or (found["out_of"] and not out_of):
        raise InputError(
            f'{place}: the score is "{cell[:40]}", but should be like 15/20, +5 or -2. If your spreadsheet changes '
            'those, write "15 of 20", "plus 5" or "minus 2".'
        )
    sign = _SIGNS[found["sign"]]
    return OwnScore(amount * (sign or 1), out_of, is_added=bool(sign))


def _fits(written: Student, student: Student) -> bool:
    if written.id:  # a spreadsheet may have spoilt the name
        return written.id.lstrip("'0") == student.id.lstrip("0") and bool(student.id)
    in_section = not written.section or _folded(written.section) == _folded(student.section)
    return in_section and (_folded(written.name) == _folded(student.name) or student.is_called(written.name))


@cache  # each row is held against each student
def _folded(name: str) -> str:
    """A name as it comes back from grades.csv, which writes out odd characters and puts ' before a formula.

    A spreadsheet also drops spaces, and the zeros at the start of a number.
    """
    written_out = "".join(each if each.isprintable() or each == "\t" else ascii(each)[1:-1] for each in composed(name))
    return re.sub(r"['\s]", "", written_out).casefold().lstrip("0")
