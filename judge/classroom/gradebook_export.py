"""Reads the gradebook that Canvas or Moodle exports into one `Sheet`, whichever platform it is from."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from judge.classroom.records import Export
from judge.classroom.student import Platform, Student
from judge.model.errors import InputError
from judge.sources.table import MAX_MEGABYTES, Table, identifier, number
from judge.sources.text import read_bytes

Closure = Literal["excused", "not assigned", "locked"]

_CANVAS_POINTS = "points possible"
_IDENTIFYING = (
    *("student", "lastname", "firstname", "id"),
    *("sis user id", "sis login id", "integration id", "root account", "section"),
)
_CANVAS_ASSIGNMENT = re.compile(r"(.*?)\s*\((\d+)\)", re.DOTALL)
_CANVAS_CLOSED: dict[str, Closure] = {"EX": "excused", "N/A": "not assigned"}

_MOODLE_ID = re.compile(r"\D+(\d+)")  # "Participant 12"
# "Status" and "no" in Moodle's languages.
_STATUS = "status statut estado estatus estat stato stan stav tila durum állapot статус ステータス 状态 狀態 상태"
_NO = "no nein non nee não nej nei nie ne nem nu ei ez hayır нет ні όχι לא لا いいえ 否 아니오 아니요"
# After the status proper: "2 hours 5 mins late". An extension has a year or a time of day instead.
_MOODLE_LATENESS = re.compile(r"(?!.*(\d{4}|\d:\d\d))\D*\d.*")


@dataclass(frozen=True)
class Row:
    """One student's row in the gradebook."""

    place: int
    id: str
    name: str
    most: float
    grade: str  # as it stands now
    closed: Closure | None = None
    late: bool = False
    section: str = ""
    groups: tuple[str, ...] = ()  # the cells in which the name of their group may stand

    @property
    def label(self) -> str:
        return Student(self.name, self.id, section=self.section).label


@dataclass(frozen=True)
class Sheet:
    platform: Platform
    table: Table
    column: int
    title: str
    rows: tuple[Row, ...]
    most_as_written: str
    tells_lateness: bool = False
    columns_to_upload: tuple[int, ...] | None = None  # all, if None
    ours: tuple[str, ...] = ()  # the ids of the rows whose grade came from these results
    replaces_others: bool = False

    @property
    def points(self) -> float | None:
        """What the assignment is out of."""
        return number(self.most_as_written)


def read_export(path: Path, column: str | None) -> Export:
    return Export(path.name, read_bytes(path, MAX_MEGABYTES).decode("latin-1"), column)


def read_sheet(export: Export) -> Sheet:
    table = Table(export.data.encode("latin-1"), export.name)
    if sheet := _canvas_sheet(table, export.column) or _moodle_sheet(table, export.column):
        return replace(sheet, replaces_others=export.replaces_others, ours=export.ours)
    raise InputError(
        f"{export.name} is neither Canvas's export of grades, with Student and ID, nor Moodle's grading worksheet, "
        "whose rows start like Participant 12."
    )


def _canvas_sheet(table: Table, wanted: str | None) -> Sheet | None:
    """Canvas has a column `Title (id)` for each assignment, and their points in a row above the students."""
    top = next((place for place, row in enumerate(table.rows[:10]) if _is_canvas_header(row)), None)
    if top is None:
        return None
    header = table.rows[top]
    points = next((row for row in table.rows if _CANVAS_POINTS in (cell.casefold() for cell in row[:3])), None)
    if not points:
        raise InputError(f'{table.name} has no row "Points Possible". Export the gradebook from Canvas again.')
    column = _canvas_column(table.name, header, points, wanted)
    if not (most := number(points[column])):
        raise InputError(f"{table.name}: {header[column]} has no points to scale to. Give it points in Canvas.")
    titles = [cell.casefold() for cell in header]
    ids = titles.index("id")
    rows = [
        Row(
            place=place,
            id=identifier(cells[ids]),
            name=", ".join(filter(None, cells[:ids])),
            most=most,
            grade=cells[column],
            closed=_CANVAS_CLOSED.get(cells[column].upper()),
            section=cells[titles.index("section")] if "section" in titles else "",
        )
        for place, cells in enumerate(table.rows)
        if place > top and cells[ids]
    ]
    # Canvas takes in every column that it gets, so a copy of the others could undo later grades.
    wanted_columns = (*(place for place, title in enumerate(titles) if title in _IDENTIFYING), column)
    return Sheet("Canvas", table, column, header[column], tuple(rows), points[column], False, wanted_columns)


def _is_canvas_header(row: list[str]) -> bool:
    titles = {cell.casefold() for cell in row}
    return "id" in titles and bool(titles & {"student", "lastname"})


def _canvas_column(file: str, header: list[str], points: list[str], wanted: str | None) -> int:
    # A total may end in a year in brackets, but its points are "(read only)".
    names = {
        place: (title, *found.groups())
        for place, title in enumerate(header)
        if (found := _CANVAS_ASSIGNMENT.fullmatch(title)) and not points[place].startswith("(")
    }
    if not names:
        raise InputError(f"{file} has no column for an assignment, such as Minesweeper (123).")
    fitting = [
        place for place in names if wanted is None or wanted.strip().casefold() in map(str.casefold, names[place])
    ]
    if len(fitting) == 1:
        return fitting[0]
    titles = ", ".join(f'"{header[place]}"' for place in fitting or names)
    trouble = "several assignments" if fitting else f'no assignment "{wanted}"'
    raise InputError(f"{file} has {trouble}. Choose with --column: {titles}.")


def _moodle_sheet(table: Table, wanted: str | None) -> Sheet | None:
    """Moodle's headers are in the teacher's language, so its columns are told by what they hold.

    They come in this order: the identifier, the name and other details, the status, perhaps a group and a marker, the
    grade, the maximum, perhaps a state of marking, whether the grade can be changed, and then dates and comments.
    """
    students = {place: row for place, row in enumerate(table.rows) if row and _MOODLE_ID.fullmatch(row[0])}
    above = [row for row in table.rows[: min(students, default=0)] if any(row)]
    if not above or len(above[-1]) < 4:
        return None
    header = above[-1]
    titles = [cell.casefold() for cell in header]
    grade = _moodle_grade_column(table.name, titles, list(students.values()), wanted)
    status = next((place for place in reversed(range(grade)) if titles[place] in _STATUS.split()), None)
    rows = [
        Row(
            place=place,
            id=re.sub(r"\D", "", cells[0]),
            name=cells[0] if status == 1 or grade == 2 else cells[1],  # blind marking has no names
            most=number(cells[grade + 1]) or 0,
            grade=cells[grade],
            closed="locked" if any(cell.casefold() in _NO.split() for cell in cells[grade + 2 : grade + 4]) else None,
            late=status is not None and any(map(_MOODLE_LATENESS.fullmatch, cells[status].split(" - ")[1:])),
            groups=tuple(cells[max(2, grade - 2) : grade]),
        )
        for place, cells in students.items()
    ]
    most = next(iter(students.values()))[grade + 1]
    return Sheet("Moodle", table, grade, header[grade], tuple(rows), most, tells_lateness=status is not None)


def _moodle_grade_column(file: str, titles: list[str], rows: list[list[str]], wanted: str | None) -> int:
    """Finds the column of grades by the column of maximum grades that follows it."""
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
