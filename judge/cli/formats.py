"""Prints a report in the format that `judge run` was asked for, with the command that replays its failing case."""

import hashlib
import importlib
import json
import os
import re
import shlex
import shutil
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge.files import cache_folder, write_whole
from judge.model.errors import InputError
from judge.model.report import Report
from judge.sources.case_file import case_text
from judge.views.as_json import report_json

FORMATS = ("text", "json", "junit", "gradescope")


@dataclass
class Printer:
    """Prints one report. Each view is imported only when it is used."""

    form: str
    choices: list[str]  # the options that a replay must repeat
    case_file: str | None
    before_showing: Callable[[], None]
    gives_help: bool = True  # a mock interview does not tell the cure
    shown: Report | None = None  # as it was when its verdict was printed

    def get_ready(self) -> None:
        if self.form == "text":
            importlib.import_module("judge.views.terminal")

    def begin(self, report: Report) -> None:
        """Text can show the verdict while the line that is wrong is still looked for."""
        self.before_showing()
        if self.form == "text" and not self.shown:
            from rich.console import Console

            from judge.views.terminal import print_verdict

            print_verdict(Console(), self._told(report))
            self.shown = report

    def finish(self, report: Report) -> None:
        if self.form == "json":
            print(json.dumps(report_json(self._told(report))), flush=True)
        elif self.form == "junit":
            from judge.views.junit import junit_xml

            print(junit_xml(report))
        else:
            from rich.console import Console

            from judge.views.advice import COMMAND, INTERVIEW
            from judge.views.terminal import print_advice

            self.begin(report)
            replay = _replay_command(report, self.choices, self.case_file)
            print_advice(Console(), self._told(report), replay, COMMAND if self.gives_help else INTERVIEW)

    def _told(self, report: Report) -> Report:
        if self.gives_help or not (failure := report.correctness.failure):
            return report
        return replace(report, correctness=replace(report.correctness, failure=replace(failure, diagnosis=None)))


def refusal(form: str, reason: str) -> str:
    """For JUnit or Gradescope, in place of a report. Without it, a student would see only that the judge failed."""
    if form == "junit":
        from judge.views.junit import junit_refusal

        return junit_refusal(reason)
    from judge.views.gradescope import gradescope_failure

    return json.dumps(gradescope_failure(reason), indent=2)


def _replay_command(report: Report, choices: Sequence[str], case_file: str | None) -> str | None:
    """The command that reruns a failing case. `choices` are the options, such as --entry, that it must repeat."""
    failure = report.correctness.failure
    if not failure or not failure.replays:
        return None
    try:
        case_file = case_file or str(_save(case_text(failure.trial.input, failure.history)))
    except OSError:
        return None
    words = [_program(), "run", f"./{report.file}" if report.file.startswith("-") else report.file]
    words += [*choices, "--case", case_file]
    return command_line(words)


def _program() -> str:
    """`judge` if that is on the PATH, and otherwise the command as it was typed."""
    typed = sys.argv[0]
    return typed if Path(typed).stem == "judge" and not shutil.which("judge") else "judge"


def _save(text: str) -> Path:
    """Saves a case in the cache, to keep the user's folders clean. The same case always gets the same name."""
    name = hashlib.sha256(text.encode()).hexdigest()[:8] + ".json"
    try:
        path = cache_folder() / name
        write_whole(path, text.encode())
    except (OSError, InputError):
        path = Path(tempfile.mkdtemp(prefix="minejudge-"), name)
        path.write_text(text, encoding="utf-8")
    return path


def command_line(words: Sequence[str]) -> str:
    if os.name != "nt":
        return shlex.join(words)
    # Double quotes keep & ( ) ; and spaces as text both in cmd and in PowerShell.
    return " ".join(word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"' for word in words)
