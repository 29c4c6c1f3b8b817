"""Chooses one of a student's files, and judges it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from judge.checks.pipeline import Options, judge_text
from judge.checks.suite import Suite
from judge.errors import InputError, UnclearEntry
from judge.problem import Signature
from judge.report import Note, Report
from judge.runners.limits import Limits
from judge.sources.load import load_source, solution_text
from judge.sources.python.document import definition_of
from judge.sources.source import NothingToRun


class Marked(NamedTuple):
    file: str
    report: Report | None
    notes: tuple[str, ...]


def judge_for_grade(text: str, file: str, suite: Suite, options: Options) -> Report:
    """Nobody is there to say which function is meant, so the likeliest is taken, with a note."""
    options = replace(options, repeatable=True, for_show=False)
    try:
        return judge_text(text, file, suite, options)
    except UnclearEntry as unclear:
        if not unclear.guess:
            raise
        report = judge_text(text, file, suite, replace(options, entry=unclear.guess))
        return replace(
            report, notes=(Note(f"It is unclear which function is meant: {unclear.guess} was judged."), *report.notes)
        )


def mark(files: Sequence[tuple[str, bytes]], suite: Suite, must_confine: bool) -> Marked:
    """The latest file that is an attempt at the problem counts, whether or not an earlier one was better."""
    texts: list[tuple[str, str]] = []
    notes: list[str] = []
    for name, data in files:
        try:
            texts.append((name, solution_text(data, name)))
        except InputError as error:
            notes.append(str(error))
    if not texts:
        return Marked(files[0][0] if files else "", None, tuple(notes))

    name, text = texts[0]
    if len(texts) > 1:
        name, text = max(texts, key=lambda each: _promise(each[0], each[1], suite.problem.signature))
        notes.insert(0, f"Chose {name} over {', '.join(other for other, _ in texts if other != name)}.")
    try:
        options = Options(limits=Limits(must_confine=must_confine), one_child=True)
        return Marked(name, judge_for_grade(text, name, suite, options), tuple(notes))
    except InputError as error:
        return Marked(name, None, (*notes, str(error).partition(" Rename yours")[0]))


def _promise(name: str, text: str, signature: Signature) -> tuple[bool, bool, bool]:
    started = True
    try:
        load_source(text, name, signature)
    except NothingToRun as reason:
        started = reason.verdict != "not_started"
    except InputError:
        pass
    defines = bool(definition_of(signature.method).search(text))
    # A README may quote the method, so among attempts, code goes before notes.
    return defines and started, not name.lower().endswith((".md", ".txt", ".html")), defines
