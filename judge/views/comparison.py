"""A comparison as one table, for the terminal and for its page."""

from collections.abc import Callable

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from judge.model.report import Report
from judge.studies.compare import Comparison, Contender, Sample
from judge.views.terminal import style_of
from judge.views.text import byte_size, inert, milliseconds, words

_LEAST_COLUMN_WIDTH = 17
_TITLE_WIDTH = 18


def table_rows(comparison: Comparison) -> dict[str, list[str]]:
    everyone = comparison.contenders
    labels = [sample.label for sample in max(everyone, key=lambda each: len(each.samples)).samples]

    def measured(describe: Callable[[Sample], str | None], index: int = -1) -> list[str]:
        return [(describe(each.samples[index]) if each.samples else None) or "-" for each in everyone]

    rows = {
        "verdict": [words(each.report.verdict) for each in everyone],
        "stack": [words(each.report.stack.verdict) for each in everyone],
        "first overflow": [_first_overflow(each) for each in everyone],
        "growth": [_growth(each) for each in everyone],
    }
    if labels:
        rows["greatest depth"] = [f"{depth:,}" if (depth := each.report.stack.max_depth) else "-" for each in everyone]
        rows["longest queue/stack"] = measured(lambda each: f"{each.frontier:,}" if each.frontier else None)
        traced = max((n for each in everyone for n, sample in enumerate(each.samples) if sample.bytes), default=0)
        rows[f"memory at {labels[traced]}"] = measured(
            lambda each: byte_size(each.bytes) if each.bytes else None, traced
        )
    for index, label in enumerate(labels):
        rows[f"ms at {label}"] = measured(_time, index)
    return rows


def table_notes(comparison: Comparison) -> list[str]:
    notes = [f"{each.name}: {each.report.message}" for each in comparison.contenders if not each.samples]
    if timed := [each for each in comparison.contenders if each.samples]:
        label = timed[0].samples[-1].label
        notes.append(f"Queues are at {label}; memory is the peak. Times are the median (least-most) of rounds in turn.")
    return [*notes, comparison.conclusion]


def print_comparison(console: Console, comparison: Comparison) -> None:
    rows, everyone = table_rows(comparison), comparison.contenders
    at_once = max(1, (console.width - _TITLE_WIDTH) // (_LEAST_COLUMN_WIDTH + 2))
    for start in range(0, len(everyone), at_once):  # what does not fit beside the others goes below them
        table = Table("", box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
        table.columns[0].no_wrap = True
        for each in everyone[start : start + at_once]:
            table.add_column(Text(inert(each.name)), overflow="fold")
        for title, values in rows.items():
            shown = zip(values[start : start + at_once], everyone[start : start + at_once], strict=True)
            cells = [Text(value, _style(title, each.report)) for value, each in shown]
            table.add_row(title, *cells)
        console.print(table, "")
    for note in table_notes(comparison):
        console.print(Text(inert(note)))


def _style(title: str, report: Report) -> str:
    verdicts = {"verdict": report.verdict, "stack": report.stack.verdict, "growth": report.growth.verdict}
    return style_of(verdicts[title]) if title in verdicts else ""


def _time(sample: Sample) -> str:
    return f"{milliseconds(sample.median)} ({milliseconds(min(sample.seconds))}-{milliseconds(max(sample.seconds))})"


def _first_overflow(contender: Contender) -> str:
    stack = contender.report.stack
    return stack.overflows[0].label if stack.overflows else "-" if stack.verdict == "skipped" else "none"


def _growth(contender: Contender) -> str:
    growth = contender.report.growth
    return growth.verdict if growth.exponent is None else f"{growth.verdict}, n^{growth.exponent:.2f}"
