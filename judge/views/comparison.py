"""A comparison as JSON, and as one table for the terminal and the page."""

from collections.abc import Callable
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from judge.model.report import Report
from judge.studies.compare import Comparison, Contender, Ranking, Sample
from judge.studies.timing import ROUNDS_FOR_A_WINNER
from judge.views.as_json import SCHEMA, fields_of, report_json
from judge.views.terminal import style_of
from judge.views.text import byte_size, counted, inert, milliseconds, words
from judge.views.wording import message_of

_LEAST_COLUMN_WIDTH = 17
_TITLE_WIDTH = 18
_STOPS = {"out_of_time": "is too slow", "out_of_memory": "runs out of memory", "overflowed": "overflows its stack"}


def table_rows(comparison: Comparison) -> dict[str, list[str]]:
    everyone = comparison.contenders
    rows = {
        "verdict": [words(each.report.verdict) for each in everyone],
        "stack": [words(each.report.stack.verdict) for each in everyone],
        "first overflow": [_first_overflow(each, comparison.shape.name) for each in everyone],
        "growth": [_growth(each) for each in everyone],
    }
    if not any(each.samples for each in everyone):
        return rows

    def at(index: int, describe: Callable[[Sample], str | None]) -> list[str]:
        return [(describe(each.samples[index]) if index < len(each.samples) else None) or "-" for each in everyone]

    last = _last_shared(comparison, lambda each: each.size)
    rows["greatest depth"] = at(last, lambda each: f"{each.depth:,}" if each.depth else None)
    rows["longest queue/stack"] = at(last, lambda each: f"{each.frontier:,}" if each.frontier else None)
    if (index := _last_shared(comparison, lambda each: each.bytes)) >= 0:
        rows[f"memory at {comparison.labels[index]}"] = at(index, lambda each: _bytes(each.bytes))
    if _last_shared(comparison, lambda each: each.allocated is not None) >= 0:
        rows["allocated in all"] = at(last, lambda each: _bytes(each.allocated))
    for index, label in enumerate(comparison.labels):
        rows[f"ms at {label}"] = at(index, _time)
    return rows


def table_notes(comparison: Comparison) -> list[str]:
    everyone, labels, machine = comparison.contenders, comparison.labels, comparison.machine
    notes = [f"{each.name}: {message_of(each.report)}" for each in everyone if each.report.verdict != "accepted"]
    notes += [f"{each.name} {stop}." for each in everyone if (stop := why_it_stops(each, comparison))]
    notes += [f"{each.name} {stop}." for each in everyone if (stop := why_memory_stops(each))]
    if any(each.report.growth.exponent is not None for each in everyone):
        notes.append(f"n is the number of {comparison.problem.unit}s in the input, so n^1.00 is linear.")
    if any(each.samples for each in everyone):
        shape, label = comparison.shape, labels[_last_shared(comparison, lambda each: each.size)]
        notes.append(
            f"On {shape.title or shape.name}. Depth and queues are at {label}. Memory is the peak, and includes the "
            "frames of open calls. Times are for one call: the median (least-most) of "
            f"{counted(comparison.rounds, 'round')}."
        )
        if any(sample.allocated is not None for each in everyone for sample in each.samples):
            notes.append('Where no peak can be had, "allocated in all" is all that a call asks for, without the stack.')
        if any(each.samples and not each.samples[-1].frontier for each in everyone):
            notes.append("A dash for the queue means that there is none, or it is kept in a way that cannot be seen.")
        notes.append(f"{machine.processor}, {machine.cores} cores; {machine.system}; {'; '.join(machine.versions)}.")
    return [*notes, _conclusion(comparison.ranking, sum(bool(each.samples) for each in everyone))]


def why_it_stops(contender: Contender, comparison: Comparison) -> str:
    """Why an accepted solution has no figures from some input on, if that is so."""
    if contender.report.verdict != "accepted" or len(contender.samples) == len(comparison.labels):
        return ""
    return f"{_STOPS.get(contender.ending, 'fails')} at {comparison.labels[len(contender.samples)]}"


def why_memory_stops(contender: Contender) -> str:
    deep = next((each for each in contender.samples if each.is_too_deep_to_weigh), None)
    return f"recurses too deep to measure memory from {deep.label} on" if deep else ""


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
            table.add_row(Text(inert(title)), *cells)
        console.print(table, "")
    for note in table_notes(comparison):
        console.print(Text(inert(note)))


def comparison_json(comparison: Comparison) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        "reports": [report_json(each.report) | _measurements(each) for each in comparison.contenders],
        "fastest": comparison.fastest,
        "shape": comparison.shape.name,
        "machine": comparison.machine._asdict(),
    }


def _last_shared(comparison: Comparison, value: Callable[[Sample], object]) -> int:
    """The index of the largest input that has this figure for every solution that has it at all, or -1."""
    counts = [sum(bool(value(sample)) for sample in each.samples) for each in comparison.contenders]
    return min(filter(None, counts), default=0) - 1


def _conclusion(ranking: Ranking, timed: int) -> str:
    names, no_winner = " and ".join(ranking.names), f"No winner at {ranking.label}"
    tied = f"the quickest, {names}," if timed > len(ranking.names) else names
    return {
        "alone": "It takes two accepted solutions to compare speed.",
        "same_code": f"{no_winner}: {tied} are the same code.",
        "few_rounds": f"{no_winner}: it takes {ROUNDS_FOR_A_WINNER} rounds to tell a lead from noise.",
        "level": f"{no_winner}: {tied} are within the noise of each other.",
        "winner": f"{names} is the fastest at {ranking.label} in every round, by {ranking.lead:.1f}x.",
    }[ranking.kind]


def _style(title: str, report: Report) -> str:
    verdicts = {"verdict": report.verdict, "stack": report.stack.verdict, "growth": report.growth.verdict}
    return style_of(verdicts[title]) if title in verdicts else ""


def _bytes(count: int | None) -> str | None:
    return None if count is None else byte_size(count)


def _time(sample: Sample) -> str:
    return f"{milliseconds(sample.median)} ({milliseconds(min(sample.seconds))}-{milliseconds(max(sample.seconds))})"


def _first_overflow(contender: Contender, shape: str) -> str:
    """The first input that overflows the stack: of this shape if there is one, and otherwise of another."""
    stack = contender.report.stack
    if not stack.overflows:
        return "-" if stack.verdict == "skipped" else "none"
    first = next((each for each in stack.overflows if each.shape == shape), stack.overflows[0])
    return first.label if first.shape == shape else f"{first.label} ({first.shape})"


def _growth(contender: Contender) -> str:
    growth = contender.report.growth
    return growth.verdict if growth.exponent is None else f"{growth.verdict}, n^{growth.exponent:.2f}"


def _measurements(contender: Contender) -> dict[str, Any]:
    names = ("size", "seconds", "depth", "frontier", "bytes", "allocated")
    return {"name": contender.name, "samples": [fields_of(each, *names) for each in contender.samples]}
