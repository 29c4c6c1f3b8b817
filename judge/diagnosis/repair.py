"""Looks for the fewest edits with which a solution passes. If one is too few, it goes on from those that help most."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple

from judge.checks.forecast import forecast_of
from judge.checks.pool import RunnerPool
from judge.checks.work import Count
from judge.diagnosis.candidates import Candidates, Help, Hurdles, screen_for
from judge.diagnosis.screening import Screen, small_rounds
from judge.languages.edits import MOST_COST, UNNATURAL, Edit
from judge.languages.source import NothingToRun, Source
from judge.model.outcome import Case
from judge.model.report import Failure
from judge.runners.budget import Budget

_COST_TO_JUDGE = 1_200_000
_LONGEST_HISTORY = 20
_MOST_RIVALS = 2
_MOST_COMPARED = 20
_NATURAL = range(1, MOST_COST + 1)
# For each further edit: from how many drafts the search goes on, and the dearest edit that it then tries.
_FURTHER = ((3, 3), (2, 2))


class Draft(NamedTuple):
    """The solution's code after some edits."""

    code: str
    edits: tuple[Edit, ...] = ()
    lines: tuple[int, ...] = ()  # of the solution, at which they were made


class Verdict(NamedTuple):
    failed: Case | None
    misleads: bool  # a statement now fails and is passed over, or the waste is only less
    wasteful: Count | None = None  # if it failed by being slow, a small input that already shows it


@dataclass
class Repairs:
    passing: list[Draft]  # the most natural first, and then any as natural on other lines
    fewest_edits: int  # also of those that would mislead, and are not among them; 0 if nothing passes
    help: Help | None  # the first edit that helps most


class RepairSearch:
    def __init__(
        self,
        failure: Failure,
        pool: RunnerPool,
        read: Callable[[str], Source | None],
        judge: Callable[[Source], Verdict],
    ) -> None:
        """`read` makes a source of edited code, and `judge` judges that as any other."""
        self._failure, self._pool, self._read, self._judge = failure, pool, read, judge
        self._original = Draft("\n".join(pool.source.lines))
        self._hurdles = Hurdles(small_rounds(pool.suite), [])
        self._spent = 0
        self._found = Repairs([], 0, None)

    def run(self, screen: Screen, for_a_mark: bool) -> Repairs:
        """A mark also counts edits that are not shown, and so takes a wider search."""
        failure, found = self._failure, self._found
        if len(failure.history) > _LONGEST_HISTORY:
            return found
        is_long = failure.trial.at_a_limit and failure.trial.case.size > self._hurdles.rounds[-1][-1].size
        if is_long and (wasteful := forecast_of(self._pool, self._pool.runner()).wasteful):
            self._hurdles.wasteful.append(wasteful)
        pointed_at = {line for each in failure.findings for line in each.lines}
        candidates = Candidates(self._pool, screen, self._hurdles, failure, pointed_at)
        is_only_slow = bool(pointed_at) and failure.trial.at_a_limit  # each edit takes long to try
        found.passing = self._near_the_waste(candidates) if is_only_slow else self._anywhere(candidates)
        if for_a_mark and found.fewest_edits != 1:
            self._spent = candidates.screen.spent = 0
            if is_only_slow:
                self._anywhere(candidates)
            self._passing(self._original, candidates, candidates.by_cost([UNNATURAL], Budget.REPAIR_STEPS))
        return found

    def _near_the_waste(self, candidates: Candidates) -> list[Draft]:
        most_spent = Budget.FURTHER_EDIT_STEPS + (
            Budget.SLOW_BUILD_STEPS if self._pool.capabilities.builds_slowly else 0
        )
        tiers = candidates.by_cost(_NATURAL, most_spent, only_near=True)
        return self._passing(self._original, candidates, tiers)

    def _anywhere(self, candidates: Candidates) -> list[Draft]:
        if passing := self._passing(self._original, candidates, candidates.by_cost(_NATURAL, Budget.SINGLE_EDIT_STEPS)):
            return passing
        helping = candidates.helping()
        self._found.help = next(iter(helping), None)
        return self._further([(self._original, each) for each in helping])

    def _further(self, helping: list[tuple[Draft, Help]]) -> list[Draft]:
        for width, most_cost in _FURTHER:
            drafts, helping = list(self._best(helping, width)), []
            for draft in drafts:
                if self._spent > Budget.REPAIR_STEPS or not (source := self._read(draft.code)):
                    continue
                with closing(self._pool.for_source(source)) as pool:
                    candidates = Candidates(pool, screen_for(pool), self._hurdles, None, set())
                    tiers = candidates.by_cost(_NATURAL[:most_cost], Budget.FURTHER_EDIT_STEPS)
                    if passing := self._passing(draft, candidates, tiers):
                        return passing[:1]
                    helping += [(draft, each) for each in candidates.helping()]
            helping.sort(key=lambda each: each[1].failing - each[1].mended + each[1].broken)
        return []

    def _best(self, helping: list[tuple[Draft, Help]], count: int) -> Iterator[Draft]:
        """The first few drafts that differ in where they are edited, or in how much that helps."""
        kinds: dict[object, tuple[Draft, Edit]] = {}
        for draft, each in helping:
            kinds.setdefault((draft.lines, each.edit.lines, each.mended > 0), (draft, each.edit))
        return (self._edited(draft, edit) for draft, edit in list(kinds.values())[:count])

    def _passing(self, draft: Draft, candidates: Candidates, tiers: Iterator[list[Edit]]) -> list[Draft]:
        """The drafts that pass with one more edit. One that disables other code is the last resort."""
        held_back: list[Edit] = []
        for survivors in tiers:
            disabling = [each for each in survivors[:_MOST_COMPARED] if candidates.disables(each)]
            if found := self._confirmed(draft, [each for each in survivors if each not in disabling], candidates):
                break
            held_back += disabling
        else:
            found = self._confirmed(draft, held_back, candidates)
        self._spent += candidates.screen.spent
        return found

    def _confirmed(self, draft: Draft, survivors: list[Edit], candidates: Candidates) -> list[Draft]:
        found: list[Draft] = []
        while survivors and len(found) <= _MOST_RIVALS and self._spent < Budget.REPAIR_STEPS + _COST_TO_JUDGE:
            edit, *survivors = survivors
            edited = self._edited(draft, edit)
            if not (source := self._read(edited.code)):
                continue
            self._spent += _COST_TO_JUDGE * (3 if self._pool.capabilities.builds_slowly else 1)
            try:
                failed, misleads, wasteful = self._judge(source)
            except NothingToRun:  # built in among the others, it was held to less
                continue
            if wasteful:
                self._hurdles.wasteful.append(wasteful)
                survivors = candidates.screen.less_wasteful(survivors, wasteful)
                continue
            if failed:
                self._hurdles.rounds.append([failed])
                survivors = candidates.screen.passing(survivors, [failed])
                continue
            self._found.fewest_edits = min(self._found.fewest_edits or len(edited.edits), len(edited.edits))
            if not misleads:
                found.append(edited)
                survivors = [each for each in survivors if not set(each.lines) & set(edit.lines) and not draft.edits]
        return found

    def _edited(self, draft: Draft, edit: Edit) -> Draft:
        lines = {_line_before(line, self._original.code, draft.code) for line in edit.lines}
        return Draft(edit.applied(draft.code), (*draft.edits, edit), tuple(sorted({*draft.lines, *lines})))


def _line_before(line: int, before: str, after: str) -> int:
    """The number that a line of the edited code had before, or that of the line in whose place it stands."""
    old, new = ([each.strip() for each in code.split("\n")] for code in (before, after))
    for _, start, end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if new_start < line <= new_end:
            return max(1, min(start + line - new_start, end))
    return line
