"""The history, for commands that must work without it: trouble with it costs one note."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import click

from judge import catalog
from judge.files import cache_folder
from judge.model.errors import InputError
from judge.model.problem import Problem
from judge.model.report import Note, Report
from judge.practice import history
from judge.views.text import inert

_LAST_KATA = "last-kata"  # in the cache, since a starter or a file that has not been begun is no attempt


class Recorder:
    """Adds the attempts in one file to the history, and notes only the first failure to do so."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._has_complained = False

    def recorded(self, report: Report, problem: Problem, text: str) -> Report:
        is_reference = catalog.is_reference(self._path, problem)
        if not is_reference:
            remember_kata(problem)
        if is_reference or report.verdict == "not_started" or not history.is_on():
            return report
        try:
            history.record(catalog.address(problem), report, text)
        except history.HistoryError as error:
            if not self._has_complained:
                self._has_complained = True
                return replace(report, notes=(*report.notes, Note("not_recorded", (str(error),))))
        return report


def attempts_or_note(kata: str | None = None) -> list[history.PastAttempt]:
    try:
        return history.attempts(kata)
    except history.HistoryError as error:
        click.echo(inert(f"Note: {error}"), err=True)
        return []


def remember_kata(problem: Problem) -> None:
    with suppress(OSError):
        (cache_folder() / _LAST_KATA).write_bytes(os.fsencode(catalog.address(problem)))


def last_kata() -> Problem:
    """The kata that was last started or run, or else the default one."""
    with suppress(OSError, InputError):  # it may have been a folder that is gone
        return catalog.load_problem(os.fsdecode((cache_folder() / _LAST_KATA).read_bytes()))
    return catalog.load_problem()
