"""Names the mistake behind a failure, if the solution's behaviour fits exactly one in the gallery.

A mistake is recognised by the problem's own recogniser if it has one, and otherwise by comparison: the
solution must do just what the gallery's file does, on the failing case and on many small ones.
"""

import json
from collections.abc import Callable, Sequence
from contextlib import closing

from judge.catalog import Mistake, gallery
from judge.checks.answers.cases import Miss
from judge.checks.diagnosis.state import STATE
from judge.checks.suite import Item, Suite
from judge.languages.register import load_source
from judge.languages.source import Source
from judge.model.problem import Input, Problem, Trial
from judge.model.report import Diagnosis
from judge.runners.runner import Mode, Outcome, Runner, Work

# Experiments are small. One that takes this long will never end, and neither will those after it.
_TRIAL_SECONDS = 0.25
_TOTAL_SECONDS = 2.0
_SURVEY_CASES = 200
_SMALL = 100
_ENOUGH_FAILURES = 3  # fewer in common could be chance


class _Inconclusive(Exception):
    pass


def diagnose(miss: Miss, suite: Suite, runner: Runner, open_runner: Callable[[Source], Runner]) -> Diagnosis | None:
    if miss.outcome.asleep or miss.outcome.oddity:
        return None
    problem, found = suite.problem, []
    evidence = _Evidence(miss, problem, runner)
    try:
        for name, mistake in gallery(problem).items():
            if name in problem.recognisers:
                observed = problem.recognisers[name](evidence)
            elif name in (STATE, *(each.mistake for each in problem.properties)):
                continue  # these are found by checks of their own
            else:
                observed = _behaves_like(mistake, evidence, miss, suite, open_runner)
            found += [Diagnosis(name, observed, mistake.explanation)] if observed else []
    except _Inconclusive:
        return None
    return found[0] if len(found) == 1 else None


def _behaves_like(
    mistake: Mistake, evidence: "_Evidence", miss: Miss, suite: Suite, open_runner: Callable[[Source], Runner]
) -> str | None:
    if miss.outcome.ending in ("out_of_time", "out_of_memory", "died") or mistake.verdict in (
        "time_limit",
        "memory_limit",
    ):
        return None
    # Half are spread over the many tiniest cases, and half over those with room for more to go wrong.
    small = [item.input for item in suite.cases if item.size <= _SMALL]
    roomy = small[-2 * _SURVEY_CASES :]
    survey = [each for some in (small, roomy) for each in some[:: 1 + 2 * len(some) // _SURVEY_CASES]]
    with closing(open_runner(load_source(mistake.text, mistake.name, suite.problem.signature))) as runner:
        model = _Evidence(miss, suite.problem, runner)
        if _behaviour(model.trials([miss.item.input])) != _behaviour([evidence.failure]):
            return None
        trials = evidence.trials(survey)
        wrong = sum(not trial.right for trial in trials)
        if wrong < _ENOUGH_FAILURES or _behaviour(trials) != _behaviour(model.trials(survey)):
            return None
    return f"This failure and {wrong} others are just what this mistake gives."


def _behaviour(trials: list[Trial]) -> str:
    return json.dumps([(trial.ending, trial.actual, trial.error) for trial in trials])


class _Evidence:
    def __init__(self, miss: Miss, problem: Problem, runner: Runner) -> None:
        self.failure = _trial(miss.item, miss.outcome)
        self._problem = problem
        self._runner = runner
        self._known: dict[tuple[str, int | None], list[Trial]] = {}
        self._seconds = 0.0

    def trials(self, inputs: Sequence[Input], work_cap: int | None = None) -> list[Trial]:
        key = (json.dumps(inputs), work_cap)
        if key not in self._known:
            self._known[key] = self._run(inputs, work_cap)
        return self._known[key]

    def _run(self, inputs: Sequence[Input], work_cap: int | None) -> list[Trial]:
        seconds = _TRIAL_SECONDS + (work_cap or 0) * 5e-7
        mode = Mode(measure="work" if work_cap else "nothing", fresh=True, work_cap=work_cap, seconds=seconds)
        trials = []
        with closing(self._runner.run(inputs, mode)) as outcomes:
            for arguments, outcome in zip(inputs, outcomes, strict=True):
                self._seconds += outcome.seconds
                if outcome.ending in ("out_of_time", "out_of_memory", "died") or self._seconds > _TOTAL_SECONDS:
                    raise _Inconclusive
                trials.append(_trial(Item(self._problem, "", arguments), outcome))
        return trials


def _trial(item: Item, outcome: Outcome) -> Trial:
    work, error = outcome.work or Work(), outcome.error.kind if outcome.error else None
    actual = outcome.oddity or outcome.value
    return Trial(
        item.input,
        item.expected,
        actual,
        outcome.ending,
        item.accepts(outcome),
        error,
        work.by_line,
        work.depth,
        bool(outcome.error and outcome.error.is_bad_index),
    )
