"""Records how solutions fill one input, and finds where each goes wrong or overflows."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from judge.checks.answers.differences import as_rows, wrong_cells
from judge.checks.diagnosis.summary import summary
from judge.checks.suite import Suite
from judge.languages.register import in_child_processes, language_named
from judge.languages.source import NothingToRun
from judge.model.errors import InputError
from judge.model.outcome import Outcome, Step
from judge.model.problem import Picture
from judge.model.trial import Case
from judge.model.value_types import Cell, Input
from judge.runners.limits import RECURSION_LIMIT, Limits
from judge.runners.runner import Mode
from judge.studies.entrants import Entrant

_WORK_CAP = 5_000_000


@dataclass(frozen=True)
class Trace:
    name: str
    message: str
    lines: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
    followed: bool = False
    right: bool = False
    wrong_cell: Cell | None = None
    # Steps count from 1. A cell that is wrong because it was left alone has the last step.
    wrong_step: int | None = None
    overflow_step: int | None = None


@dataclass(frozen=True)
class Replay:
    """Traces of one case."""

    input: dict[str, Any]
    picture: Picture
    recursion_limit: int
    traces: tuple[Trace, ...]


def record(entrants: Sequence[Entrant], suite: Suite, arguments: Input) -> Replay:
    assert suite.problem.picture
    case, picture = suite.case("trace", arguments), suite.problem.picture(**arguments)
    return Replay(arguments, picture, RECURSION_LIMIT, tuple(_trace(each, suite, case, picture) for each in entrants))


def _trace(entrant: Entrant, suite: Suite, case: Case, picture: Picture) -> Trace:
    problem = suite.problem
    try:
        source = entrant.source(problem)
    except NothingToRun as reason:
        return Trace(entrant.name, reason.message, reason.lines)
    if "trace" not in language_named(source.language).measures:
        raise InputError(f"{entrant.file} is not Python, and only Python can be traced.")
    with closing(in_child_processes(source, problem, Limits())()) as runner:
        mode = Mode(measure="trace", fresh=True, work_cap=_WORK_CAP, seconds=10, canvas=picture.cells)
        traced = plain = suite.run(case, runner, mode)
        if traced.ending in ("returned", "overflowed"):
            # Recording takes stack of its own, so an overflow is looked for in the plain code.
            plain = suite.run(case, runner, Mode("own", fresh=True))

    steps = traced.outcome.steps
    if traced.ending == "out_of_work":
        result = "It had not ended when the recording was stopped."
    else:
        result = "Right on this one input." if traced.right else summary(traced)
    if steps is None:
        if traced.ending == "returned":
            result = f"Cannot follow this solution: it does not build its answer by changing cells one by one. {result}"
        return Trace(entrant.name, result, source.lines, right=traced.right)

    overflow = _overflow_step(steps, plain.outcome)
    if overflow and traced.ending == "returned":
        result += f" On Python's own stack, though, it overflows at step {overflow:,}."
    wrong_cell, wrong_step = _first_wrong(steps, case, traced.outcome) if problem.answer_has_places else (None, None)
    return Trace(
        name=entrant.name,
        message=result,
        lines=source.lines,
        steps=steps,
        followed=True,
        right=traced.right,
        wrong_cell=wrong_cell,
        wrong_step=wrong_step,
        overflow_step=overflow,
    )


def _overflow_step(steps: Sequence[Step], plain: Outcome) -> int | None:
    if plain.ending != "overflowed" or not steps:
        return None
    depth = plain.error.depth if plain.error and plain.error.depth else RECURSION_LIMIT
    return next((number for number, step in enumerate(steps, 1) if step.depth >= depth), len(steps))


def _first_wrong(steps: Sequence[Step], case: Case, outcome: Outcome) -> tuple[Cell | None, int | None]:
    """The first cell to be given its last value wrongly. A mark that is later replaced is not wrong."""
    wrong = wrong_cells(as_rows(case.expected), as_rows(outcome.value))
    if not wrong:
        return None, None
    last_steps = {step.cell: number for number, step in enumerate(steps, 1)}
    cell = min(wrong, key=lambda cell: last_steps.get(cell, len(steps) + 1))
    return cell, last_steps.get(cell, len(steps))
