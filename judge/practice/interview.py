"""Sums up a mock interview, and chooses the questions that follow it."""

from collections.abc import Sequence
from dataclasses import dataclass

from judge.model.report import Report
from judge.practice.coaching import Coaching


@dataclass(frozen=True)
class Attempt:
    seconds: float
    report: Report


@dataclass(frozen=True)
class Interview:
    attempts: tuple[Attempt, ...]
    seconds_to_accepted: float | None
    questions: tuple[str, ...]


def sum_up(attempts: Sequence[Attempt], coaching: Coaching) -> Interview:
    begun = tuple(each for each in attempts if each.report.verdict != "not_started")
    accepted = next((each for each in begun if each.report.verdict == "accepted"), None)
    questions = (question for kind in _kinds(accepted) for question in coaching.follow_ups.get(kind, []))
    return Interview(begun, accepted.seconds if accepted else None, tuple(questions))


def _kinds(accepted: Attempt | None) -> list[str]:
    if not accepted:
        return ["not_accepted"]
    stack, growth = accepted.report.stack, accepted.report.growth
    kinds = ["iterative" if stack.verdict == "safe" else "recursive"]
    if stack.verdict == "raised_limit":
        kinds.append("raised_limit")
    return [*kinds, growth.verdict]
