"""Reads a folder that has only grades.csv and the pages, as the first release left it."""

import re
from pathlib import Path

from judge.classroom.platforms import Student, platform_name, upload_name
from judge.classroom.records import FixedScore, Record
from judge.classroom.result import NOT_GRADED, Result
from judge.model.errors import InputError
from judge.sources.table import MAX_MEGABYTES, Table, number
from judge.sources.text import read_bytes

_COLUMNS = "student,file,verdict,stack,growth,mistake,score,id,late,summary,notes,page,problem"
_POINTS = re.compile(r'<tr><th scope="row">(correctness|stack|growth)</th><td>[^<]* of ([\d.e+]+)</td>')


def records_in(grades: Path) -> list[Record]:
    header, *rows = [row for row in Table(read_bytes(grades, MAX_MEGABYTES), str(grades)).rows if any(row)] or [[]]
    if missing := [title for title in _COLUMNS.split(",") if title not in header]:
        raise InputError(f"{grades} has lost its column {missing[0]}, so it cannot be updated. Grade the whole class.")
    return [_record(dict(zip(header, map(_as_it_was, row), strict=True)), grades) for row in rows]


def _record(row: dict[str, str], grades: Path) -> Record:
    student, renamed = Student(row["student"], row["id"], section=row.get("section", "")), platform_name(row["file"])
    if renamed and (row["id"] or renamed.student.platform != "Canvas"):
        student = renamed.student._replace(section=student.section)
    page = row["page"] if re.fullmatch(r"feedback/[^/\\]+\.html", row["page"]) else ""
    html = (grades.parent / page).read_text("utf-8", "replace") if (grades.parent / page).is_file() else ""
    total = number(row["score"])
    if total is None and row["score"]:
        raise InputError(f'{grades}: the score of {student.label} is "{row["score"][:40]}", which is not a number.')
    if row["verdict"] == NOT_GRADED and not total:  # that 0 was no grade
        total = None
    most = {part: float(points) for part, points in _POINTS.findall(html)}
    return Record(
        student=student,
        file=row["file"],
        late=row["late"] == "yes" or bool(student.platform and renamed and renamed.late),
        result=Result(row["verdict"], row["stack"], row["growth"], row["mistake"], row["problem"]),
        summary=row["summary"],
        notes=(row["notes"],) if row["notes"] else (),
        page=page,
        upload_name=upload_name(student, row["file"]),
        fixed=None if total is None else FixedScore(total, most, html),
    )


def _as_it_was(cell: str) -> str:
    """Before it was kept from being a formula."""
    return re.sub(r"""(^|;)'(?=[ "]*[=+@-])""", r"\1", cell)
