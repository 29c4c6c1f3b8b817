"""A marked hand-in as Gradescope's results.json."""

from typing import Any

from judge.classroom.grades import MarkScale, mark_scale
from judge.classroom.marking import Marked
from judge.classroom.platforms.gradescope import Metadata
from judge.classroom.result import Result, result_of
from judge.classroom.rubric import Rubric
from judge.views.advice import FEEDBACK
from judge.views.parts import Part, parts
from judge.views.points import Points, group_result, on_groups, points_of
from judge.views.text import inert, words

_HELD_BACK = "The full report, with any failing input and line, is shown after the due date."


def gradescope_json(
    marked: Marked, rubric: Rubric, secret_seed: int, metadata: Metadata, holds_back: bool = False
) -> dict[str, Any]:
    """Gradescope keeps `extra_data`, and does not show it to students."""
    report, notes = marked.report, inert(" ".join(marked.notes))
    result = result_of(report) if report else Result()
    score, scale = rubric.score(result, metadata.is_late), _scale(rubric, metadata)
    found = {part.name: part for part in parts(report, FEEDBACK)} if report else {}
    # Code that never ran has met no input, and its author needs the compiler's line.
    holds_back = holds_back and bool(report and report.correctness.total and not report.passes(strict=True))

    tests = []
    for points in points_of(score, result, scale):
        part, lines = found.get(points.part), [points.reason]
        if points.part == "correctness" and score.for_groups is not None and result.groups:
            lines.append(on_groups(result.groups))
            lines += [f"  {inert(each.name)}: {group_result(each)}" for each in result.groups]
        if part and part.status != "skipped" and not holds_back:
            lines += ["", part.detail]
        tests.append(_test(points, part, "\n".join(lines) if report else notes))
    summary = [
        f"{inert(marked.file)}: {words(result.verdict)}." if report else "",
        notes,
        f"Mark: {scale.text(score.total)}.",
    ]
    if holds_back:
        summary.append(_HELD_BACK)
        report_in_full = {"name": "report", "output": found["correctness"].detail, "output_format": "text"}
        tests.append(report_in_full | {"visibility": "after_due_date"})
    return {
        "score": scale.mark(score.total),
        "output": " ".join(filter(None, summary)),
        "output_format": "text",
        "tests": tests,
        "extra_data": {"secret_seed": secret_seed},
    }


def gradescope_failure(reason: str) -> dict[str, Any]:
    """Results with no score, so that Gradescope says the autograder failed. A 0 would be put down to the student."""
    return {"output": inert(reason), "output_format": "text"}


def _scale(rubric: Rubric, metadata: Metadata) -> MarkScale:
    """An assignment's points include any that are given by hand, so they can only lower the rubric's."""
    own = mark_scale(rubric.most, None)
    return own._replace(out_of=min(own.out_of, metadata.points or own.out_of))


def _test(points: Points, part: Part | None, output: str) -> dict[str, Any]:
    has_passed = part is not None and points.earned == points.most and part.status != "failed"
    return {
        "name": points.part,
        "score": points.earned,
        "max_score": points.most,
        "status": "passed" if has_passed else "failed",
        "output": output,
        "output_format": "text",  # the student's own text is in it
        "visibility": "visible",
    }
