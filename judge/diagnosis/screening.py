"""Screens many edits of a solution on a few cases, to find those that are worth judging in earnest."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice
from math import inf
from random import Random
from typing import Any, NamedTuple

from judge.checks.pool import RunnerPool
from judge.checks.suite import Suite, spread
from judge.checks.work import Count
from judge.languages.edits import UNEDITED, Clues, Edit
from judge.languages.language import Program
from judge.model.outcome import Case, Outcome, Trial
from judge.model.problem import Property
from judge.runners.budget import Budget, Cap
from judge.runners.runner import Batch, Measure, Mode, Runner

_MOST_SLACK = 8  # over the usual cap, for a solution that is right but wordy
_SLACK_IN_ANY_PROBLEM = 200  # where a right solution need not be linear
_SECONDS_PER_UNIT = 1e-4
# What trying an edit costs besides the lines that it runs, in the time of a line.
_COST_TO_LOAD = 1200
_COST_TO_CALL = 40
_COST_TO_KILL = 600_000
_STEPS_AT_ONCE = 30_000_000  # at most, between two looks at what has been spent
_MOST_VALUES = 12


class Screened(NamedTuple):
    """How one edit did."""

    trials: list[Trial]  # none, if it was dropped untried

    @property
    def passes(self) -> bool:
        return bool(self.trials) and all(trial.right for trial in self.trials)

    @property
    def first_wrong(self) -> Case | None:
        return next((trial.case for trial in self.trials if not trial.right), None)

    @property
    def was_killed(self) -> bool:
        return bool(self.trials) and _is_kill(self.trials[-1].outcome)

    @property
    def cost(self) -> int:
        """Counted, so that it is the same on every run."""
        cost = _COST_TO_LOAD + _COST_TO_KILL * self.was_killed if self.trials else 0
        for trial in self.trials:
            cost += _COST_TO_CALL + trial.outcome.lines_run
            if trial.outcome.was_stopped:
                break
        return cost


class Screen:
    def __init__(self, pool: RunnerPool, most_kills: float = inf) -> None:
        """Once `most_kills` of the edits that are tried together have had to be killed, the rest are dropped."""
        self._pool = pool
        self._most_kills = most_kills
        self._cap = Budget.SCREENING_STEPS
        self.spent = 0
        self._expected: list[Edit] = []
        self._programs: list[Program] = []
        self._places: dict[Edit, tuple[int, int]] = {}  # which program has an edit built in, and its id there

    def expect(self, edits: Sequence[Edit]) -> None:
        """Tells which edits may be run, in order, so that a build for some of them can take in the next ones too."""
        self._expected = list(edits)

    def run(
        self, edits: list[Edit], cases: Sequence[Case], measure: Measure = "lines", steady: bool = True
    ) -> list[Screened]:
        """Each edit is loaded once, and meets the cases in order. With the measure "nothing", it has no cap."""
        self.build(edits)
        by_program = defaultdict(list)
        for edit in dict.fromkeys(edits):
            by_program[self._places[edit][0]].append(edit)
        found: dict[Edit, Screened] = {}
        for program, own in by_program.items():
            found.update(zip(own, self._run_in(self._programs[program], own, cases, measure, steady), strict=True))
        return [found[each] for each in edits]

    def build(self, edits: Sequence[Edit]) -> None:
        """Builds in those of these edits that are not yet in any program."""
        edits = [each for each in dict.fromkeys(edits) if each not in self._places]
        is_slow = self._pool.capabilities.builds_slowly
        while edits:
            waiting = dict.fromkeys(each for each in (*edits, *self._expected) if each not in self._places)
            built = list(islice(waiting, Budget.EDITS_IN_A_SLOW_BUILD if is_slow else None))
            self._places |= {edit: (len(self._programs), number) for number, edit in enumerate(built)}
            self._programs.append(self._pool.program.with_edits(built))
            self.spent += is_slow * Budget.SLOW_BUILD_STEPS * len(built) // Budget.EDITS_IN_A_SLOW_BUILD
            edits = edits[len(built) :]

    def _run_in(
        self, program: Program, edits: list[Edit], cases: Sequence[Case], measure: Measure, steady: bool
    ) -> list[Screened]:
        inputs = Batch([case.input for case in cases], [case.size for case in cases])
        seconds = Budget.SCREENING_SECONDS + _SECONDS_PER_UNIT * max(inputs.sizes)

        megabytes = self._pool.small_run_megabytes if max(inputs.sizes) <= Budget.LARGEST_RECORDED else None
        mode = Mode(measure=measure, work_cap=self._cap, seconds=seconds, megabytes=megabytes, steady_random=steady)

        def job(runner: Runner, some: list[Edit]) -> list[list[Outcome]]:
            ids = tuple(self._places[edit][1] for edit in some)
            with closing(runner.run(inputs, replace(mode, edits=ids))) as outcomes:
                return self._up_to_the_last_kill((list(islice(outcomes, len(cases))) for _ in some), len(some))

        # Cut again, so that it does not matter how the edits were shared out.
        tried = self._up_to_the_last_kill(self._pool.shared_out(job, edits, program), len(edits))
        screened = [Screened([*map(self._pool.suite.trial, cases, outcomes)]) for outcomes in tried]
        self.spent += sum(each.cost for each in screened)
        return screened

    def fit_cap(self, cases: Sequence[Case]) -> None:
        """Leaves room for twice the lines that the solution runs where it is right."""
        usual = Budget.SCREENING_STEPS
        self._cap = usual.times(_SLACK_IN_ANY_PROBLEM if self._pool.suite.problem.reading else _MOST_SLACK)
        right = [trial for trial in self.one_by_one(UNEDITED, cases, "lines") if trial.right]
        share = max((trial.outcome.lines_run / usual.at(trial.case.size) for trial in right), default=0)
        self._cap = usual.times(max(1, 2 * share))

    def passing(
        self, edits: list[Edit], cases: Sequence[Case], measure: Measure = "lines", most_spent: float = inf
    ) -> list[Edit]:
        """The edits that answer all the cases. Once `most_spent` has been, the rest are dropped."""
        if not cases or not edits:
            return edits
        steps_of_one = sum(self._cap.at(case.size) for case in cases)
        at_once = max(2, _STEPS_AT_ONCE // steps_of_one) if most_spent < inf else len(edits)
        kept = []
        for start in range(0, len(edits), at_once):
            if self.spent < most_spent:
                some = edits[start : start + at_once]
                kept += [edit for edit, each in zip(some, self.run(some, cases, measure), strict=True) if each.passes]
        return kept

    def changing(self, edits: list[Edit], cases: Sequence[Case]) -> list[Edit]:
        """The edits that give other answers than the solution's own."""
        own, *others = ([trial.actual for trial in each.trials] for each in self.run([UNEDITED, *edits], cases))
        return [edit for edit, answers in zip(edits, others, strict=True) if answers != own]

    def with_property(self, edits: list[Edit], wanted: Property, most_spent: float = inf) -> list[Edit]:
        if not edits:
            return []
        suite, checked = self._pool.suite, not self._pool.suite.problem.check
        cases = [suite.case(wanted.name, each, checked) for each in wanted.inputs(Random(suite.seed))]
        inputs, kept = [case.input for case in cases], []
        for edit in edits:  # one at a time, since so many answers take room
            if self.spent > most_spent:
                break
            [screened] = self.run([edit], [case._replace(checked=True) for case in cases], "nothing", steady=False)
            if screened.passes and not wanted.complaint(inputs, [trial.actual for trial in screened.trials]):
                kept.append(edit)
        return kept

    def quicker(self, edits: list[Edit], case: Case, measure: Measure, steps: float) -> list[Edit]:
        """The edits that answer a case in clearly fewer steps than these."""
        usual, self._cap = self._cap, Cap(0.9 * steps)
        kept = self.passing(edits, [case], measure)
        self._cap = usual
        return kept

    def less_wasteful(self, edits: list[Edit], count: Count) -> list[Edit]:
        return self.quicker(edits, count.case, "work", count.work.total)

    def clues(self, cases: Sequence[Case]) -> Clues:
        lines: set[int] = set()
        types: defaultdict[str, set[str]] = defaultdict(set)
        for trial in self.one_by_one(UNEDITED, cases, "coverage"):
            if not (coverage := trial.outcome.coverage):  # it was killed
                return Clues()
            lines |= coverage.lines
            for name, kind in coverage.types:
                types[name].add(kind)
        return Clues(lines, dict(types))

    def one_by_one(self, edit: Edit, cases: Sequence[Case], measure: Measure) -> Iterator[Trial]:
        """So that a case at which the edit is stopped does not keep it from the next. A kill does, being slow."""
        for case in cases:
            [screened] = self.run([edit], [case], measure)
            yield from screened.trials
            if screened.was_killed:
                return

    def _up_to_the_last_kill(self, by_edit: Iterable[list[Outcome]], count: int) -> list[list[Outcome]]:
        taken, kills = [], 0
        for outcomes in by_edit:
            taken.append(outcomes)
            kills += bool(outcomes) and _is_kill(outcomes[-1])
            if kills == self._most_kills:
                break
        return taken + [[]] * (count - len(taken))


def small_rounds(suite: Suite) -> list[list[Case]]:
    """Ever more and larger cases, though all small. Nearly all wrong edits fail one of them."""
    by_name: defaultdict[str, list[Case]] = defaultdict(list)
    for case in suite.cases:
        if case.size <= max(150, suite.cases[0].size):
            by_name[case.name].append(case)
    mixed = sorted((case for cases in by_name.values() for case in spread(cases, 30)), key=lambda case: case.size)
    tiny = [case for case in mixed if case.size <= 30] or mixed[:1]
    return [spread(tiny[len(tiny) // 5 :], 4), spread(tiny, 24), spread(mixed, 90)]


def values_in(cases: Sequence[Case]) -> tuple[Any, ...]:
    """The first few scalars of these inputs and their answers."""
    scalars = _scalars([[*case.input.values(), case.expected] for case in cases])
    return tuple(islice(dict.fromkeys(scalars), _MOST_VALUES))


def _is_kill(outcome: Outcome) -> bool:
    """Whether its process was lost: it crashed, was stuck or filled the memory, where no line is counted."""
    is_exception = bool(outcome.error and outcome.error.kind)
    return outcome.was_stopped and outcome.ending != "out_of_work" and not is_exception


def _scalars(value: Any) -> Iterator[Any]:
    if isinstance(value, list):
        for each in value:
            yield from _scalars(each)
    else:
        yield value
