"""Makes a failure teach: it shrinks the input, drops the history that is not needed, and names the mistake."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from judge.catalog import gallery
from judge.checks.forecast import steep_series
from judge.checks.pool import RunnerPool
from judge.checks.suite import Suite
from judge.checks.work import LIMIT
from judge.diagnosis.mistakes import STATE, diagnose
from judge.model.outcome import Case, Outcome, Trial
from judge.model.problem import Problem
from judge.model.report import Diagnosis, Failure, Note
from judge.model.value_types import Input
from judge.runners.budget import Budget
from judge.runners.runner import Mode, Runner

_STATE_EXPLAINED = (
    "Something outlives the call: a global, a class attribute or static field, a cache or a default argument."
)
# In all the languages, the kind that may never end comes first.
_LOOPS = (r"\b(while|do)\b|\bfor\s*\(\s*;", r"\bfor\b")
# An attempt that is large, slow, kills the process or returns an oddity is charged as many.
_SIZE_PER_ATTEMPT = 700
_COSTLY_SECONDS = 0.2
_COSTLY_ATTEMPT = 50


def study(failure: Failure, pool: RunnerPool, keep_input: bool) -> tuple[Failure, list[Note]]:
    suite, alone = pool.suite, Failure(failure.trial)
    if failure.broken and failure.diagnosis:  # the property that broke has named it
        explanation = _explanation(suite.problem, failure.diagnosis.mistake, "")
        return replace(failure, diagnosis=replace(failure.diagnosis, explanation=explanation)), []
    if not failure.replays:  # the time for all cases ran out; no one case shows why, but experiments may
        return replace(failure, history=(), diagnosis=diagnose(failure.trial, pool)), []
    if failure.trial.at_a_limit:  # too costly to shrink
        diagnosis = failure.diagnosis or diagnose(failure.trial, pool)
        loop = _busy_loop(failure.trial, pool)  # it is found in a fresh load, so the earlier cases are not to blame
        if diagnosis or loop or not failure.history or _fails_alone(failure.trial.case, pool):
            outcome = failure.trial.outcome._replace(line=loop or failure.trial.outcome.line)
            return Failure(failure.trial._replace(outcome=outcome), diagnosis=diagnosis, loop=loop), []
        return failure, [Note("slow_only_after_others")]
    if not failure.history or _fails_alone(failure.trial.case, pool):
        simplest = alone if keep_input else shrink(alone, suite, pool.runner())
        return replace(simplest, diagnosis=diagnose(simplest.trial, pool)), []

    history = _needed_history(failure, pool)
    if history is None:
        return alone, [Note("passes_when_rerun")]
    failure = replace(failure, history=history)
    if len(history) == 1 and not keep_input:
        simplest = shrink(failure, suite, pool.runner())
        if not _fails_alone(simplest.trial.case, pool) and _needed_history(simplest, pool):
            failure = simplest
    after = "the earlier case shown" if len(history) == 1 else f"{len(history):,} earlier cases"
    observed = f"This case is answered rightly on its own, but not after {after}."
    explanation = _explanation(suite.problem, STATE, _STATE_EXPLAINED)
    return replace(failure, diagnosis=Diagnosis(STATE, observed, explanation)), []


def _explanation(problem: Problem, name: str, otherwise: str) -> str:
    mistake = gallery(problem).get(name)
    return mistake.explanation if mistake else otherwise


def _fails_alone(case: Case, pool: RunnerPool) -> bool:
    # In a new process, since state can also hide in an imported module.
    return not pool.suite.run(case, pool.new_runner(), Mode(fresh=True)).right


def _needed_history(failure: Failure, pool: RunnerPool) -> Sequence[Input] | None:
    """The fewest earlier cases that were found to bring the failure back, or None if none do."""
    case, history = failure.trial.case, failure.history

    def fails_after(history: Sequence[Input]) -> bool:
        """Whether the case fails after these inputs, in a new process as in a replay."""
        return not pool.suite.trial(case, _replay([*history, case.input], pool.new_runner())).right

    if not fails_after(history):
        return None
    while len(history) > 1:
        middle = len(history) // 2
        half = next((half for half in (history[middle:], history[:middle]) if fails_after(half)), None)
        if half is None:
            break
        history = half
    # Twice more, so that a solution that fails by chance is not taken for one that keeps state.
    return history if fails_after(history) and fails_after(history) else None


def _busy_loop(trial: Trial, pool: RunnerPool) -> int | None:
    """The line of the outermost loop that turns too often, or of the busiest code if there is none."""
    work, busy = _excess_work(trial, pool)
    code = dict(enumerate(pool.source.lines, 1))
    for kind in _LOOPS:
        if loops := [line for line in sorted(busy) if re.search(kind, _without_comment(code.get(line, "")))]:
            return min(loops, key=lambda line: work[line])
    return max(sorted(work), key=lambda line: work[line], default=None)


def _excess_work(trial: Trial, pool: RunnerPool) -> tuple[Mapping[int, int], list[int]]:
    """Work by line that a right solution would not do, and the lines that run more than twice for each cell."""
    if trial.outcome.asleep:
        return {}, []
    series = None if trial.work else steep_series(trial.case, pool)
    if series and not series.counts[-1].is_capped and (busy := series.lines_above(LIMIT, 2)):
        return {line: series.counts[-1].work.by_line[line] for line in busy}, busy

    case, mode = trial.case, Mode(measure="work", fresh=True, work_cap=Budget.BUSY_LOOP_STEPS)
    if (early := pool.suite.run(case, pool.runner(), mode)).ending != "out_of_work":
        return {}, []  # the time goes where nothing is counted
    late = trial  # a runaway has been counted further already
    if not trial.work:
        late = pool.suite.run(case, pool.runner(), replace(mode, work_cap=Budget.BUSY_LOOP_STEPS.times(2)))
    later = Counter(late.work) - Counter(early.work) if not late.right else Counter()
    return later, [line for line in later if late.work[line] > 2 * case.size]


def _without_comment(line: str) -> str:
    return re.split(r"#|/\*|(?<=[;{)])\s*//", line)[0]


def shrink(failure: Failure, suite: Suite, runner: Runner) -> Failure:
    """Makes a failing input as simple as it can be, while it fails in the same way.

    Each attempt starts from a newly loaded solution, which is first given the failure's history.
    """
    simplest = failure.trial
    seconds = max(0.25, 5 * simplest.outcome.seconds)

    def attempt(arguments: Input) -> tuple[bool, int]:
        nonlocal simplest
        outcome = _replay([*failure.history, arguments], runner, seconds)
        trial = suite.trial(suite.case(simplest.case.name, arguments), outcome)
        is_cheap = outcome.ending in ("returned", "raised", "overflowed") and not trial.outcome.oddity
        cost = 1 + trial.case.size // _SIZE_PER_ATTEMPT
        if not is_cheap or outcome.seconds > _COSTLY_SECONDS:
            cost += _COSTLY_ATTEMPT
        if fails_alike := not trial.right and _kind(trial.outcome) == _kind(simplest.outcome):
            simplest = trial
        return fails_alike, cost

    simplify(suite.problem, simplest.input, attempt)
    return replace(failure, trial=simplest)


def simplify(problem: Problem, arguments: Input, attempt: Callable[[Input], tuple[bool, int]]) -> None:
    """Tries ever simpler inputs. `attempt` tells whether to go on from one, and how many attempts it counts as."""
    attempts, skip = Budget.SHRINK_ATTEMPTS, 0
    while attempts > 0:
        # After a success, go on from the same place in the list: the bolder cuts have just failed.
        for index, simpler in enumerate(islice(problem.simpler(**arguments), skip, None), skip):
            if problem.objection(**simpler):
                continue
            is_kept, cost = attempt(simpler)
            attempts -= cost
            if is_kept:
                arguments, skip = simpler, index
            if is_kept or attempts <= 0:
                break
        else:
            if skip == 0:
                break
            skip = 0


def _replay(inputs: list[Input], runner: Runner, seconds: float | None = None) -> Outcome:
    """What a newly loaded solution does with the last input, after it has been given the others."""
    outcomes = list(runner.run(inputs[:1], Mode(fresh=True, seconds=seconds if len(inputs) == 1 else None)))
    outcomes += runner.run(inputs[1:], Mode(seconds=seconds))
    return outcomes[-1]


def _kind(outcome: Outcome) -> tuple[object, ...]:
    return outcome.ending, outcome.error and outcome.error.kind, outcome.oddity, type(outcome.value)
