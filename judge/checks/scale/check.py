"""Everything that is learnt from large inputs: the stack and growth verdicts, and their notes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from judge.checks.answers.cases import Miss
from judge.checks.diagnosis.study import summary
from judge.checks.scale.growth import check_growth, compared_times, peak_memory
from judge.checks.scale.ramps import Climber, Ladder
from judge.checks.scale.stack import check_stack
from judge.checks.scale.work import count_work
from judge.checks.suite import Item, Suite
from judge.languages.language import Language
from judge.model.report import Growth, Note, Stack
from judge.runners.limits import Limits
from judge.runners.runner import Runner


@dataclass(frozen=True)
class Scale:
    stack: Stack = field(default_factory=Stack)
    growth: Growth = field(default_factory=Growth)
    notes: tuple[Note, ...] = ()
    # A wrong answer on a large input that is still within the problem's limits.
    miss: Miss | None = None


def check_scale(
    suite: Suite,
    language: Language,
    limits: Limits,
    on_rung: Callable[[Item], None],
    thorough: bool,
    repeatable: bool,
    runner: Runner,
    reference_seconds: Callable[[], Mapping[int, float]] | None,
) -> Scale:
    climber = Climber(suite, language, runner, limits, count_work(suite, runner), thorough, on_rung)
    ladders = [climber.climb(shape) for shape in suite.problem.shapes]
    misses = [ladder.miss for ladder in ladders if ladder.miss]
    if legal := [miss for miss in misses if suite.is_legal(miss.item)]:
        return Scale(miss=legal[0])
    if not any(rung.right for ladder in ladders for rung in ladder.rungs):
        return Scale()

    stack = check_stack(ladders, climber)
    growth, notes = check_growth(ladders, climber, clock_decides=not repeatable)
    if reference_seconds:
        timings = compared_times(ladders[0], reference_seconds())
        growth = replace(growth, timings=timings, peak_memory=peak_memory(climber))
    for miss in misses[:1]:
        what = summary(miss.item, miss.outcome).replace("On this", "on a", 1)
        notes.append(Note(f"Beyond the problem's limits, so not held against it: {what}", miss.outcome.line))
    if growth.verdict != "exceeds":
        notes += _budget_notes(ladders)
    return Scale(stack, growth, tuple(notes))


def _budget_notes(ladders: list[Ladder]) -> list[Note]:
    labels = list(dict.fromkeys(ladder.too_slow.label for ladder in ladders if ladder.too_slow))
    return [Note(f"Too costly to run at {' and '.join(labels)}, which is no rejection.")] if labels else []
