"""Sums up a mock interview, and chooses the questions that follow it."""

from collections.abc import Sequence

from judge.catalog import Coaching
from judge.records import Attempt, Interview


def sum_up(attempts: Sequence[Attempt], coaching: Coaching) -> Interview:
    begun = tuple(each for each in attempts if each.report.verdict != "not_started")
    accepted = next((each for each in begun if each.report.verdict == "accepted"), None)
    questions = (question for kind in _kinds(accepted) for question in coaching.follow_ups.get(kind, []))
    return Interview(begun, accepted.seconds if accepted else None, tuple(questions))


def _kinds(accepted: Attempt | None) -> list[str]:
    if not accepted:
        return ["not_accepted"]
    stack, growth = accepted.report.stack, accepted.report.growth
    style = "iterative" if stack.verdict == "safe" else "recursive"
    return [style, *["raised_limit"] * (stack.verdict == "raised_limit"), growth.verdict]
