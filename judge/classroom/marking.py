"""Chooses one of a student's files, and judges it. All of this runs in a worker, since it parses their code."""

from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from judge.catalog import load_problem
from judge.checks.options import GRADING_A_CLASS, Options
from judge.checks.suite import suite_of
from judge.classroom.copies import fingerprint, reference_with
from judge.classroom.platforms import as_first_sent, platform_name
from judge.detection import problem_of
from judge.judging import judge_text
from judge.languages.register import language_of, load_source
from judge.languages.source import CodeInProse, NothingToRun
from judge.model.errors import InputError, UnclearEntry
from judge.model.problem import Problem
from judge.model.report import Report
from judge.runners.limits import Limits
from judge.sources.solution_file import Beside


class Marked(NamedTuple):
    file: str
    report: Report | None = None
    notes: tuple[str, ...] = ()
    attempts: int = 1  # among which the file was chosen
    other_kata: str = ""  # that it answers, in place of the class's
    fingerprint: str = ""
    reference: str = ""  # of which it is a copy


class _Promise(NamedTuple):
    """Of a student's files, the greatest is judged."""

    is_attempt: bool
    is_code: bool  # a README may quote the method
    names_the_method: bool


def katas_attempted(texts: dict[str, str]) -> set[str]:
    return {kata for name, text in texts.items() if (kata := _named_kata(name, text))}


def mark(texts: dict[str, str], problem: str | None, seed: int, must_confine: bool) -> Marked:
    """The latest file that is an attempt at the problem counts, whether or not an earlier one was better."""
    marked = _chosen(texts, problem)
    name, text = marked.file, texts[marked.file]
    options = Options(GRADING_A_CLASS, beside=_beside(name, texts), limits=Limits(must_confine=must_confine))
    report, notes = None, []
    try:
        kata = problem_of(text, name, problem)
        _refuse_code_in_prose(text, name, kata)
        report = judge_text(text, name, suite_of(kata, seed), options)
    except UnclearEntry as unclear:  # its advice is for someone who can run the file again
        notes.append(unclear.finding)
    except InputError as error:
        notes.append(str(error))
    if problem and not (report and report.passes()) and (other := _other_kata(texts, problem)):
        return marked._replace(other_kata=other)
    marked = marked._replace(report=report, notes=(*marked.notes, *notes))
    if report and report.entry and (own := fingerprint(text, name, kata, options.beside)):
        return marked._replace(fingerprint=own, reference=reference_with(own, kata))
    return marked


def _refuse_code_in_prose(text: str, name: str, kata: Problem) -> None:
    """It is for the teacher to say what that is worth. A report would score it as not started."""
    with suppress(UnclearEntry, NothingToRun):
        try:
            load_source(text, name, kata.signature)
        except CodeInProse as reason:
            raise InputError(reason.message) from None


def _chosen(texts: dict[str, str], problem: str | None) -> Marked:
    if len(texts) == 1:
        return Marked(next(iter(texts)))
    promises = {name: _promise(name, text, problem) for name, text in texts.items()}
    name = max(promises, key=lambda each: promises[each])
    others = [other for other in promises if other != name]
    listed = ", ".join(others[:5]) + (f" and {len(others) - 5} more" if len(others) > 5 else "")
    attempts = sum(each.is_attempt and each.is_code for each in promises.values())
    if attempts < 2:
        return Marked(name, notes=(f"Judged {name}, with {listed} beside it.",))
    return Marked(name, notes=(f"Chose {name} over {listed}. There are {attempts} attempts.",), attempts=attempts)


def _promise(name: str, text: str, problem: str | None) -> _Promise:
    started = names_it = True
    language = language_of(text, name)
    try:
        signature = problem_of(text, name, problem).signature
        names_it = language.defines(text, signature.method)
        load_source(text, name, signature)
        if language.compiled:  # a header or a demo only declares or calls it
            started = bool(language.rival_entries(text, name, signature))
    except NothingToRun as reason:
        started = reason.verdict != "not_started"
    except InputError:
        pass
    return _Promise(names_it and started, not name.lower().endswith((".md", ".txt", ".html", ".htm")), names_it)


def _named_kata(name: str, text: str) -> str | None:
    """The kata whose method the file has begun to write."""
    with suppress(InputError):
        if _promise(name, text, None).is_attempt:
            return problem_of(text, name, None).name
    return None


def _other_kata(texts: dict[str, str], problem: str) -> str | None:
    if any(_promise(name, text, problem).is_attempt for name, text in texts.items()):
        return None
    return min(katas_attempted(texts) - {load_problem(problem).name}, default=None)


def _beside(chosen: str, texts: dict[str, str]) -> Beside:
    """Each file by its path from the chosen one: as it is, and as it was before a platform renamed it."""
    found: dict[str, str] = {}
    for spelt in _as_it_is, _as_its_student_named_it:
        folder = spelt(chosen).parent
        for name, text in texts.items():
            if spelt(name).is_relative_to(folder):
                found.setdefault(str(spelt(name).relative_to(folder)), text)
    return found.get


def _as_it_is(path: str) -> PurePosixPath:
    return PurePosixPath(path.replace("\\", "/"))


def _as_its_student_named_it(path: str) -> PurePosixPath:
    renamed = platform_name(path)
    return _as_it_is(as_first_sent(renamed.file if renamed else path))
