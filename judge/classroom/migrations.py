"""Reads the folders of results that earlier releases wrote. Nothing further in knows of their formats."""

import re
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import msgspec

from judge.classroom.gradebook_export import read_export, read_sheet
from judge.classroom.platforms import moodle
from judge.classroom.platforms.names import origin_of
from judge.classroom.records import ANY_DOWNLOAD, EarlierPage, Export, FixedScore, Record, Stored
from judge.classroom.result import NOT_GRADED, Result
from judge.classroom.rubric import load_rubric
from judge.classroom.student import Student
from judge.model.errors import InputError
from judge.sources.table import number, read_table

_COLUMNS = "student,file,verdict,stack,growth,mistake,score,id,late,summary,notes,page,problem"
_RESULT = ("verdict", "stack", "growth", "mistake", "problem")
_POINTS = re.compile(r'<tr><th scope="row">(correctness|stack|growth)</th><td>[^<]* of ([\d.e+]+)</td>')


def from_first_release(grades: Path) -> Stored:
    """For a folder that has only grades.csv and the pages. Raises ValueError if the table is damaged."""
    header, *rows = [row for row in read_table(grades).rows if any(row)] or [[]]
    if missing := [title for title in _COLUMNS.split(",") if title not in header]:
        raise ValueError(f"it has lost its column {missing[0]}")
    records = [_from_row(dict(zip(header, map(_as_it_was, row), strict=True)), grades) for row in rows]
    marks = {each.page: each.fixed.total if each.fixed else None for each in records}
    return Stored(load_rubric(), records=tuple(records), by_the_rubric=None, marks=marks)


def _from_row(row: dict[str, str], grades: Path) -> Record:
    student = Student(row["student"], row["id"], section=row.get("section", ""))
    renamed = origin_of(row["file"], [row["id"]])
    if renamed and (row["id"] == renamed.student.id or renamed.student.platform in ("Moodle", "anonymous Canvas")):
        student = renamed.student._replace(section=student.section)
    page = row["page"] if re.fullmatch(r"feedback/[^/\\]+\.html", row["page"]) else ""
    html = (grades.parent / page).read_text("utf-8", "replace") if (grades.parent / page).is_file() else ""
    total = number(row["score"])
    if total is None and row["score"]:
        raise ValueError(f'the score of {student.label} is "{row["score"][:40]}", which is not a number')
    if row["verdict"] == NOT_GRADED and not total:  # that 0 was no grade
        total = None
    try:
        result = msgspec.convert({name: row[name] for name in _RESULT}, Result)
    except msgspec.ValidationError as error:
        raise ValueError(f"in the row of {student.label}: {error}") from None
    origin = renamed if student.platform else None
    most = {part: float(points) for part, points in _POINTS.findall(html)}
    return Record(
        student=student,
        file=row["file"],
        late=row["late"] == "yes" or bool(origin and origin.late),
        result=result,
        earlier_page=_whole_page(row["summary"], "" if total is None else html),
        notes=(row["notes"],) if row["notes"] else (),
        page=page,
        upload_name=origin.upload_name if origin else "",
        order=origin.order if origin else 0,
        fixed=None if total is None else FixedScore(total, most),
    )


def _whole_page(summary: str, html: str) -> EarlierPage:
    """Its parts are told apart here, so that a new score or comment can be put above its body."""
    heading, _, rest = html.partition("</h1>")
    scores = re.findall(r": (\S+) of ", heading)
    return EarlierPage(summary, whole=html, body=rest.partition("</body>")[0], score=scores[-1] if scores else "")


def _as_it_was(cell: str) -> str:
    """A cell before it was kept from being a formula."""
    return re.sub(r"""(^|;)'(?=[ "]*[=+@-])""", r"\1", cell)


def from_version_1(fields: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Such records do not say what was last written, so that is read from the files. Raises ValueError if damaged."""
    try:
        export = fields["export"]
        return fields | {
            "version": 2,
            "secret_seed": None,
            "entry": None,
            "export": export and export | {"ours": [], "replaces_others": False},
            "groups": [],
            "records": [_upgraded_record(each) for each in fields["records"]],
            "removed": [],
            "unused": [],
            "by_the_rubric": None,
            "marks": _marks(folder / "grades.csv"),
            "cells": _cells(Export(**export), folder / "gradebook.csv") if export else {},
        }
    except (KeyError, TypeError, AttributeError):
        raise ValueError("a field is missing, or of the wrong kind") from None


def _upgraded_record(fields: dict[str, Any]) -> dict[str, Any]:
    student, upload_name = Student(*fields["student"]), fields["upload_name"]
    is_mailed = student.platform and not origin_of(fields["file"], [student.id])
    download = origin_of(upload_name, [student.id])  # even after a mailed file, it bears the download's number
    fixed, fields = fields["fixed"], dict(fields)
    page = _whole_page(fields.pop("summary"), fixed["page"] if fixed else "")
    page = replace(page, report=fields.pop("report_html"), code=fields.pop("code_html"))
    return fields | {
        "result": fields["result"] | {"groups": [each | {"not_run": 0} for each in fields["result"]["groups"]]},
        "report": None,
        "earlier_page": asdict(page),
        "fixed": fixed and {"total": fixed["total"], "most": fixed["most"]},
        "upload_name": moodle.upload_name(student) if student.platform == "Moodle" else upload_name,
        "is_our_failure": False,
        "other_files": [],
        "has_unread_code": False,
        "entry": None,
        "run": "",
        "order": download.order if download else 0,
        "superseded": [ANY_DOWNLOAD] if is_mailed else [],
    }


def _marks(grades: Path) -> dict[str, float | None]:
    with suppress(InputError, ValueError):
        header, *rows = read_table(grades).rows
        return {row[header.index("page")]: number(row[header.index("score")]) for row in rows}
    return {}


def _cells(export: Export, filled: Path) -> dict[str, str]:
    with suppress(InputError):
        given = {row.id: row.grade for row in read_sheet(export).rows}
        rows = read_sheet(read_export(filled, export.column)).rows
        return {row.id: row.grade for row in rows if row.grade != given.get(row.id)}
    return {}
