"""Moodle's grading worksheet. Its headers are in the teacher's language, so its columns are told by what they hold.

They come in this order: the identifier, the name and other details, the status, perhaps a group and a marker, the
grade, the maximum, perhaps a state of marking, whether the grade can be changed, and then dates and comments.
"""

import re

from judge.classroom.gradebook.sheet import Row, Sheet
from judge.model.errors import InputError
from judge.sources.table import Table, number

_IDENTIFIER = re.compile(r"\D+(\d+)")  # "Participant 12"
_STATUS = "status statut estado estatus estat stato stan stav tila durum állapot статус ステータス 状态 狀態 상태"
_NO = "no nein non nee não nej nei nie ne nem nu ei ez hayır нет ні όχι לא لا いいえ 否 아니오 아니요"
# After the status proper: "2 hours 5 mins late". An extension has a year or a time of day instead.
_DURATION = re.compile(r"(?!.*(\d{4}|\d:\d\d))\D*\d.*")


def moodle_sheet(table: Table, wanted: str | None) -> Sheet | None:
    students = {place: row for place, row in enumerate(table.rows) if row and _IDENTIFIER.fullmatch(row[0])}
    above = [row for row in table.rows[: min(students, default=0)] if any(row)]
    if not above or len(above[-1]) < 4:
        return None
    header = above[-1]
    titles = [cell.casefold() for cell in header]
    grade = _grade_column(table.name, titles, list(students.values()), wanted)
    status = next((place for place in reversed(range(grade)) if titles[place] in _STATUS.split()), None)
    rows = [
        Row(
            place=place,
            id=re.sub(r"\D", "", cells[0]),
            name=cells[0] if status == 1 or grade == 2 else cells[1],  # blind marking has no names
            most=number(cells[grade + 1]) or 0,
            grade=cells[grade],
            closed="locked" if any(cell.casefold() in _NO.split() for cell in cells[grade + 2 : grade + 4]) else None,
            late=status is not None and any(map(_DURATION.fullmatch, cells[status].split(" - ")[1:])),
            groups=tuple(cells[max(2, grade - 2) : grade]),
        )
        for place, cells in students.items()
    ]
    most = next(iter(students.values()))[grade + 1]
    return Sheet("Moodle", table, grade, header[grade], tuple(rows), most, tells_lateness=status is not None)


def _grade_column(file: str, titles: list[str], rows: list[list[str]], wanted: str | None) -> int:
    """The maximum follows it."""
    columns = list(zip(*rows, strict=True))
    fitting = [
        place
        for place in range(1, len(columns) - 1)
        if all(number(cell) is not None or cell in ("", "-") for cell in columns[place])
        and _is_maximum(columns[place + 1])
    ]
    if not fitting:
        raise InputError(
            f"{file} has no maximum grade that is a number. If the assignment uses a scale, give it points in Moodle."
        )
    named = [place for place in fitting if titles[place] == (wanted or "grade").strip().casefold()]
    if wanted and not named:
        raise InputError(f'{file} has no column "{wanted}" for grades. A Moodle worksheet needs no --column.')
    if "grade" in titles and not named:
        raise InputError(f"{file} has no maximum right after its column Grade. Download the worksheet again.")
    # Among a student's details there may be numbers too, but a word follows the maximum.
    before_a_word = [place for place in fitting if place + 2 < len(columns) and _is_word(columns[place + 2][0])]
    return (named or before_a_word or fitting)[-1]


def _is_maximum(cells: tuple[str, ...]) -> bool:
    return len(set(map(number, cells))) == 1 and bool(number(cells[0]))


def _is_word(cell: str) -> bool:
    return bool(re.fullmatch(r"[^\d@-]+", cell))
