"""Draws the sections of a report as terminal text, and a case as grids side by side, with marks that need no colour.

All is built as Text, so that nothing is read as markup.
"""

import json
import textwrap
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any, assert_never

from rich.console import Console
from rich.text import Text

from judge.languages.register import language_named
from judge.model.report import Report
from judge.model.value_types import Cell
from judge.views.advice import COMMAND, Place
from judge.views.sections import (
    Block,
    Code,
    Heading,
    Panel,
    Picture,
    Section,
    Table,
    Words,
    advice_sections,
    sections,
    verdict_sections,
)
from judge.views.text import clipped, inert, one_line, words

_LABEL_WIDTH = 9
_TITLE_WIDTH, _COLUMN_WIDTH = 14, 10  # of a table
_DIFF_STYLES = {"-": "red", "+": "green", "@": "cyan"}
_GOOD = ("accepted", "safe", "within")
_MIDDLING = ("not_started", "undecided", "raised_limit", "unclear", "skipped")
_MOST_ROWS = 8
_GAP = 3
_MARKS = {"start": "[]", "wrong": "<>", "named": "()"}
_STYLES = {"[]": "bold cyan", "<>": "bold red", "()": "bold yellow"}


def style_of(verdict: str) -> str:
    return "bold green" if verdict in _GOOD else "bold yellow" if verdict in _MIDDLING else "bold red"


def report_text(report: Report, place: Place = COMMAND) -> str:
    """A report as plain text, for where there is no terminal."""
    return "\n".join(line.plain for line in _drawn(sections(report, place), 80))


def print_verdict(console: Console, report: Report) -> None:
    print_sections(console, verdict_sections(report, COMMAND))


def print_advice(console: Console, report: Report, replay_command: str | None, place: Place = COMMAND) -> None:
    replay: list[Block] = []
    if replay_command:
        stepping = "; add --pdb to step through it" if language_named(report.language).debug else ""
        replay = [Words(f"Replay it with this command{stepping}:"), Code([replay_command], "command")]
    print_sections(console, advice_sections(report, place, replay))


def print_sections(console: Console, shown: Iterable[Section]) -> None:
    # Lines are wrapped here, not by rich, so that a command or a path can be copied in one piece.
    console.print(Text("\n").join(_drawn(shown, min(max(console.width, 40), 100))), soft_wrap=True)


def _drawn(shown: Iterable[Section], width: int) -> Iterator[Text]:
    for section in shown:
        label = section.label and f"{section.label} "
        if len(label) > _LABEL_WIDTH:
            yield Text(section.label, "bold")
            label = ""
        for block in section.blocks:
            if isinstance(block, Heading):
                verdict = Text(words(block.verdict).upper(), style_of(block.verdict))
                yield Text.assemble(verdict, f"  {inert(block.subject)}")
                yield from map(Text, _wrapped(block.message, width))
            elif isinstance(block, Picture):
                yield from (Text(), *_draw_picture(block, width), Text())
            elif isinstance(block, Code) and block.kind == "diff":  # at the margin, so that `patch` takes it
                yield from (Text(inert(line), _DIFF_STYLES.get(line[:1], "")) for line in block.lines)
            else:
                for line in _beside_a_label(block, width - _LABEL_WIDTH):
                    yield Text.assemble((label.ljust(_LABEL_WIDTH), "bold"), line)
                    label = ""


def _beside_a_label(block: Words | Code | Table, width: int) -> Iterator[Text]:
    match block:
        case Words(text, verdict):
            head = words(verdict)
            lines = [*map(Text, _wrapped(f"{head}: {text}" if head and text else head or text, width))]
            if head:
                lines[0].stylize(style_of(verdict), 0, len(head))
            yield from lines
        case Code(code, kind):
            for line in map(inert, code):
                yield Text(line, "cyan") if kind == "command" else Text(clipped(line, width))
        case Table(columns, rows):
            column = max(_COLUMN_WIDTH, *(len(each) + 1 for each in columns))
            room = max(1, (width - _TITLE_WIDTH - 2) // column)
            for title, cells in ({"": columns} | rows).items():
                row = title.ljust(_TITLE_WIDTH) + "".join(cell.rjust(column) for cell in cells[-room:])
                yield Text(clipped(inert(row), width))
        case _:
            assert_never(block)


def _wrapped(text: str, width: int) -> list[str]:
    return textwrap.wrap(inert(text), width, break_long_words=False, break_on_hyphens=False)


def _draw_picture(picture: Picture, width: int) -> Iterator[Text]:
    panels = [panel for panel in picture.panels if panel.is_grid]
    rest = [clipped(inert(_as_text(panel)), width - 2) for panel in picture.panels if not panel.is_grid]
    start, wrong = picture.marked("start"), picture.marked("wrong")
    yield from (Text("  " + clipped(inert(line), width - 2)) for line in picture.calls)

    legend = ["[ ] is the start"] if start else []
    if wrong:
        legend.append("< > is wrong")
    if panels and picture.marked("named"):
        legend.append("( ) is the cell named below")
    if panels:
        rows, cols, cell_width = _window(panels, (wrong or start or picture.marked("named") or [(0, 0)])[0], width)
        yield from _side_by_side(panels, rows, cols, cell_width)
        if any(len(panel.value) > len(rows) or len(panel.value[0]) > len(cols) for panel in panels):
            legend.append(f"rows {rows[0]}-{rows[-1]} and columns {cols[0]}-{cols[-1]} are shown")
    if 0 < len("; ".join(rest)) < width - 2:
        rest = ["; ".join(rest)]
    yield from (Text(f"  {line}") for line in rest)
    if legend:
        yield Text("  " + "; ".join(legend), "dim")


def _as_text(panel: Panel) -> str:
    return f"{panel.title} = {'None' if panel.value is None else json.dumps(panel.value)}"


def _window(panels: list[Panel], centre: Cell, width: int) -> tuple[range, range, int]:
    """The rows and columns that fit, around the cell that matters most."""
    rows = around(centre[0], max(len(panel.value) for panel in panels), _MOST_ROWS)
    cell_width = max(len(_cell(value)) for panel in panels for row in panel.value for value in row)
    room = (width - 2 - _GAP * (len(panels) - 1)) // len(panels)
    cols = around(centre[1], max(len(row) for panel in panels for row in panel.value), max(1, room // (cell_width + 2)))
    return rows, cols, cell_width


def around(centre: int, length: int, most: int) -> range:
    start = max(0, min(centre - most // 2, length - most))
    return range(start, min(length, start + most))


def _side_by_side(panels: list[Panel], rows: range, cols: range, cell_width: int) -> Iterator[Text]:
    columns = [[Text(" " + panel.title, "bold"), *_rows(panel, rows, cols, cell_width)] for panel in panels]
    widths = [max(map(len, column)) for column in columns]
    for pieces in zip_longest(*columns, fillvalue=Text()):
        line = Text(" ")
        for piece, piece_width in zip(pieces, widths, strict=True):
            line += piece + Text(" " * (piece_width - len(piece) + _GAP))
        line.rstrip()
        yield line


def _rows(panel: Panel, rows: range, cols: range, cell_width: int) -> Iterator[Text]:
    marked = set(panel.marked)
    fits = len(panel.value) <= len(rows) and len(panel.value[0]) <= len(cols)
    for r in range(len(panel.value)) if fits else rows:
        row, line = panel.value[r] if r < len(panel.value) else [], Text()
        for c in range(len(row)) if fits else cols:
            marks = _MARKS[panel.mark] if (r, c) in marked else "  "
            value = _cell(row[c]) if c < len(row) else ""
            line.append(f"{marks[0]}{value:>{cell_width}}{marks[1]}", _STYLES.get(marks))
        yield line


def _cell(value: Any) -> str:
    return clipped(one_line(str(value)), 11 if type(value) is int else 6)
