"""A report as the site's page takes it: drawn, with the lines to mark and the case to go on with."""

from dataclasses import replace
from typing import Any

from judge.model.problem import Problem
from judge.model.report import Report
from judge.model.value_types import Input
from judge.views.advice import SITE
from judge.views.as_json import report_json
from judge.views.html import report_html
from judge.views.wording import guilty_lines


def result_for_page(report: Report, problem: Problem, kind: str) -> dict[str, Any]:
    """`kind` is the word for an own case: "example" or "case"."""
    place, repair = replace(SITE, own_cases=kind), report.leads.repair
    failure = report.correctness.failure
    trial = failure.trial if failure else report.correctness.own_case
    stands_alone = not failure or (failure.replays and not failure.history)
    case = trial.input if trial and stands_alone else None
    hidden = replace(report, leads=replace(report.leads, repair=replace(repair, diff=None))) if repair else report
    return {
        "report": report_json(report),
        "isSound": report.passes(strict=True),
        "html": report_html(hidden, place),
        "htmlWithFix": report_html(report, place) if repair else None,
        "lines": guilty_lines(report),
        "case": case if failure else None,
        "traceInput": _trace_input(report, problem, case),
    }


def _trace_input(report: Report, problem: Problem, case: Input | None) -> Input | None:
    """The report's own case or, for an accepted solution, one that shows how it fills."""
    if not problem.picture or not problem.teaching_inputs:
        return None
    if case or report.verdict != "accepted":
        return case
    inputs = problem.teaching_inputs
    return inputs["overflow"] if report.stack.overflows and "overflow" in inputs else next(iter(inputs.values()))
