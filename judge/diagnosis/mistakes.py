"""Names the mistake behind a failure, if the solution's behaviour fits exactly one in the gallery.

A mistake is recognised by the problem's own recogniser if it has one, and otherwise by comparison: the
solution must do just what the gallery's file does, on the failing case and on many small ones.
"""

import json
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial

from judge.catalog import Mistake, gallery
from judge.checks.cases import Runaway
from judge.checks.pool import RunnerPool
from judge.checks.work import count_briefly
from judge.languages.language import Program
from judge.languages.register import load_source
from judge.model.outcome import Case, Error, Trial
from judge.model.problem import Evidence
from judge.model.report import Diagnosis, Failure
from judge.model.value_types import Input
from judge.runners.budget import Budget, Cap
from judge.runners.runner import Mode

STATE = "state-between-calls"
_SURVEY_CASES = 200
_SMALL = 100
_ENOUGH_FAILURES = 3  # fewer in common could be chance
_FATAL = ("out_of_time", "out_of_memory", "died")


class _Inconclusive(Exception):
    pass


def diagnose(failure: Trial, pool: RunnerPool) -> Diagnosis | None:
    if failure.outcome.asleep or failure.outcome.oddity:
        return None
    problem, found = pool.suite.problem, []
    evidence = _Experiments(failure, pool)
    try:
        for name, mistake in gallery(problem).items():
            if name in problem.recognisers:
                observed = problem.recognisers[name](evidence)
            elif name in (STATE, *(each.mistake for each in problem.properties)):
                continue  # these are found by checks of their own
            else:
                observed = _behaves_like(mistake, evidence, pool)
            if observed:
                found.append(Diagnosis(name, observed, mistake.explanation))
    except _Inconclusive:
        return None
    return found[0] if len(found) == 1 else None


def _behaves_like(mistake: Mistake, evidence: Evidence, pool: RunnerPool) -> str | None:
    failure, suite = evidence.failure, pool.suite
    if failure.ending in _FATAL or mistake.verdict in ("time_limit", "memory_limit"):
        return None
    source = load_source(mistake.text, f"{mistake.name}.py", suite.problem.signature)
    model = _Experiments(failure, pool, pool.build(source))
    if _behaviour(model.trials([failure.input])) != _behaviour([failure]):
        return None
    # Half are spread over the many tiniest cases, and half over those with room for more to go wrong.
    small = [case.input for case in suite.cases if case.size <= _SMALL]
    roomy = small[-2 * _SURVEY_CASES :]
    survey = [each for some in (small, roomy) for each in some[:: 1 + 2 * len(some) // _SURVEY_CASES]]
    modelled, trials = model.trials(survey), evidence.trials(survey)
    # A method that always gives 0, or always its input, has any of a hundred bugs.
    if _tells_nothing(modelled) and pool.source.lines != tuple(mistake.text.split("\n")):
        return None
    wrong = sum(not trial.right for trial in trials)
    if wrong < _ENOUGH_FAILURES or _behaviour(trials) != _behaviour(modelled):
        return None
    return f"Here and on {wrong} trial inputs, it fails just as this mistake does."


def _tells_nothing(trials: list[Trial]) -> bool:
    is_constant = len({_behaviour([each]) for each in trials}) == 1
    returns_none = (
        trials[0].ending == "returned" and trials[0].actual is None
    )  # always returning None is a mistake of its own
    return (is_constant and not returns_none) or all(each.actual in each.input.values() for each in trials)


def _behaviour(trials: list[Trial]) -> str:
    return json.dumps([(each.ending, each.actual, each.outcome.error and each.outcome.error.kind) for each in trials])


class _Experiments:
    """Evidence about the solution, or about another program."""

    def __init__(self, failure: Trial, pool: RunnerPool, other: Program | None = None) -> None:
        self.failure = failure
        self._pool = pool
        self._other = other
        self._known = {} if other else pool.experiments
        self._seconds = 0.0

    def trials(self, inputs: Sequence[Input], work_cap: int | None = None) -> list[Trial]:
        key = (json.dumps(inputs), work_cap)
        if key not in self._known:
            self._known[key] = self._run(inputs, work_cap)
        return self._known[key]

    def _run(self, inputs: Sequence[Input], work_cap: int | None) -> list[Trial]:
        seconds = Budget.EXPERIMENT_SECONDS + (work_cap or 0) * Budget.EXPERIMENT_SECONDS_PER_STEP
        mode = Mode(fresh=True, seconds=seconds)
        if work_cap:
            mode = replace(mode, measure="work", work_cap=Cap(work_cap))
        suite, trials = self._pool.suite, []
        with closing(self._pool.runner(self._other).run(inputs, mode)) as outcomes:
            for arguments, outcome in zip(inputs, outcomes, strict=True):
                self._seconds += 0 if work_cap else outcome.seconds
                if outcome.ending in _FATAL or self._seconds > Budget.EXPERIMENTS_SECONDS_IN_ALL:
                    raise _Inconclusive
                trials.append(suite.trial(suite.case("an experiment", arguments), outcome))
        return trials


def runaway_check(pool: RunnerPool) -> Runaway | None:
    """The check for endless work. There is none if the user chose the time limit, or if the language is fast."""
    if not pool.suite.problem.recognisers or pool.budget.fixed or pool.capabilities.is_fast:
        return None
    return partial(_runaway, pool)


def _runaway(pool: RunnerPool, suspects: Sequence[Case]) -> Failure | None:
    """The first case to pass a cap on work, if experiments also show a mistake that no time limit could forgive."""
    for case in suspects:
        trial = count_briefly(case, pool, pool.runner())._replace(case=case)
        if trial.ending == "out_of_work":
            cap = Budget.RUNAWAY_STEPS.at(case.size)
            error = Error("", f"took over {cap:,} counted steps, far more than any linear one,")
            trial = trial._replace(outcome=trial.outcome._replace(ending="out_of_time", error=error))
            diagnosis = diagnose(trial, pool)
            is_hopeless = diagnosis and gallery(pool.suite.problem)[diagnosis.mistake].verdict == "time_limit"
            return Failure(trial, diagnosis=diagnosis) if is_hopeless else None
        if not trial.right:
            break
    return None
