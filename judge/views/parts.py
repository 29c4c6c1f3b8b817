"""A report as three tests, for the tools that think in tests: pytest, JUnit and Gradescope."""

from typing import Literal, NamedTuple

from judge.model.report import Report
from judge.views.advice import COMMAND, Place
from judge.views.terminal import report_text
from judge.views.text import inert, words
from judge.views.wording import growth_text, message_of, overflow_text, stack_text

NAMES = ("correctness", "stack", "growth")


class Part(NamedTuple):
    name: str
    status: Literal["passed", "failed", "skipped"]
    verdict: str
    message: str
    detail: str


def parts(report: Report, place: Place = COMMAND) -> list[Part]:
    stack, growth = report.stack, report.growth
    accepted = report.verdict == "accepted"
    message = inert(f"{words(report.verdict)}: {message_of(report)}")
    first = Part("correctness", "passed" if accepted else "failed", report.verdict, message, report_text(report, place))
    if not accepted:
        reason = "Not checked until the answers are right."
        return [first, *(Part(name, "skipped", "skipped", reason, reason) for name in NAMES[1:])]
    quoted = [f"{growth.line} | {report.code_at(growth.line)}"] if growth.line else []
    return [
        first,
        _part("stack", stack.verdict, stack_text(stack), [*map(overflow_text, stack.overflows)]),
        _part("growth", growth.verdict, growth_text(report), quoted),
    ]


def _part(name: str, verdict: str, finding: str, more: list[str]) -> Part:
    message = f"{words(verdict)}: {finding}"
    detail = inert("\n".join([message, *more]))
    if verdict in ("unclear", "skipped"):
        return Part(name, "skipped", verdict, message, detail)
    return Part(name, "passed" if verdict in ("safe", "within") else "failed", verdict, message, detail)
