"""Records how solutions fill one input, and finds where each goes wrong, overflows or is stopped."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain, takewhile
from typing import Any, Literal, NamedTuple

from judge.catalog import find_solution, is_reference
from judge.checks.differences import as_rows, has_shape, wrong_cells
from judge.checks.suite import Suite, spread
from judge.kit.grids import neighbours
from judge.languages.language import Build
from judge.languages.register import capabilities_of, in_child_processes, language_of
from judge.languages.source import NothingToRun
from judge.model.outcome import Outcome, Trial
from judge.model.problem import Picture, Problem
from judge.model.record import NO_CALL, Call
from judge.model.value_types import Cell, Input
from judge.runners.budget import Budget, Cap
from judge.runners.runner import Mode
from judge.searches.cells import Run
from judge.searches.steps import Step, first_wrong_step, steps_of_answer, steps_of_search
from judge.searches.visits import searches_in
from judge.studies.entrants import Entrant

_WORK_CAP = Cap(5_000_000)
_CASES_TRIED = 400
_FAILURES_TRACED = 8


class Stop(NamedTuple):
    """Where a run ended without an answer, after its last step."""

    cause: Literal["crash", "overflow", "endless"]
    line: int | None
    depth: int
    call: int


@dataclass(frozen=True)
class Trace:
    name: str
    trial: Trial | None  # None if the file could not be run
    lines: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
    calls: tuple[Call, ...] = ()
    depth: int = 0  # the greatest, also between steps
    longest_frontier: int | None = None  # likewise
    followed: bool = False
    is_recorded: bool = False
    right: bool = False
    returned: bool = False
    answer: Any = None
    wrong_cells: tuple[Cell, ...] = ()
    wrong_cell: Cell | None = None  # the first of them in time
    # Steps count from 1. A cell that is wrong because it was left alone has the last step.
    wrong_step: int | None = None
    overflow_step: int | None = None
    stop: Stop | None = None
    cause: str = ""  # why the file could not be run


@dataclass(frozen=True)
class Replay:
    """The traces of several solutions on one case."""

    problem: Problem
    input: dict[str, Any]
    label: str  # of the input, such as 3x4
    expected: Any
    picture: Picture
    answers_on_picture: bool  # if not, the steps are marks of a visit
    recursion_limit: int | None  # if one of the languages has one
    traces: tuple[Trace, ...] = ()
    fails_first: str = ""  # the solution for which this input was chosen, as the smallest on which it was seen to fail

    def quantities(self, trace: Trace) -> list[tuple[int | None, int | None]]:
        """At each step, the figure of the kata's quantity, and what that is out of if it is a count."""
        if not (quantity := self.problem.quantity):
            return []
        by_cell = quantity.by_cell(**self.input)
        figures = [by_cell.get(step.cell) for step in trace.steps]
        if not quantity.is_counted:
            return [(figure, None) for figure in figures]
        counts, reached, parts = [], set(), len(set(by_cell.values()))
        for figure in figures:
            reached |= {figure} - {None}
            counts.append(len(reached))
        return [(count, parts) for count in counts]


def smallest_failure(entrants: Sequence[Entrant], suite: Suite) -> tuple[str, Input] | None:
    """The first solution that fails on an input which can be followed, and the smallest such input that was found."""
    for each in entrants:
        if is_reference(find_solution(each.file, suite.problem), suite.problem):
            continue
        failure = each.report(suite).correctness.failure
        if failure and failure.replays and not failure.history and failure.trial.case.size <= Budget.LARGEST_RECORDED:
            inputs = chain([failure.trial.input], () if failure.trial.at_a_limit else _other_failures(each, suite))
            with_steps = (arguments for arguments in inputs if record([each], suite, arguments).traces[0].steps)
            return each.name, next(with_steps, failure.trial.input)
    return None


def _other_failures(entrant: Entrant, suite: Suite) -> Iterator[Input]:
    """A few ever larger inputs that get a wrong answer, for when the smallest ends before the first step."""
    cases = spread([case for case in suite.usual_cases if case.size <= Budget.LARGEST_DRAWN], _CASES_TRIED)
    with closing(in_child_processes(entrant.source(suite.problem), suite.problem, Budget()).runner()) as runner:
        trials = takewhile(lambda trial: not trial.at_a_limit, (suite.run(case, runner, Mode()) for case in cases))
        wrong = [trial.case for trial in trials if not trial.right]
    yield from (case.input for case in spread(wrong, _FAILURES_TRACED))


def record(entrants: Sequence[Entrant], suite: Suite, arguments: Input, build: Build = in_child_processes) -> Replay:
    problem = suite.problem
    assert problem.picture
    case = suite.own_case("this input", arguments)
    expected, picture = case.expected, problem.picture(**arguments)
    has_cells = isinstance(expected, list) and not problem.signature.any_order
    fits = has_cells and has_shape(as_rows(expected), picture.cells)
    limits = [language_of(each.text, each.file).capabilities.recursion_limit for each in entrants]
    replay = Replay(problem, arguments, case.label, expected, picture, fits, min(filter(None, limits), default=None))
    return replace(replay, traces=tuple(_trace(each, suite, replay, build) for each in entrants))


def _trace(entrant: Entrant, suite: Suite, replay: Replay, build: Build) -> Trace:
    problem, case = suite.problem, suite.case("trace", replay.input)
    try:
        source = entrant.source(problem)
        runner = build(source, problem, Budget()).runner()
    except NothingToRun as reason:
        return Trace(
            entrant.name, None, reason.lines, stop=Stop("crash", reason.line, 0, NO_CALL), cause=reason.message
        )
    limit, stacks = capabilities_of(source).recursion_limit, capabilities_of(source).stacks
    size = len(replay.picture.cells), len(replay.picture.cells[0])
    mode = Mode(measure="trace", fresh=True, work_cap=_WORK_CAP, seconds=10, grid_size=size, details="waiting")
    with closing(runner):
        traced = suite.run(case, runner, mode)
        # Recording takes stack of its own, so an overflow is looked for in the plain code.
        could_overflow = traced.ending == "overflowed" or traced.depth > (limit or math.inf) / 4
        usual = Mode("own" if "own" in stacks else "default", fresh=True)
        plain = suite.run(case, runner, usual).outcome if could_overflow else traced.outcome

    record, steps = traced.outcome.record, None
    if record:
        [search] = searches_in([Run(record, *size)])
        before, answer = replay.picture.cells, as_rows(traced.actual)
        answer = answer if has_shape(answer, before) else None
        steps = steps_of_answer(search, before, answer) if replay.answers_on_picture else steps_of_search(search)
    overflow_depth = _overflow_depth(plain, limit)
    overflow_step = _overflow_step(steps or (), overflow_depth)
    stop = _stop(traced.outcome, plain, None if overflow_step else overflow_depth)
    trace = Trace(
        name=entrant.name,
        trial=traced,
        lines=source.lines,
        steps=tuple(steps or ()),
        calls=record.calls if record else (),
        depth=stop.depth if stop and stop.cause == "overflow" else record.depth if record else 0,
        longest_frontier=max((each.waiting.length for each in record.events if each.waiting), default=None)
        if record
        else None,
        followed=steps is not None,
        is_recorded=bool(record),
        right=traced.right,
        returned=traced.ending == "returned",
        answer=traced.actual if traced.ending == "returned" else None,
        overflow_step=overflow_step,
        stop=stop,
    )
    shows_answer = trace.followed and not (steps and all(type(step.value) is bool for step in steps))
    is_comparable = shows_answer and trace.returned and replay.answers_on_picture and problem.answer_has_places
    return _with_wrong_cells(trace, replay, problem) if is_comparable else trace


def _overflow_depth(plain: Outcome, limit: int | None) -> int | None:
    """None if the plain run did not overflow, or if its stack is limited in bytes and so tells no depth."""
    return ((plain.error and plain.error.depth) or limit) if plain.ending == "overflowed" else None


def _overflow_step(steps: Sequence[Step], depth: int | None) -> int | None:
    """The first step that the plain run does not get past. None if it overflows only after the last, or never."""
    return next((number for number, step in enumerate(steps, 1) if depth and step.deepest >= depth), None)


def _stop(traced: Outcome, plain: Outcome, depth: int | None) -> Stop | None:
    call = traced.record.last_call if traced.record else NO_CALL
    stack = _stack_of(call, traced.record.calls if traced.record else ())
    if depth:
        return Stop("overflow", _recursive_line(plain), depth, stack[:depth][-1] if stack else NO_CALL)
    if traced.ending == "returned":
        return None
    if traced.ending in ("out_of_work", "out_of_time"):
        return Stop("endless", traced.line, len(stack), call)
    if traced.ending == "overflowed":
        return Stop("overflow", _recursive_line(traced), len(stack), call)
    return Stop("crash", traced.line, len(stack), call)


def _recursive_line(outcome: Outcome) -> int | None:
    """The line of the call that repeats most, since the stack may happen to fill up in any helper."""
    frames = outcome.error.frames if outcome.error else ()
    repeats = Counter(frame.line for frame in frames for _ in range(frame.repeats))
    return repeats.most_common(1)[0][0] if repeats else outcome.line


def _stack_of(call: int, calls: Sequence[Call]) -> list[int]:
    """The calls that are open during a call, the outermost first."""
    stack = []
    while call >= 0:
        stack.append(call)
        call = calls[call].caller
    return stack[::-1]


def _with_wrong_cells(trace: Trace, replay: Replay, problem: Problem) -> Trace:
    wrong = wrong_cells(as_rows(replay.expected), as_rows(trace.answer))
    if not wrong:
        return trace
    if step := first_wrong_step(trace.steps, set(wrong)):
        number = next(number for number, each in enumerate(trace.steps, 1) if each is step)
        return replace(trace, wrong_cells=wrong, wrong_cell=step.cell, wrong_step=number)
    # They were all left alone. The first is the one that the fill first came next to.
    reached = (cell for step in trace.steps for cell in _next_to(step.cell, replay, problem))
    first = next(filter(set(wrong).__contains__, reached), replay.picture.start)
    return replace(
        trace, wrong_cells=wrong, wrong_cell=first if first in wrong else wrong[0], wrong_step=len(trace.steps)
    )


def _next_to(cell: Cell, replay: Replay, problem: Problem) -> Iterable[Cell]:
    if problem.spreads_to:
        return problem.spreads_to(replay.expected, cell, **replay.input)
    return neighbours(replay.picture.cells, *cell)
