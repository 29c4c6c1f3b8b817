"""The grades as CSV that a spreadsheet opens rightly and safely."""

import csv
import io
from collections.abc import Iterable

from judge.classroom.overview import Row
from judge.views.text import inert

_HEADER = "student,file,verdict,stack,growth,mistake,score,id,late,summary,notes,page,problem"


def grades_csv(rows: Iterable[Row]) -> str:
    text = io.StringIO()
    text.write("\ufeff")  # without this mark, Excel reads UTF-8 as a legacy code page
    writer = csv.writer(text)
    writer.writerow(_HEADER.split(","))
    for row in rows:
        grade = row.grade
        cells = (grade.student, grade.file, row.verdict, row.stack, row.growth, row.mistake, f"{grade.score.total:g}")
        more = (grade.id, "yes" if grade.late else "", grade.summary, " ".join(grade.notes), row.page, row.problem)
        writer.writerow(map(_not_a_formula, cells + more))
    return text.getvalue()


def _not_a_formula(cell: str) -> str:
    cell = inert(cell).replace("\n", "\\n")
    # Where lists are separated by semicolons, Excel starts a new cell after each.
    return ";".join(
        f"'{part}" if part.lstrip(' "').startswith(("=", "+", "-", "@")) else part for part in cell.split(";")
    )
