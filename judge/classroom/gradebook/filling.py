"""Writes the scores into a copy of an export."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from judge.classroom.gradebook.sheet import Closure, Row, Sheet
from judge.classroom.grades import Grade
from judge.classroom.platforms import Student
from judge.sources.table import number


class Left(NamedTuple):
    """A cell that stays as it was, though its student handed something in."""

    row: Row
    cause: Closure | Literal["not graded", "above the maximum"]


@dataclass(frozen=True)
class Filling:
    sheet: Sheet
    cells: dict[Row, str]
    left: list[Left]
    without_hand_in: list[Row]

    @property
    def replaced(self) -> dict[Row, str]:
        """The new cells where there was another grade."""
        return {row: new for row, new in self.cells.items() if row.grade and number(row.grade) != number(new)}

    @property
    def data(self) -> bytes:
        return self.sheet.table.with_cells(self.sheet.column, {row.place: cell for row, cell in self.cells.items()})


def fill(sheet: Sheet, grades: Sequence[Grade], rows: Mapping[Student, list[Row]]) -> Filling:
    cells, left, mark = {}, [], _decimal_mark(sheet)
    for grade in grades:
        for row in rows.get(grade.student, ()):
            if row.closed or grade.total is None:
                left.append(Left(row, row.closed or "not graded"))
            elif grade.total > grade.out_of and sheet.platform == "Moodle":  # which would skip it without a word
                left.append(Left(row, "above the maximum"))
            else:
                points = grade.total / grade.out_of * row.most if grade.out_of else 0
                cells[row] = f"{points:.2f}".replace(".", mark)
    matched = {row for each in rows.values() for row in each}
    return Filling(
        sheet=sheet,
        cells=cells,
        left=left,
        without_hand_in=[row for row in sheet.rows if row not in matched],
    )


def _decimal_mark(sheet: Sheet) -> str:
    """That of the file's own numbers. A spreadsheet drops ",00", but its semicolons give its language away."""
    for cell in sheet.most_as_written, *(row.grade for row in sheet.rows):
        if found := re.fullmatch(r"[\d.,\s]*([.,])\d+", cell):
            return found[1]
    return "," if sheet.table.separator == ";" else "."
