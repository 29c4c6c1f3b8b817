"""Drafts all the files of a folder of results: the pages, and CSV that a spreadsheet opens rightly and safely."""

import csv
import io
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from judge.classroom.overrides import OVERRIDE_COLUMNS
from judge.classroom.overview import Overview
from judge.classroom.results import CLASS_PAGE, FEEDBACK_ZIP, GRADEBOOK, GRADES, OVERRIDES, Results
from judge.views.class_pages import class_page, feedback_page
from judge.views.class_summary import flag_words, summary_of
from judge.views.text import one_line

_HEADER = (
    *("student", "file", "verdict", "stack", "growth", "mistake", "score", "id", "late", "summary", "notes", "page"),
    *("problem", "section", "flags", "comment", "members", "name", "mark", "out_of"),
)


def draft_files(overview: Overview, results: Results) -> None:
    with zipfile.ZipFile(results.draft(FEEDBACK_ZIP), "w") as archive:
        names = set()
        for grade in overview.grades:
            page = _encoded(feedback_page(grade))
            results.draft(grade.record.page).write_bytes(page)
            name = grade.record.upload_name if grade.student.platform else PurePosixPath(grade.record.page).name
            if name and name not in names:
                names.add(name)
                archive.writestr(_entry(name), page)
    results.draft(CLASS_PAGE).write_bytes(_encoded(class_page(overview)))
    results.draft(GRADES).write_bytes(_encoded(_grades_csv(overview)))
    if overview.filling:
        results.draft(GRADEBOOK).write_bytes(overview.filling.data())
    if not (results.folder / OVERRIDES).exists():
        results.draft(OVERRIDES).write_bytes(_encoded(_empty_overrides_csv(overview)))


def _entry(name: str) -> zipfile.ZipInfo:
    """A member of the zip without today's date, so that the same grades give the same zip."""
    entry = zipfile.ZipInfo(_encoded(name).decode())
    entry.compress_type = zipfile.ZIP_DEFLATED
    entry.external_attr = 0o644 << 16
    return entry


def _encoded(text: str) -> bytes:
    return text.encode(errors="backslashreplace")


def _grades_csv(overview: Overview) -> str:
    rows = []
    for grade in overview.grades:
        student, record, result = grade.student, grade.record, grade.record.result
        score, mark = ("" if each is None else f"{each:g}" for each in (grade.total, grade.mark))
        rows.append(
            [
                *(student.name, record.file, result.verdict, result.stack, result.growth, result.mistake, score),
                *(student.id, "yes" if grade.late else "", summary_of(record), " ".join(record.notes), record.page),
                *(
                    result.problem,
                    grade.listed.section,
                    " | ".join(flag_words(grade, overview)),
                    grade.override.comment,
                ),
                " | ".join(each.label for each in overview.members.get(student, ())),
                *(grade.listed.name, mark, f"{grade.scale.out_of:g}"),
            ]
        )
    return _table(_HEADER, rows)


def _empty_overrides_csv(overview: Overview) -> str:
    students = [grade.listed for grade in overview.grades]
    return _table(OVERRIDE_COLUMNS, ([each.name, each.id, each.section, "", "", ""] for each in students))


def _table(header: Sequence[str], rows: Iterable[list[str]]) -> str:
    text = io.StringIO()
    text.write("\ufeff")  # without this mark, Excel reads UTF-8 as a legacy code page
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows(map(_not_a_formula, row) for row in rows)
    return text.getvalue()


def _not_a_formula(cell: str) -> str:
    # Where lists are separated by semicolons, Excel starts a new cell after each.
    parts = one_line(cell).split(";")
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(("=", "+", "-", "@")) else part for part in parts)
