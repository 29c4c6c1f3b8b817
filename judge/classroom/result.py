"""What a mark rests on. It is small and is stored, so a new rubric needs no new run."""

from dataclasses import dataclass

from judge.model.report import CaseGroup, Report

NOT_GRADED = "not_graded"


@dataclass(frozen=True)
class Result:
    verdict: str = NOT_GRADED
    stack: str = "skipped"
    growth: str = "skipped"
    mistake: str = ""
    problem: str = ""
    passed: int = 0
    total: int = 0
    groups: tuple[CaseGroup, ...] = ()
    edits: int = 0  # with which it would be accepted, if a repair was found


def result_of(report: Report) -> Result:
    return Result(
        verdict=report.verdict,
        stack=report.stack.verdict,
        growth=report.growth.verdict,
        mistake=report.mistake or "",
        problem=report.problem,
        passed=report.correctness.passed,
        total=report.correctness.total,
        groups=report.correctness.groups,
        edits=report.leads.repair.changes if report.leads.repair else 0,
    )
