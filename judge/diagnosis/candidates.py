"""Looks through the single edits of one program, for those with which it passes and those that only help.

Each edit meets rounds of ever more cases, and nearly all fall at the first. What survives is only a candidate, until
it has been judged in earnest.
"""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from math import sqrt
from typing import NamedTuple

from judge.checks.differences import as_rows, wrong_cells
from judge.checks.pool import RunnerPool
from judge.checks.suite import spread
from judge.checks.work import Count
from judge.diagnosis.screening import Screen, Screened, small_rounds, values_in
from judge.languages.edits import UNEDITED, Clues, Edit
from judge.languages.register import language_named
from judge.model.outcome import Case, Coverage, Trial
from judge.model.report import Failure
from judge.runners.budget import Budget

_CHEAP_STEPS = 5_000
_CHUNK = 200  # edits between two looks at the budget
_WITNESSES = 3
_MOST_COMPARED = 150  # edits that help on a witness, and are then tried on more cases
_NEAR = 2  # lines
_LONG_FILE = 6000  # characters


class Help(NamedTuple):
    """What an edit does on the small cases, if it does not pass them all."""

    edit: Edit
    mended: int
    broken: int
    failing: int  # before the edit
    progress: float  # by how much the faults go down, for each case that failed
    ends_a_crash: bool  # on the line that it edits


class Hurdles(NamedTuple):
    """What every edit of one search must get past. Each candidate that fails in earnest adds to them."""

    rounds: list[list[Case]]
    wasteful: list[Count]  # in place of a large case that would take long to fail: an edit must need less work on these


def screen_for(pool: RunnerPool) -> Screen:
    """Where builds are slow, the one that gives the clues already holds the everyday edits. It starts no runner."""
    screen = Screen(pool, Budget.SCREENING_KILLS)
    if pool.capabilities.builds_slowly:
        is_short = len("".join(pool.source.lines)) < _LONG_FILE  # most of a long one may never run
        everyday = [each for each in _edits_of(pool, Clues(), []) if each.cost == 1] if is_short else []
        screen.build([UNEDITED, *everyday][: Budget.EDITS_IN_A_SLOW_BUILD])
    return screen


def _edits_of(pool: RunnerPool, clues: Clues, witness: list[Case]) -> list[Edit]:
    own = [] if pool.capabilities.builds_slowly else witness  # its values would ask for edits that are not built in
    values = values_in([*own, *small_rounds(pool.suite)[1][::4]])
    return language_named(pool.source.language).edits(pool.source, replace(clues, values=values))


class Candidates:
    def __init__(
        self, pool: RunnerPool, screen: Screen, hurdles: Hurdles, failure: Failure | None, pointed_at: Set[int]
    ) -> None:
        """`failure` is given if the program is the solution itself. Findings and errors have `pointed_at` lines."""
        self._pool = pool
        self._hurdles = hurdles
        self._rounds = rounds = hurdles.rounds
        self._largest_small = rounds[2][-1].size  # later rounds hold cases that a survivor has failed
        self._failure = failure
        self._pointed_at = set(pointed_at)
        self.screen = screen
        self.screen.fit_cap(rounds[0])
        self._trials = list(self.screen.one_by_one(UNEDITED, rounds[1], "coverage"))
        self._witness = self._witnesses()
        self._promising: list[Edit] = []

    def by_cost(self, costs: Sequence[int], most_spent: float, only_near: bool = False) -> Iterator[list[Edit]]:
        """The survivors of each cost in turn, the most natural first. Those on lines pointed at count as cheaper."""
        screen = self.screen
        small = [case for case in self._witness if case.size <= self._largest_small]
        before = screen.run([UNEDITED], small)[0] if small else None
        for trial in before.trials[:1] if before else ():
            self._pointed_at |= {trial.outcome.line} if trial.outcome.line and trial.ending == "raised" else set()
        edits = [each for each in self._edits(small) if each.cost in costs]
        if before and before.was_killed:  # so would nearly every edit be, and each kill takes long
            edits = [each for each in edits if before.trials[-1].outcome.line in each.lines]
        is_by_chance = before and before.passes and self._failure and not self._failure.trial.at_a_limit
        if is_by_chance and self._pool.capabilities.can_overrun:
            # The failure rests on what memory holds, so any edit may pass by chance.
            edits = [each for each in edits if each.trap]
        if only_near:
            edits = [
                each
                if self._pointed_at & set(each.lines) or not self._is_near(each)
                else each._replace(cost=each.cost + 2)
                for each in edits
                if self._is_near(each) or each.trap or (each.cost <= 2 and _adds_a_guard(each))
            ]

        suspicion = self._suspicion()
        edits.sort(key=lambda edit: (self._rank(edit), -suspicion[edit.lines[0]]))
        screen.expect(edits)
        for _, tier in groupby(edits, self._rank):
            candidates, survivors = list(tier), []
            for start in range(0, len(candidates), _CHUNK):
                if screen.spent < most_spent:
                    survivors += self._surviving(candidates[start : start + _CHUNK], before, most_spent)
            yield sorted(survivors, key=lambda edit: self._unnaturalness(edit, suspicion))

    def disables(self, edit: Edit) -> bool:
        """Whether an edit works by putting other code out of action, where a teacher would mend or delete that code.

        It then leaves a line that never runs, or gives a variable another type even where the program was right.
        """
        [after] = self.screen.run([edit], [trial.case for trial in self._trials], "coverage")
        right = [(old, new) for old, new in zip(self._trials, after.trials, strict=False) if old.right]
        was, now = (_covered(trials) for trials in ([old for old, _ in right], [new for _, new in right]))
        variables = {name for name, kind in was.types if kind != "function"}  # a decorator gives one another type
        retyped = {name for name, kind in now.types - was.types if kind != "NoneType"} & variables
        code = "\n".join(self._pool.source.lines)
        keeps_lines = edit.applied(code).count("\n") == code.count("\n")
        has_crashed = any(trial.ending == "raised" for trial in self._trials)  # a wrong type may well be the fault
        return (bool(retyped) and not has_crashed) or (keeps_lines and bool(was.lines - _covered(after.trials).lines))

    def helping(self) -> list[Help]:
        """The edits that do better than the program, the best first."""
        edits = sorted(self._promising, key=self._rank)[:_MOST_COMPARED]
        cases = [trial.case for trial in self._trials]
        if not edits or not (failing := sum(not trial.right for trial in self._trials)):
            return []
        found = []
        for edit, after in zip(edits, self.screen.run(edits, cases), strict=True):
            pairs = list(zip(self._trials, after.trials, strict=False))
            mended = sum(new.right and not old.right for old, new in pairs)
            broken = sum(old.right and not new.right for old, new in pairs)
            progress = sum(_fault(old, old) - _fault(new, old) for old, new in pairs) / failing
            if progress > 0 and not _is_degenerate(after):
                eased = {old.outcome.line for old, new in pairs if _fault(new, old) < _fault(old, old)}
                ends_a_crash = bool(eased & set(edit.lines))
                found.append(Help(edit, mended, broken, failing, progress, ends_a_crash))
        return sorted(found, key=self._promise, reverse=True)

    def _promise(self, found: Help) -> float:
        gain = found.progress + (found.mended - found.broken) / found.failing + found.ends_a_crash
        return gain / self._rank(found.edit)

    @cached_property
    def _wasteful(self) -> Trial | None:
        """The program's run on the small input of a finding of waste. A repair must make that shorter."""
        sketch = self._failure.findings[0].sketch if self._failure and self._failure.findings else None
        if not sketch or not sketch.visits or sketch.is_cut:
            return None
        [own] = self.screen.run([UNEDITED], [self._pool.suite.case("the waste", sketch.input)])
        return own.trials[0] if own.passes else None

    def _witnesses(self) -> list[Case]:
        """The cases that an edit meets first: a few that the program fails."""
        failure, suite = self._failure, self._pool.suite
        if failure and failure.broken:
            return []
        if failure and failure.history:
            return [*(suite.case("earlier", each) for each in failure.history), failure.trial.case]
        failing = [trial.case for trial in self._trials if not trial.right and not trial.outcome.was_stopped]
        if failure and not failure.trial.at_a_limit and failure.trial.case.size <= self._largest_small:
            return [failure.trial.case, *spread(failing[::-1], _WITNESSES - 1)[::-1]]
        if failing:
            return spread(failing, _WITNESSES)
        for cases in self._rounds:
            [screened] = self.screen.run([UNEDITED], cases)
            if not screened.passes:
                return [screened.first_wrong or cases[0]]
        return [failure.trial.case] if failure and not self._hurdles.wasteful else []

    def _edits(self, witness: list[Case]) -> list[Edit]:
        clues = self.screen.clues([*witness, *self._rounds[1][:: len(witness) + 1]])
        if witness:  # an edit can mend the witness only where that ran
            clues = replace(clues, lines=self.screen.clues(witness).lines, answer=repr(witness[0].expected))
        return _edits_of(self._pool, clues, witness)

    def _is_near(self, edit: Edit) -> bool:
        return any(abs(line - other) <= _NEAR for line in edit.lines for other in self._pointed_at)

    def _rank(self, edit: Edit) -> float:
        if edit.trap:  # if it passes, it is what a teacher would say
            return edit.cost - 0.75
        return edit.cost - 0.5 * bool(self._pointed_at & set(edit.lines) and 1 < edit.cost <= 4)

    def _suspicion(self) -> Counter[int]:
        """For each line, how much its running goes with failing: Ochiai's coefficient, in hundredths."""
        covered = [(each.right, each.outcome.coverage.lines) for each in self._trials if each.outcome.coverage]
        runs = Counter(line for _, lines in covered for line in lines)
        failures = Counter(line for is_right, lines in covered if not is_right for line in lines)
        failing = sum(not is_right for is_right, _ in covered)
        return Counter({line: round(100 * count / sqrt(failing * runs[line])) for line, count in failures.items()})

    def _surviving(self, edits: list[Edit], before: Screened | None, most_spent: float) -> list[Edit]:
        screen, rounds, witness, failure = self.screen, self._rounds, self._witness, self._failure
        if self._wasteful:
            edits = screen.quicker(edits, self._wasteful.case, "lines", self._wasteful.outcome.lines_run)
        if before and sum(trial.outcome.lines_run for trial in before.trials) < _CHEAP_STEPS * len(witness):
            tried = list(zip(edits, screen.run(edits, witness), strict=True))
            faults = [(old, _fault(old, old)) for old in before.trials]
            self._promising += [edit for edit, after in tried if _does_better(after, faults)]
            edits = [edit for edit, after in tried if after.passes]
        elif before:
            rounds = [rounds[0], witness, *rounds[1:]]
        else:
            rounds = [*rounds, witness]
        if failure and failure.broken:  # an edit that changes no answer cannot mend what the answers have in common
            edits = screen.changing(edits, rounds[1])
        for cases in rounds:
            edits = screen.passing(edits, cases, most_spent=most_spent)
        for count in self._hurdles.wasteful:
            edits = screen.less_wasteful(edits, count)
        for each in self._pool.suite.problem.properties:
            if failure and each.name == failure.trial.case.name:
                edits = screen.with_property(edits, each, most_spent)
        return edits

    def _unnaturalness(self, edit: Edit, suspicion: Counter[int]) -> tuple[int, ...]:
        """Ranks edits of equal cost. A use is more often wrong than its definition, which stands above it."""
        moves_lines = any("\n" in change.text for change in edit.changes)
        is_pointed_at = bool(self._pointed_at & set(edit.lines))
        return (
            len(edit.lines),
            moves_lines,
            not is_pointed_at,
            -(suspicion[edit.lines[0]] // 20),
            -edit.lines[0],
        )


def _adds_a_guard(edit: Edit) -> bool:
    """A search that never ends may lack a way out that stands far from it."""
    return any(change.start == change.end and change.text.startswith("if ") for change in edit.changes)


def _covered(trials: list[Trial]) -> Coverage:
    each = [trial.outcome.coverage for trial in trials if trial.outcome.coverage]
    return Coverage(frozenset().union(*(one.lines for one in each)), frozenset().union(*(one.types for one in each)))


def _does_better(after: Screened, faults: list[tuple[Trial, float]]) -> bool:
    """`faults` has the program's own trials, each with how far from right it is."""
    return any(_fault(new, old) < fault for new, (old, fault) in zip(after.trials, faults, strict=False))


def _is_degenerate(after: Screened) -> bool:
    """Whether an edit gives one answer for all, and so is right only by chance."""
    answered = [trial for trial in after.trials if trial.ending == "returned"]
    return len({repr(each.actual) for each in answered}) == 1 < len({repr(each.expected) for each in answered})


def _fault(trial: Trial, earlier: Trial) -> float:
    """How far from right a trial is. An earlier error is mended by getting past it, and not by stopping short."""
    outcome, error = trial.outcome, earlier.outcome.error
    if trial.right:
        return 0
    if earlier.ending == "raised" and error and outcome.lines_run < earlier.outcome.lines_run - 2 * error.depth:
        return 2
    if trial.ending != "returned":
        is_past = outcome.lines_run > earlier.outcome.lines_run and str(outcome.error) != str(error)
        return 1.5 if trial.ending == earlier.ending == "raised" and is_past else 2
    if type(trial.actual) is not type(trial.expected):
        return 1.3
    cells = wrong_cells(as_rows(trial.expected), as_rows(trial.actual))
    return 0.7 + 0.3 * len(cells) / max(trial.case.size, len(cells)) if cells else 1
