"""A report as Gradescope's results.json."""

from typing import Any

from judge.classroom.rubric import Score
from judge.model.report import Report
from judge.views.parts import NAMES, parts
from judge.views.text import inert


def gradescope_json(report: Report, score: Score) -> dict[str, Any]:
    tests = [_test(part.name, score, part.status == "passed", part.detail) for part in parts(report)]
    return {"score": score.total, "tests": tests}


def gradescope_refusal(reason: str, score: Score) -> dict[str, Any]:
    """Without a results file, a student would see only that the autograder failed."""
    return {"score": score.total, "tests": [_test(name, score, False, inert(reason)) for name in NAMES]}


def _test(name: str, score: Score, passed: bool, output: str) -> dict[str, Any]:
    return {
        "name": name,
        "score": score.earned[name],
        "max_score": score.most[name],
        "status": "passed" if passed else "failed",
        "output": output,
        "output_format": "text",  # the student's own text is in it
        "visibility": "visible",
    }
