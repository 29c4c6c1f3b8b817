"""Chooses one of a student's files, and judges it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from judge.checks.options import GRADING_A_CLASS, Options
from judge.checks.suite import suite_of
from judge.detection import problem_of
from judge.judging import judge_text
from judge.languages.register import language_of, load_source
from judge.languages.source import NothingToRun
from judge.model.errors import InputError, UnclearEntry
from judge.model.report import Report
from judge.runners.limits import Limits
from judge.sources.solution_file import solution_text


class Marked(NamedTuple):
    file: str
    report: Report | None
    notes: tuple[str, ...]


class _Promise(NamedTuple):
    """Of a student's files, the greatest is judged."""

    is_attempt: bool
    is_code: bool  # a README may quote the method
    names_the_method: bool


def mark(files: Sequence[tuple[str, bytes]], problem: str | None, seed: int, must_confine: bool) -> Marked:
    """The latest file that is an attempt at the problem counts, whether or not an earlier one was better."""
    texts: list[tuple[str, str]] = []
    notes: list[str] = []
    for name, data in files:
        try:
            if name.lower().endswith((".html", ".htm")):
                raise InputError(f"{name} is a web page, such as a text or link entry, not a file of code.")
            texts.append((name, solution_text(data, name)))
        except InputError as error:
            notes.append(str(error))
    if not texts:
        return Marked(files[0][0] if files else "", None, tuple(notes))

    name, text = texts[0]
    if len(texts) > 1:
        promises = {each: _promise(each, content, problem) for each, content in texts}
        name, text = max(texts, key=lambda each: promises[each[0]])
        notes.insert(0, _choice(name, promises))
    try:
        suite = suite_of(problem_of(text, name, problem), seed)
        folder = name.removesuffix(re.split(r"[/\\]", name)[-1])
        own_files = {other.removeprefix(folder).replace("\\", "/"): content for other, content in texts}
        options = Options(GRADING_A_CLASS, beside=own_files.get, limits=Limits(must_confine=must_confine))
        return Marked(name, judge_text(text, name, suite, options), tuple(notes))
    except UnclearEntry as unclear:  # its advice is for someone who can run the file again
        return Marked(name, None, (*notes, unclear.finding))
    except InputError as error:
        return Marked(name, None, (*notes, str(error)))


def _choice(name: str, promises: dict[str, _Promise]) -> str:
    others = [other for other in promises if other != name]
    listed = ", ".join(others[:5]) + (f" and {len(others) - 5} more" if len(others) > 5 else "")
    choice = f"Chose {name} over {listed}."
    if rivals := sum(promises[other].is_attempt for other in others):
        choice += f" It is the latest of {rivals + 1} attempts; if they are by different students, give each a folder."
    return choice


def _promise(name: str, text: str, problem: str | None) -> _Promise:
    started = attempts = True
    try:
        signature = problem_of(text, name, problem).signature
        attempts = language_of(text, name).defines(text, signature.method)
        load_source(text, name, signature)
    except NothingToRun as reason:
        started = reason.verdict != "not_started"
    except InputError:
        pass
    return _Promise(attempts and started, not name.lower().endswith((".md", ".txt", ".html")), attempts)
