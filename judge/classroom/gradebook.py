"""Finds each hand-in's rows in an exported gradebook, and writes the scores into a copy of it."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from judge.classroom.gradebook_export import Closure, Row, Sheet
from judge.classroom.grades import Grade, MarkScale
from judge.classroom.student import Student
from judge.sources.table import number


class SkippedCell(NamedTuple):
    """A cell that stays as it was, though its student handed something in."""

    row: Row
    cause: Closure | Literal["not graded", "above the maximum"]


@dataclass(frozen=True)
class Filling:
    sheet: Sheet
    cells: dict[Row, str]
    left: list[SkippedCell]
    withheld: dict[Row, str]  # what would stand in the cells that hold a grade from elsewhere

    @property
    def replaced(self) -> dict[Row, str]:
        """The new cells where there was a grade from elsewhere."""
        return {row: new for row, new in self.cells.items() if _is_from_elsewhere(row, new, self.sheet)}

    def data(self) -> bytes:
        """The filled copy. For Canvas it has only the filled rows, as an empty cell would remove a later grade."""
        sheet = self.sheet
        stale = [row for row in sheet.rows if row not in self.cells and sheet.platform == "Canvas"]
        values = {row.place: cell for row, cell in self.cells.items()}
        return sheet.table.copy(sheet.column, values, sheet.columns_to_upload, {row.place for row in stale})


def rows_by_student(sheet: Sheet, students: Sequence[Student]) -> dict[Student, list[Row]]:
    """Each student's rows in the gradebook. A row that two hand-ins claim goes to neither."""
    by_id: defaultdict[str, list[Row]] = defaultdict(list)
    by_group: defaultdict[str, list[Row]] = defaultdict(list)
    for row in sheet.rows:
        by_id[row.id].append(row)
        for group in set(map(_letters, row.groups)) - {""}:
            by_group[group].append(row)
    # An id from elsewhere may equal somebody else's here.
    ours = [each for each in students if each.platform == sheet.platform]
    found = {each: by_id[each.id] for each in ours}
    # So may the id of a group, by which Moodle names a hand-in that several share.
    if any(by_group[_letters(each.name)] and not _is_named(each, found[each]) for each in ours):
        found = {each: found[each] if _is_named(each, found[each]) else by_group[_letters(each.name)] for each in ours}
    claims = Counter(row for rows in found.values() for row in rows)
    return {student: [row for row in rows if claims[row] == 1] for student, rows in found.items()}


def seems_from_a_group(student: Student, rows: list[Row]) -> bool:
    """Whether a hand-in from Canvas bears another name than the student whose id it has."""
    letters = sorted(_letters(student.name))  # the parts of a name may come in either order
    return student.platform == "Canvas" and len(rows) == 1 and letters != sorted(_letters(rows[0].name))


def _is_named(student: Student, rows: list[Row]) -> bool:
    return any(_letters(student.name).endswith(_letters(row.name)) for row in rows)


def _letters(name: str) -> str:
    """A name without case or punctuation, most of which a file name has lost."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())


def fill(
    sheet: Sheet,
    grades: Sequence[Grade],
    rows: Mapping[Student, list[Row]],
    own_scores: Mapping[Row, float],
    out_of: float,
) -> Filling:
    """Works out each row's new cell. `own_scores` are the teacher's for single rows, on a scale up to `out_of`."""
    scores = {row: (grade.total, grade.scale.most_points) for grade in grades for row in rows.get(grade.student, ())}
    scores |= {row: (score, scores[row][1] if row in scores else out_of) for row, score in own_scores.items()}
    cells, left, mark = {}, [], _decimal_mark(sheet)
    for row, (score, most) in scores.items():
        if row.closed or score is None:
            left.append(SkippedCell(row, row.closed or "not graded"))
        elif score > most:  # perhaps a slip, and Moodle would skip it without a word
            left.append(SkippedCell(row, "above the maximum"))
        else:
            cells[row] = f"{MarkScale(most, row.most).mark(score):.2f}".replace(".", mark)
    others = {row: new for row, new in cells.items() if _is_from_elsewhere(row, new, sheet)}
    withheld = {} if sheet.replaces_others else others
    return Filling(
        sheet=sheet,
        cells={row: new for row, new in cells.items() if row not in withheld},
        left=left,
        withheld=withheld,
    )


def is_same_grade(cell: str, other: str) -> bool:
    return number(cell) is not None and number(cell) == number(other)


def _is_from_elsewhere(row: Row, new: str, sheet: Sheet) -> bool:
    return row.grade not in ("", "-") and row.id not in sheet.ours and not is_same_grade(row.grade, new)


def _decimal_mark(sheet: Sheet) -> str:
    """The decimal mark of the file's own numbers. Where a spreadsheet dropped ",00", semicolons imply a comma."""
    for cell in sheet.most_as_written, *(row.grade for row in sheet.rows):
        if found := re.fullmatch(r"[\d.,\s]*([.,])\d+", cell):
            return found[1]
    return "," if sheet.table.separator == ";" else "."
