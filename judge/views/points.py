"""Says how a rejected solution came by its points."""

from judge.classroom.rubric import Score
from judge.model.report import CaseGroup


def group_result(group: CaseGroup) -> str:
    passed = f"{group.passed} of {group.total} right"
    return f"{passed}, and an empty answer gets {group.free}" if group.free else passed


def credit_sentence(score: Score, edits: int) -> str:
    groups = f"Each group of cases is worth the same, and together they earn {score.for_groups:g} points."
    if score.for_edits <= (score.for_groups or 0):
        return groups
    nearness = "one small edit" if edits == 1 else "two small edits"
    return f"{groups} The code is {nearness} from right, which raises that to {score.for_edits:g}."
