"""Turns a miss into a failure that teaches: the smallest input, the cause, and the mistake's name."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial

from judge.catalog import gallery
from judge.checks.answers.cases import Miss
from judge.checks.answers.differences import describe_difference, wrong_cells
from judge.checks.answers.shrink import shrink
from judge.checks.diagnosis import state
from judge.checks.diagnosis.mistakes import diagnose
from judge.checks.suite import Item, Suite
from judge.languages.source import Source
from judge.model.problem import AT_A_LIMIT, Ending, Problem
from judge.model.report import Diagnosis, Example, Failure, Note, Verdict
from judge.runners.runner import Error, Outcome, Runner

VERDICTS: dict[Ending, Verdict] = {
    "returned": "wrong_answer",
    "raised": "runtime_error",
    "overflowed": "runtime_error",
    "died": "runtime_error",
    "out_of_time": "time_limit",
    "out_of_work": "time_limit",
    "out_of_memory": "memory_limit",
}


def study(
    miss: Miss, suite: Suite, source: Source, open_runner: Callable[[Source], Runner], keep_input: bool
) -> tuple[Miss, Diagnosis | None, list[Note]]:
    """The miss at its simplest, with no more history than it needs, and its diagnosis."""
    problem, again = suite.problem, partial(open_runner, source)
    if miss.broken:
        name = miss.broken[0]
        return miss, Diagnosis(name, "", _explanation(problem, name, "")), []
    with closing(again()) as runner:
        if miss.outcome.ending in AT_A_LIMIT:  # too costly to try again
            return Miss(miss.item, miss.outcome), diagnose(miss, suite, runner, open_runner), []

        if not miss.history or state.fails_alone(miss, again):
            miss = Miss(miss.item, miss.outcome)
            miss = miss if keep_input else shrink(miss, problem, runner)
            return miss, diagnose(miss, suite, runner, open_runner), []

        history = state.needed_history(miss, runner)
        if history is None:
            note = Note("This case passes when it is run again: the result depends on more than the input.")
            return Miss(miss.item, miss.outcome), None, [note]
        miss = Miss(miss.item, miss.outcome, history)
        if len(history) == 1 and not keep_input:
            simplest = shrink(miss, problem, runner)
            miss = miss if simplest is miss or state.fails_alone(simplest, again) else simplest
        after = "the earlier case shown" if len(history) == 1 else f"{len(history):,} earlier cases"
        observed = f"This case is answered rightly on its own, but not after {after}."
        return miss, Diagnosis(state.STATE, observed, _explanation(problem, state.STATE, state.EXPLANATION)), []


def _explanation(problem: Problem, name: str, otherwise: str) -> str:
    mistake = gallery(problem).get(name)
    return mistake.explanation if mistake else otherwise


def record(miss: Miss, diagnosis: Diagnosis | None, problem: Problem, lines: Sequence[str]) -> Failure:
    outcome = miss.outcome
    return Failure(
        example=example(miss.item, outcome, problem),
        origin=miss.item.name,
        line=outcome.line,
        traceback=_traceback(outcome.error, lines) if outcome.error and outcome.error.kind else None,
        previous_input=miss.history[-1] if miss.history else None,
        diagnosis=diagnosis,
        replays=not miss.broken,
    )


def example(item: Item, outcome: Outcome, problem: Problem) -> Example:
    signature = problem.signature
    types = signature.parameter_types | {"answer": signature.return_type}
    return Example(
        input=item.input,
        expected=item.expected,
        actual=f"<{outcome.oddity}>" if outcome.oddity else outcome.value,
        returned=outcome.ending == "returned",
        prints=outcome.prints,
        marked_cell=problem.picture(**item.input).start if problem.picture and signature.starts_with_grid else None,
        wrong_cells=() if problem.check else wrong_cells(item.expected, outcome.value),
        grids=tuple(name for name in types if types[name].is_grid),
        one_of_many=bool(problem.check),
    )


def summary(item: Item, outcome: Outcome) -> str:
    """One sentence on what went wrong."""
    loading = outcome.error and outcome.error.frames and outcome.error.frames[0].function == "<module>"
    where = "While the file was loading" if loading else f"On this {item.label} input"
    if outcome.ending == "returned":
        what = f"it returned {outcome.oddity}" if outcome.oddity else item.complaint(outcome.value)
        what = what or describe_difference(item.expected, outcome.value)
        return f"{where}, {what}."
    if VERDICTS[outcome.ending] != "runtime_error":
        line = f" at line {outcome.line}" if outcome.line else ""
        return f"{where}, the solution {outcome.error} and was stopped{line}."
    if outcome.error and outcome.error.kind:
        place = f"line {outcome.line}" if outcome.line else "the call"
        return f"{where}, {place} raised {str(outcome.error).rstrip('.')}."
    line = f" at line {outcome.line}" if outcome.line else ""
    return f"{where}, {outcome.error}{line} instead of returning."


def _traceback(error: Error, lines: Sequence[str]) -> str:
    text = []
    for line, function, repeats in error.frames:
        code = lines[line - 1].strip() if 0 < line <= len(lines) else ""
        text.append(f"line {line}, in {function}{f' ({repeats:,} times)' if repeats > 1 else ''}: {code}")
    return "\n".join([*text, str(error)])
