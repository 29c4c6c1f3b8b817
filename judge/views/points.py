"""Tells a student how they came by each of their points, on their page and on Gradescope."""

from collections.abc import Sequence
from typing import NamedTuple

from judge.classroom.grades import MarkScale
from judge.classroom.result import Result
from judge.classroom.rubric import Score
from judge.model.report import CaseGroup

_ONLY_IF_RIGHT = "These points are only for a solution that gets every answer right."
_STACK = {
    "safe": "It gets through large inputs without running out of stack.",
    "raised_limit": "It gets through large inputs only because it raises the limit on recursion.",
    "unsafe": "On a large input, it runs out of stack and crashes.",
    "skipped": "It is too slow to be tried on the large inputs that would show whether it runs out of stack.",
}
_GROWTH = {
    "within": "Its work grows no faster than the problem allows.",
    "skipped": "This problem sets no bound on the work.",
    "unclear": "The judge could not show that its work grows no faster than the problem allows.",
    "exceeds": "Its work grows faster than the problem allows, so it is slow on large inputs.",
}


class Points(NamedTuple):
    """One part of a mark, in the figures that are shown."""

    part: str
    earned: float
    most: float
    reason: str


def points_of(score: Score, result: Result, scale: MarkScale) -> list[Points]:
    is_right = result.verdict == "accepted"
    reasons = {
        "correctness": "Every answer is right." if is_right else _partial_credit(score, result, scale),
        "stack": _STACK[result.stack] if is_right else _ONLY_IF_RIGHT,
        "growth": _GROWTH[result.growth] if is_right else _ONLY_IF_RIGHT,
    }
    found = [
        Points(part, scale.mark(score.earned[part]), scale.mark(score.most[part]), reasons[part]) for part in reasons
    ]
    if score.late_penalty:
        reason = _lateness(score.late_rule["percent"], scale.mark(score.late_rule["points"]))
        found.append(Points("late", -scale.mark(score.late_penalty), 0, reason))
    return found


def _partial_credit(score: Score, result: Result, scale: MarkScale) -> str:
    if score.for_groups is None and result.total:
        return f"{result.passed:,} of {result.total:,} cases passed. Any that were not run count as failed."
    if score.for_groups is None:
        return "The code does not compile." if result.verdict == "compile_error" else "There is no solution to run."
    nearness, for_edits = "one small edit" if result.edits == 1 else "two small edits", scale.mark(score.for_edits)
    if not result.groups:
        return f"The code does not compile, but is {nearness} from right, which earns {for_edits:g}."
    groups = (
        f"Some cases fail, so it earns up to {scale.mark(score.most_for_groups):g}, shared equally among the groups of "
        f"cases. That comes to {scale.mark(score.for_groups):g}."
    )
    if score.for_edits <= score.for_groups:
        return groups
    return f"{groups} The code is {nearness} from right, which raises that to {for_edits:g}."


def _lateness(percent: float, points: float) -> str:
    costs = [f"{percent:g}% of what it earned"] if percent else []
    costs += [f"{points:g}"] if points else []
    return f"It was handed in after the due date, which costs {' and '.join(costs)}."


def on_groups(groups: Sequence[CaseGroup]) -> str:
    free = " Free cases earn nothing: a fixed answer such as 0, or the input handed back, gets that many."
    return "Each group is tried on a sample of its cases." + (free if any(each.free for each in groups) else "")


def group_result(group: CaseGroup) -> str:
    ran = group.total - group.not_run
    parts = [f"{group.passed} of {ran} right"] if ran else []
    if group.not_run:
        parts.append(f"{group.not_run} not run, as the solution had to be stopped")
    if group.free:
        parts.append(f"{group.free} free")
    return "; ".join(parts)
