"""Prints a report in the format that `judge run` was asked for."""

import json
from pathlib import Path

from judge.model.report import Report
from judge.views.as_json import report_json

FORMATS = ("text", "json", "junit", "gradescope")


def print_as(form: str, report: Report, choices: list[str], case_file: str | None, rubric: Path | None) -> None:
    """Each view is imported only when it is used."""
    if form == "json":
        print(json.dumps(report_json(report)), flush=True)
    elif form == "junit":
        from judge.views.junit import junit_xml

        print(junit_xml(report))
    elif form == "gradescope":
        from judge.classroom.rubric import load_rubric
        from judge.views.gradescope import gradescope_json

        print(json.dumps(gradescope_json(report, load_rubric(rubric).score(report)), indent=2))
    else:
        from rich.console import Console

        from judge.cli.replay import replay_command
        from judge.views.terminal import print_report

        print_report(Console(), report, replay_command(report, choices, case_file))


def print_gradescope_refusal(reason: str, rubric: Path | None) -> None:
    from judge.classroom.rubric import load_rubric
    from judge.views.gradescope import gradescope_refusal

    print(json.dumps(gradescope_refusal(reason, load_rubric(rubric).score(None)), indent=2))
