"""Names the mistake behind a failure, if exactly one of the problem's recognisers is sure of it."""

import json
from collections.abc import Sequence
from contextlib import closing

from judge.catalog import explain_mistake
from judge.checks.correctness import Miss
from judge.problem import Input, Problem, Trial
from judge.report import Diagnosis
from judge.runners.runner import Mode, Outcome, Runner, Work

# Experiments are small. One that takes this long will never end, and neither will those after it.
_TRIAL_SECONDS = 0.25
_TOTAL_SECONDS = 2.0


class _Inconclusive(Exception):
    pass


def diagnose(miss: Miss, problem: Problem, runner: Runner) -> Diagnosis | None:
    if miss.outcome.asleep or miss.outcome.oddity:
        return None
    evidence = _Evidence(miss, problem, runner)
    try:
        found = {name: seen for name, recognise in problem.recognisers.items() if (seen := recognise(evidence))}
    except _Inconclusive:
        return None
    if len(found) != 1:
        return None
    [(mistake, observed)] = found.items()
    return Diagnosis(mistake, observed, explain_mistake(problem, mistake))


class _Evidence:
    def __init__(self, miss: Miss, problem: Problem, runner: Runner) -> None:
        self.failure = _trial(miss.item.input, miss.item.expected, miss.outcome)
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
                trials.append(_trial(arguments, self._problem.oracle(**arguments), outcome))
        return trials


def _trial(arguments: Input, expected: object, outcome: Outcome) -> Trial:
    work = outcome.work or Work()
    error = outcome.error.kind if outcome.error else None
    return Trial(arguments, expected, outcome.oddity or outcome.value, outcome.ending, error, work.by_line, work.depth)
