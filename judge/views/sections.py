"""Lays a report out, once, as sections made of a few kinds of block. terminal.py and pages/report.html draw them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from judge.checks.differences import call_text, first_wrong_call, is_grid
from judge.model.outcome import Trial
from judge.model.report import OF_AN_EDIT, Drawing, Failure, Finding, Leads, Reading, Report, Sketch
from judge.model.value_types import Cell, Input, ValueType
from judge.views.advice import COMMAND, Place, next_step
from judge.views.findings import evidence_of, idea_of
from judge.views.text import byte_size, duration, milliseconds
from judge.views.wording import (
    frame_lines,
    growth_text,
    lead_of,
    message_of,
    note_text,
    overflow_text,
    stack_text,
    waste_map,
)

_MOST_PRINTED_LINES = 5
_MOST_FRAMES = 4
_MOST_OVERFLOWS = 4
_MOST_CALLS = 9


class Heading(NamedTuple):
    verdict: str
    subject: str  # the file and its entry
    message: str


class Words(NamedTuple):
    text: str
    verdict: str = ""  # or a mistake's name, to stand out before the text


class Code(NamedTuple):
    """Lines that are not wrapped."""

    lines: Sequence[str]
    kind: Literal["plain", "diff", "command"] = "plain"


class Table(NamedTuple):
    columns: Sequence[str]  # the last matter most
    rows: dict[str, Sequence[str]]


class Panel(NamedTuple):
    title: str
    value: Any
    is_grid: bool
    marked: Sequence[Cell] = ()
    mark: Literal["start", "wrong", "named"] = "wrong"


class Picture(NamedTuple):
    """A case, as its values side by side or as the calls to a class."""

    panels: Sequence[Panel] = ()
    calls: Sequence[str] = ()

    def marked(self, mark: str) -> Sequence[Cell]:
        return next((panel.marked for panel in self.panels if panel.mark == mark and panel.marked), ())


Block = Heading | Words | Code | Table | Picture


class Section(NamedTuple):
    label: str  # a word. Without one, it goes on from the section before
    blocks: Sequence[Block]
    is_lead: bool = False


def sections(report: Report, place: Place) -> list[Section]:
    return [*verdict_sections(report, place), *advice_sections(report, place)]


def verdict_sections(report: Report, place: Place) -> Iterator[Section]:
    """The first part of a report, which need not wait for the search for the line that is wrong."""
    correctness, subject = report.correctness, report.file + (f" ({report.entry})" if report.entry else "")
    if report.verdict == "accepted" and not correctness.own_case:
        yield Section("", [Heading(report.verdict, subject, "")])
        yield Section("Answers", [Words(f"right on all {correctness.total:,} cases")])
        yield _stack(report)
        growth = Words(growth_text(report), report.growth.verdict)
        yield Section("Growth", [growth, *_quoted(report, report.growth.line)])
        yield from [_finding(report, waste)] if (waste := waste_map(report)) else _timings(report)
    elif correctness.own_case:
        yield from _own_cases(report, correctness.own_case, subject, place)
    else:
        yield Section("", [Heading(report.verdict, subject, message_of(report))])
        if correctness.failure:
            yield from _failure(report, correctness.failure, place)
        elif report.line:
            yield Section("", _quoted(report, report.line))


def advice_sections(report: Report, place: Place, replay: Sequence[Block] = ()) -> Iterator[Section]:
    # So that a report fits on a screen, a repair leaves room for one finding, and only one more input is drawn.
    for rank, finding in enumerate(report.findings[: 1 if report.leads.repair else 2]):
        is_told = report.mistake == finding.kind and report.leads.repair
        if finding is not waste_map(report) and not is_told:
            is_named = report.mistake == finding.kind or bool(report.mistake and report.leads.repair)
            yield _finding(report, finding, is_brief=is_named, may_draw=not rank and not report.leads.repair)
    if lead := lead_of(report):
        blocks: list[Block] = [Words(lead.finding), *_quoted(report, *lead.lines), Words(lead.remark)]
        if (repair := report.leads.repair) and repair.diff:
            blocks.append(_diff(repair.diff))
        elif repair:
            blocks.append(Words(f"Try it yourself first; {place.shows_the_fix} shows the change."))
        yield Section(lead.label, blocks, is_lead=True)
    yield from reading_sections(report.reading) if report.reading and report.entry else ()
    for note in report.notes:
        yield Section("Note", [Words((f"Line {note.line}: " if note.line else "") + note_text(note, place.notes))])
    if report.protections and place.names_protections:
        yield Section("Confined", [Words(", ".join(report.protections))])
    yield Section("Next", [Words(next_step(report, place)), *replay])


def reading_sections(reading: Reading) -> Iterator[Section]:
    if reading.constraints:
        yield Section("Read as", [Words("; ".join(reading.constraints))])
    if reading.not_understood:
        yield Section("Not read", [*map(Words, reading.not_understood)])
    if reading.several_answers:
        yield Section("Several", [Words(f"answers may be right: {reading.several_answers}")])


def hint_sections(report: Report) -> list[list[Section]]:
    """What a report tells at once, in steps: the kind of mistake, its line, and the change. Some may be lacking."""
    failure, findings, lead, repair = report.correctness.failure, report.findings, lead_of(report), report.leads.repair
    ideas = [idea_of(each.kind) for each in findings[:1] if each.kind not in OF_AN_EDIT]
    ideas = ideas or ([failure.diagnosis.explanation] if failure and failure.diagnosis else [])
    kind = [Section("", [Heading(report.verdict, report.file, message_of(report))])]
    if report.verdict == "compile_error":
        kind.append(Section("", _quoted(report, report.line)))
    if failure and failure.replays and report.drawing and not waste_map(report):
        kind.append(Section("", [_picture(failure.trial, report.drawing, failure.previous_input)]))
    kind.append(
        Section("Idea", [Words(each) for each in ideas or [next_step(replace(report, leads=Leads()), COMMAND)]])
    )

    kind += [Section("Note", [Words(note_text(note))]) for note in report.notes if note.only_if_rejected]

    lines = [_finding(report, each) for each in findings[:2]]
    if lead:
        lines.append(Section(lead.label, [Words(lead.finding), *_quoted(report, *lead.lines), Words(lead.remark)]))
    elif not lines and (line := report.line or report.growth.line) and report.verdict != "compile_error":
        lines.append(Section(f"Line {line}", _quoted(report, line)))
    change = [Section("", [_diff(repair.diff)])] if repair and repair.diff else []
    return [each for each in (kind, lines, change) if each]


def _diff(diff: str) -> Code:
    return Code(diff.replace("\r", "").removesuffix("\n").split("\n"), "diff")


def _finding(report: Report, finding: Finding, is_brief: bool = False, may_draw: bool = True) -> Section:
    """The idea, and then the evidence with its lines. A brief one follows a named mistake, which has given the idea."""
    sketch, failure, evidence = finding.sketch, report.correctness.failure, evidence_of(finding)
    name = "" if finding.kind in OF_AN_EDIT else finding.kind
    is_a_trap = not sketch and finding.kind not in OF_AN_EDIT  # its evidence needs its idea
    blocks: list[Block] = [] if is_brief and not is_a_trap else [Words(idea_of(finding.kind), name)]
    is_of_one_input = sketch and (sketch.cell or finding.facts.keys() & {"levels", "place"})
    is_on_another = is_of_one_input and sketch and not (failure and sketch.input == failure.trial.input)
    if sketch and (sketch.visits or (is_on_another and may_draw)):
        blocks += [Words(f"On this {sketch.label} input:"), _sketched(sketch)]
    elif sketch and is_on_another:
        evidence = f"On another input, of {sketch.label}: {evidence}"
    quoted = [] if is_brief and report.leads.repair else _quoted(report, *finding.lines)
    return Section("Why", [*blocks, Words(evidence), *quoted], is_lead=True)


def _sketched(sketch: Sketch) -> Picture:
    marked = [sketch.cell] if sketch.cell else []
    panels = [Panel(name, value, value == sketch.cells, marked, "named") for name, value in sketch.input.items()]
    if sketch.visits:
        title = "visits until it was stopped" if sketch.is_cut else "visits"
        visits = sketch.visits if sketch.cells else sketch.visits[0]
        panels.append(Panel(title, visits, bool(sketch.cells), marked, "named"))
    return Picture(panels)


def _stack(report: Report) -> Section:
    stack = report.stack
    blocks = [Words(stack_text(stack), stack.verdict), *(Words(overflow_text(each)) for each in stack.overflows[:1])]
    if others := stack.overflows[1:_MOST_OVERFLOWS]:
        blocks.append(Words("also at " + ", ".join(f"{each.label} ({each.shape})" for each in others)))
    return Section("Stack", blocks)


def _timings(report: Report) -> Iterator[Section]:
    if not (timings := report.growth.timings):
        return
    rows: dict[str, Sequence[str]] = {"yours, ms": [milliseconds(each.seconds) for each in timings]}
    if any(each.reference_seconds is not None for each in timings):
        rows["reference, ms"] = [milliseconds(each.reference_seconds) for each in timings]
    cost = f"{duration(timings[-1].seconds_per_unit)} per {report.unit} at {timings[-1].label}"
    if memory := report.growth.peak_memory:
        cost += f"; peak memory {byte_size(memory.bytes)} at {memory.label}"
    yield Section("CPU", [Table([each.label for each in timings], rows), Words(cost)])


def _own_cases(report: Report, last: Trial, subject: str, place: Place) -> Iterator[Section]:
    assert report.drawing
    shown, total, message = [(last, report.drawing)], report.correctness.total, message_of(report)
    if word := place.own_cases:
        shown[:0] = zip(report.correctness.earlier_own_cases, report.earlier_drawings, strict=True)
        message = f"Right on the {total:,} {word}s." if total > 1 else f"Right on this one {word}."
        message += f" These are the last {len(shown)}." if len(shown) < total else ""
    yield Section("", [Heading(report.verdict, subject, message)])
    for trial, drawing in shown:
        yield Section("", [_picture(trial, drawing, previous=None)])
        yield from _prints(trial, is_cut=False)


def _failure(report: Report, failure: Failure, place: Place) -> Iterator[Section]:
    trial, correctness = failure.trial, report.correctness
    if waste := waste_map(report):
        yield _finding(report, waste)
    elif failure.replays and report.drawing:
        yield Section("", [_picture(trial, report.drawing, failure.previous_input)])
        yield from _prints(trial, is_cut=place.can_replay and correctness.total > 1)
    if trial.outcome.error and trial.outcome.error.kind:
        if frames := frame_lines(report, trial.outcome.error):
            yield Section("Trace", [Code(frames[-_MOST_FRAMES:])])
    elif trial.outcome.line and not waste and not (failure.loop and failure.findings):  # they have their own lines
        yield Section("", _quoted(report, trial.outcome.line))
    if (diagnosis := failure.diagnosis) and not waste:
        yield Section("Mistake", [Words(str(diagnosis), diagnosis.mistake)])
    if correctness.total > 1:
        not_run = f", {correctness.not_run:,} not run" if correctness.not_run else ""
        counts = f"{correctness.passed:,} of {correctness.total:,} passed{not_run}"
        yield Section("Cases", [Words(f"{counts}; first failure: {trial.case.name}")])


def _prints(trial: Trial, is_cut: bool) -> Iterator[Section]:
    if trial.outcome.prints:
        printed = trial.outcome.prints.rstrip("\n").split("\n")
        if is_cut and len(printed) > _MOST_PRINTED_LINES:
            printed[_MOST_PRINTED_LINES - 1 :] = ["[cut short; the replay shows more]"]
        yield Section("Prints", [Code(printed)])


def _quoted(report: Report, *lines: int | None) -> list[Code]:
    return [Code([f"{line} | {report.code_at(line)}"]) for line in lines if line]


def _picture(trial: Trial, drawing: Drawing, previous: Input | None) -> Picture:
    signature = drawing.signature
    if signature.methods:
        return Picture(calls=_call_lines(trial))
    types, start = signature.parameter_types, [drawing.start] if drawing.start else []
    answers = {"one right answer" if drawing.one_of_many else "expected": trial.expected}
    if trial.ending == "returned":
        answers["after" if signature.in_place else "returned"] = trial.actual
    panels = [Panel(f"earlier {name}", value, _fits(value, types[name])) for name, value in (previous or {}).items()]
    panels += [Panel(name, value, _fits(value, types[name]), start, "start") for name, value in trial.input.items()]
    shows_types = _has_other_types(trial, signature.answer_type)
    for title, value in answers.items():
        shown = [[*map(repr, row)] for row in value] if shows_types else value
        panels.append(Panel(title, shown, _fits(value, signature.answer_type), drawing.wrong_cells))
    return Picture(panels)


def _has_other_types(trial: Trial, answer_type: ValueType) -> bool:
    """Whether the cells of a grid must be written as in code, so that 1 does not look like '1'."""
    if trial.ending != "returned" or not (_fits(trial.expected, answer_type) and _fits(trial.actual, answer_type)):
        return False
    is_text = {type(cell) is str for grid in (trial.expected, trial.actual) for row in grid for cell in row}
    return len(is_text) > 1


def _fits(value: Any, value_type: ValueType) -> bool:
    """Whether it can be drawn as a grid. A wrong answer may be anything."""
    return value_type.is_grid and is_grid(value) and all(value)


def _call_lines(trial: Trial) -> list[str]:
    """The calls to a class, a line each, up to the first that went wrong."""
    actual = trial.actual if trial.ending == "returned" and isinstance(trial.actual, list) else []
    wrong = first_wrong_call(trial.expected, actual)
    last = len(trial.expected) - 1 if wrong is None else wrong
    first = max(1, last - _MOST_CALLS + 1)
    lines = [f"0  {call_text(trial.input, 0)}"]
    if first > 1:
        lines.append("...")
    for place in range(first, last + 1):
        call, expected = f"{place}  {call_text(trial.input, place)}", trial.expected[place]
        if place == wrong:
            lines += [call, f"     expected {expected!r}", f"     returned {actual[place]!r}"]
        else:
            lines.append(call if expected is None else f"{call} -> {expected!r}")
    return lines
