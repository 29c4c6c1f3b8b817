"""Puts the facts of a report into sentences. What to do next, which depends on the place, is in advice.py."""

import re
import reprlib
from typing import NamedTuple

from judge.checks.differences import describe_difference
from judge.languages.register import languages
from judge.model.outcome import Error, Trial
from judge.model.record import Variables
from judge.model.report import (
    VERDICTS,
    Finding,
    Missed,
    Note,
    Overflow,
    Reading,
    Repair,
    Report,
    Stack,
    Wrote,
    sentence,
)
from judge.model.value_types import Cell

_MOST_VARIABLES = 7

# By kind. A note's details fill the gaps.
NOTES = {
    # The entry
    "judged_as": "Judged as {}, of the kata {}.",
    "guessed_entry": "It is unclear which function is meant: {} was judged.",
    "rival_entries": "Judged the {} on this line. For another, use --entry {}.",
    "replaced_class": "Judged this {}: a later class of the same name has no such method, or an empty one.",
    "misnamed_function": "On LeetCode, {} must be named {}.",
    "misnamed_class": "The statement calls this class {}.",
    "no_self": "{} has no `self` parameter, which LeetCode needs.",
    "rebound_argument": "`{0} = ...` only moves the name. To change the caller's list, write `{0}[:] = ...`.",
    # The rest of the file
    "only_marked_code": "Only the code between the plug-in's markers was read: the rest is not valid Python.",
    "notebook_lines": "Line numbers count through the notebook's code cells.",
    "exporters_heading": "This heading was passed over: comments in Python start with #.",
    "block_left_out": "A block of code was left out. {}",
    "python_2": "This is Python 2 ({}). It was run with Python 2's names, lists and division.",
    "python_2_demo": "Demo code here is Python 2, which Python 3 cannot parse. It was not run.",
    "demo": "Demo code at the top level calls the solution. It was not run.",
    "reads_input": "Code at the top level reads input. It was not run.",
    "starts_tests": "Code at the top level starts a test runner. It was not run.",
    "top_level_failed": "Code at the top level failed, and was passed over ({}).",
    "top_level_exited": "Code at the top level ended the process, and was passed over.",
    "top_level_hung": "Code at the top level did not end, and was passed over.",
    "compiler_warning": "The compiler warns: {}",
    # A failure
    "secret_case": "It passes all the public cases, and fails one of those that are drawn in secret for a mark.",
    "slow_only_after_others": "This case is within the limits on its own, but not after those before it.",
    "passes_when_rerun": "This case passes when it is run again: the result depends on more than the input.",
    # Large inputs
    "shifts_items": (
        "A change at the front of a list, or in its middle, moves all the items after it. A deque's ends are O(1)."
    ),
    "given_up": "Too slow to finish a {} input ({}), which is no rejection.",
    "too_costly": "Too costly to run at {}, which is no rejection.",
    "beyond_the_limits": "Beyond the problem's limits, so not held against it: on {trial}",
    "from_the_kata": "{}",
    "dropped": "Inputs left out: {}, on which the {} {}.",
    # This machine
    "less_memory": "The memory limit was {} MB, and not {}: this machine or container has only {} MB.",
    "no_sanitizer": "AddressSanitizer hangs on this machine, so this ran without it. A bad index may go unseen.",
    "unconfined_compiler": "The compiler does not work under confinement here, so it ran without.",
    "not_recorded": "This attempt was not recorded. {}",
}


def note_text(note: Note, templates: dict[str, str] = NOTES) -> str:
    trial = note.trial and sentence(f"a {note.trial.case.label} input, {_what_happened(note.trial)}")
    return templates[note.kind].format(*note.details, trial=trial)


def message_of(report: Report) -> str:
    """A sentence or two that explain the verdict."""
    correctness, failure = report.correctness, report.correctness.failure
    if report.foreign_language:
        *others, last = (each.title for each in languages())
        taken = f"{', '.join(others)} and {last}"
        return f"This file is {report.foreign_language}, which the judge does not run. It takes {taken}."
    if report.verdict == "undecided" and failure and report.reading:
        return f"{trial_text(failure.trial)} {_doubt(report.reading)}"
    which = "one" if waste_map(report) else "this"  # a smaller input is drawn in its place
    if failure and failure.loop:
        stopped = trial_text(failure.trial._replace(outcome=failure.trial.outcome._replace(line=None)), which)
        return stopped if failure.findings else f"{stopped} The work keeps coming back to line {failure.loop}."
    if failure:
        return failure.broken or trial_text(failure.trial, which)
    if correctness.own_case and correctness.total > 1:
        return f"Right on these {correctness.total:,} cases. This is the last."
    if correctness.own_case:
        return "Right on this one case."
    return report.cause or f"Right on all {correctness.total:,} cases."


def _doubt(reading: Reading) -> str:
    if not reading.not_understood:
        return f"That answer may be right too, as the statement says: {sentence(reading.several_answers)}"
    return f"That input may not be legal, which rests on this: {' '.join(map(sentence, reading.not_understood))}"


def trial_text(trial: Trial, which: str = "this") -> str:
    error = trial.outcome.error
    if error and error.frames and error.frames[0].function == "<module>":
        return sentence(f"While the file was loading, {_what_happened(trial)}")
    return sentence(f"On {which} {trial.case.label} input, {_what_happened(trial)}")


def _what_happened(trial: Trial) -> str:
    outcome = trial.outcome
    at_line = f" at line {outcome.line}" if outcome.line else ""
    if outcome.oddity:
        return f"it returned {outcome.oddity}"
    if outcome.ending == "returned":
        return trial.complaint or describe_difference(trial.expected, outcome.value)
    if VERDICTS[outcome.ending] != "runtime_error":
        return f"the solution {outcome.error} and was stopped{at_line}"
    if outcome.error and outcome.error.kind:
        place = f"line {outcome.line}" if outcome.line else "the call"
        return f"{place} raised {outcome.error}"
    return f"{outcome.error}{at_line} instead of returning"


def frame_lines(report: Report, error: Error) -> list[str]:
    """The user's own lines that led to an error, outermost first."""
    lines = []
    for line, function, repeats in error.frames:
        times = f" ({repeats:,} times)" if repeats > 1 else ""
        lines.append(f"line {line}, in {function}{times}: {report.code_at(line)}")
    return lines


def traceback_text(report: Report, trial: Trial) -> str | None:
    error = trial.outcome.error
    return "\n".join([*frame_lines(report, error), str(error)]) if error and error.kind else None


def stack_text(stack: Stack) -> str:
    findings = []
    if stack.verdict in ("unsafe", "raised_limit"):
        findings.append("overflows" if stack.verdict == "unsafe" else "needs the limit that it sets")
    elif slow := stack.too_slow:
        findings.append(f"no overflow up to {stack.fine_up_to}, but {slow.label} ({slow.name}) is too slow to try")
    elif stack.fine_up_to:
        findings.append(f"no overflow up to {stack.fine_up_to}")
    if stack.deepest_at and stack.depth_grows:
        findings.append(f"depth grows with size, to {stack.max_depth:,} at {stack.deepest_at}")
    elif stack.deepest_at:
        findings.append(f"depth stays at {stack.max_depth}")
    return "; ".join(findings)


def overflow_text(overflow: Overflow) -> str:
    before = f"fine to {overflow.fine_label}, " if overflow.fine_label else ""
    return f"{overflow.title}: {before}overflows at {overflow.label}"


def growth_text(report: Report) -> str:
    growth, doubt = report.growth, report.growth.doubt
    if growth.verdict == "skipped":
        return growth.bound
    if growth.exponent is None:
        if doubt and doubt.kind == "numpy":
            return f"NumPy's work cannot be counted, as on line {doubt.line}"
        return "the work of this solution could not be counted"
    rate = f"{'at least ' if growth.is_at_least else ''}as {report.unit}s^{growth.exponent:.2f}"
    if growth.verdict == "exceeds":
        return f"line {growth.line} grows {rate}, more than {growth.bound} allows"
    if not doubt:
        return f"counted work grows {rate}, which fits {growth.bound}"
    if slow := doubt.too_slow:
        return f"counted work fits the bound, but a {slow.label} input ({slow.name}) is too slow"
    if doubt.kind == "clock":
        return f"counted work grows {rate}, but CPU time as {report.unit}s^{doubt.exponent:.2f}"
    return f"counted work grows {rate}, but this linker, like a Mac's, hides memcpy and its kin from the count"


def waste_map(report: Report) -> Finding | None:
    """The finding whose map of visits says more than the input on which the solution was too slow."""
    return next((each for each in report.findings[:1] if each.sketch and each.sketch.visits), None)


class Lead(NamedTuple):
    """Where to look, in words."""

    label: str
    finding: str
    lines: tuple[int, ...] = ()  # to quote
    remark: str = ""


def lead_of(report: Report) -> Lead | None:
    """The most telling of the leads."""
    leads = report.leads
    if leads.repair:
        return _repair(leads.repair)
    if report.findings:
        return None
    if leads.wrote:
        return _wrote(report, leads.wrote)
    return _missed(report, leads.missed) if leads.missed else None


def guilty_lines(report: Report) -> list[int]:
    """The lines to mark in the code, the most telling first."""
    lead = lead_of(report)
    lines = [*(lead.lines if lead else ()), *(line for each in report.findings for line in each.lines)]
    return [*dict.fromkeys(lines)] or [*filter(None, [report.line or report.growth.line])]


def _repair(repair: Repair) -> Lead:
    own, lines = _listed(repair.lines, "and"), (*repair.lines, *repair.other_lines)
    place = "this line" if len(lines) == 1 else f"line {own}" if len(repair.lines) == 1 else f"lines {own}"
    if repair.changes > 1:
        finding = f"{'Two' if repair.changes == 2 else 'Three'} small changes, at {place}, make it pass every case."
    elif repair.adds_statement:
        finding = f"One more statement, next to {place}, makes it pass every case."
    else:
        finding = f"One small change on {place} makes it pass every case."
    if repair.other_lines:
        finding += f" So does one on line {_listed(repair.other_lines, 'or')}."
    return Lead(f"Line {lines[0]}" if len(lines) == 1 else "Lines", finding, tuple(sorted(lines)))


def _wrote(report: Report, wrote: Wrote) -> Lead:
    finding = f"This line wrote {reprlib.repr(wrote.value)} to {_name(report, wrote.cell)}, the first to end up wrong."
    return Lead(f"Line {wrote.line}", finding, (wrote.line,), _values(wrote.variables, report.code_at(wrote.line)))


def _missed(report: Report, missed: Missed) -> Lead:
    finding = f"The fill should have gone on from {_name(report, missed.neighbour)} to {_name(report, missed.cell)}."
    return Lead("Missed", f"{finding} Look at which neighbours it tries, and what it does with them.")


def _name(report: Report, cell: Cell) -> str:
    return f"item {cell[1]}" if report.leads.is_flat else f"cell {cell}"


def _values(variables: Variables, code: str) -> str:
    """The variables that the code names come first."""
    named = set(re.findall(r"\w+", code))
    shown = sorted(variables, key=lambda variable: variable[0] not in named)[:_MOST_VARIABLES]
    return f"At that moment: {', '.join(f'{name}={value}' for name, value in shown)}." if shown else ""


def _listed(lines: tuple[int, ...], word: str) -> str:
    *others, last = map(str, lines)
    return f"{', '.join(others)} {word} {last}" if others else last
