"""One run of `judge grade`, from what its folder holds to what it is to hold."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from judge import catalog
from judge.classroom.delivery import open_delivery
from judge.classroom.grades import mark_scale
from judge.classroom.grading import grade_class
from judge.classroom.hand_in import read_hand_in
from judge.classroom.marking import Terms, katas_attempted
from judge.classroom.overrides import Override, read_overrides, with_scales
from judge.classroom.overview import Overview, overview_of
from judge.classroom.records import Record, Stored
from judge.classroom.result import NOT_GRADED
from judge.classroom.results import OVERRIDES, Results, with_pages
from judge.classroom.roster import Submission
from judge.classroom.rubric import load_rubric
from judge.classroom.settings import Choices, refuse_to_drop, sheet_of, with_choices
from judge.classroom.student import Student
from judge.classroom.updating import (
    Identities,
    earlier_records,
    is_outdated,
    merged,
    misread,
    refuse_another_assignment,
    with_earlier_entry,
)
from judge.classroom.workers import Workers
from judge.model.errors import InputError
from judge.runners.budget import Budget

# Takes the share that is done, and a few words on it.
OnProgress = Callable[[float, str], None]


class MarkChange(NamedTuple):
    student: Student
    old: float | None
    new: float | None = None


@dataclass
class Changes:
    """What a run did to its folder."""

    graded: int = 0
    reused: int = 0  # judged before, and unchanged
    added: list[Student] = field(default_factory=list)
    newer: list[Record] = field(default_factory=list)  # than what was given, so they stand
    left_out: list[Student] = field(default_factory=list)  # they were removed before
    moved: list[MarkChange] = field(default_factory=list)
    removed: list[MarkChange] = field(default_factory=list)
    kept_files: dict[str, str] = field(default_factory=dict)
    is_export_old: bool = False
    had_nothing_to_update: bool = False


class ClassRun:
    """One run of `judge grade`. Nothing in the folder of results changes until `publish`."""

    def __init__(self, results: Results, choices: Choices) -> None:
        self._results = results
        self._choices = choices
        self._earlier = earlier = results.stored()
        if not earlier and (choices.student or choices.remove or not choices.folder_or_zip):
            raise InputError(f"{results.folder} holds no results to update.")
        self._stored = with_choices(earlier or Stored(load_rubric()), choices)
        self._sheet = sheet_of(self._stored)
        self._overrides()  # a slip in them shows now, and not after the long part
        self.changes = Changes(
            is_export_old=not choices.gradebook, had_nothing_to_update=choices.update and not earlier
        )
        for name in choices.remove:
            self._remove(name)

    def grade(self, path: Path, on_progress: OnProgress) -> None:
        choices, records = self._choices, self._stored.records
        not_handed = [each for each in (choices.out, choices.rubric, choices.gradebook, choices.groups) if each]
        with open_delivery(path, not_handed, [each.student for each in records]) as delivery:
            roster = Identities(self._stored, self._sheet).roster(delivery, choices.student, choices.sections)
            if not roster.submissions:
                raise InputError(f"{path} holds no submissions.")
            earlier = earlier_records(roster.submissions, self._stored)
            not_given = [each for each in records if each not in earlier.values()]
            phantoms = misread(roster, not_given)
            if self._earlier:
                refuse_another_assignment(roster.submissions, earlier, self._earlier, self._stored.kata)
            if self._earlier and not choices.update:
                refuse_to_drop(self._earlier, choices, [each for each in not_given if each not in phantoms])
            self._drop(phantoms)
            given = self._to_judge(roster.submissions, earlier)
            with closing(Workers(choices.jobs)) as workers:
                graded = self._judged(given, earlier, workers, on_progress)
        self._stored = replace(
            self._stored,
            records=merged(self._stored.records, given, graded, earlier),
            removed=tuple(each for each in self._stored.removed if each not in {one.student for one in given}),
            unused=roster.unused,
        )
        self.changes.graded = len(given)
        self.changes.added = [each.student for each in given if records and each.student not in earlier]

    def overview(self) -> Overview:
        records = with_pages(self._stored.records, self._earlier.records if self._earlier else ())
        overrides = self._overrides()
        by_the_rubric = tuple(each.key for each in overrides if each.score and not each.score.out_of)
        self._stored = replace(self._stored, records=records, by_the_rubric=by_the_rubric)
        return overview_of(self._stored, overrides, self._sheet)

    def publish(self, overview: Overview) -> None:
        """Puts the drafted files in place, and stores their marks for the next run to compare with."""
        stored = self._stored
        marks = {grade.record.page: grade.total for grade in overview.grades}
        for record in stored.records:
            if record.page in stored.marks and stored.marks[record.page] != marks[record.page]:
                self.changes.moved.append(MarkChange(record.student, stored.marks[record.page], marks[record.page]))
        cells = {row.id: cell for row, cell in overview.filling.cells.items()} if overview.filling else {}
        stored = replace(stored, marks=marks, cells=stored.cells | cells)
        self.changes.kept_files = self._results.publish(stored, self._earlier)

    def _overrides(self) -> list[Override]:
        overrides, settled = read_overrides(self._results.folder / OVERRIDES), self._stored.by_the_rubric
        if settled is None:
            return overrides
        scale = mark_scale(self._stored.rubric.most, self._sheet.points if self._sheet else None)
        return with_scales(overrides, scale.most_points, scale.out_of, settled)

    def _remove(self, name: str) -> None:
        student = Identities(self._stored, self._sheet).with_record(name)
        self._drop([each for each in self._stored.records if each.student == student])
        self._stored = replace(self._stored, removed=(*self._stored.removed, student))

    def _drop(self, gone: list[Record]) -> None:
        self.changes.removed += [MarkChange(each.student, self._stored.marks.get(each.page)) for each in gone]
        self._stored = replace(self._stored, records=tuple(each for each in self._stored.records if each not in gone))

    def _to_judge(self, submissions: list[Submission], earlier: dict[Student, Record]) -> list[Submission]:
        """Leaves out hand-ins older than their record, unless --student is given. --entry binds a lone hand-in."""
        entry = self._choices.entry
        if entry and len(submissions) > 1:
            self._stored, entry = replace(self._stored, entry=entry), None
        given = []
        for submission in submissions:
            record = earlier.get(submission.student)
            if submission.student in self._stored.removed and not self._choices.student:
                self.changes.left_out.append(submission.student)
            elif record and not self._choices.student and is_outdated(submission, record):
                self.changes.newer.append(record)
            else:
                given.append(replace(submission, entry=entry) if entry else with_earlier_entry(submission, record))
        return given

    def _judged(
        self, given: list[Submission], earlier: dict[Student, Record], workers: Workers, report: OnProgress
    ) -> list[Record]:
        stored, choices, journal = self._stored, self._choices, self._results.journal
        kept = [each for each in stored.records if each not in earlier.values()] + self.changes.newer
        problem = _class_kata(given, kept, stored, workers)
        secret_seed = journal.secret_seed if stored.secret_seed is None else stored.secret_seed
        kata = catalog.load_problem(problem).name if problem else None
        self._stored = replace(stored, kata=kata, secret_seed=secret_seed)

        budget = Budget(must_confine=not choices.trust)
        terms = Terms(problem, stored.seed, secret_seed, budget, spare_entry=stored.entry)
        reusable = [] if choices.rerun else [*stored.records, *journal.records()]
        graded = []
        for record, is_new in grade_class(given, terms, reusable, workers):
            _refuse_to_lose(earlier.get(record.student), record, choices.entry)
            if is_new:
                journal.add(record)
            self.changes.reused += not is_new
            graded.append(record)
            report(len(graded) / len(given), f"{len(graded):,} of {len(given):,}")
        return graded


def _class_kata(given: Sequence[Submission], kept: Sequence[Record], stored: Stored, workers: Workers) -> str | None:
    """The kata to judge the given students by, or None if each file is to tell its own."""

    def katas(submission: Submission) -> set[str]:
        return workers.call(partial(katas_attempted, read_hand_in(submission.files).texts)) or set()

    if stored.problem:
        return stored.problem
    attempts = [] if stored.kata else [each for each in workers.each(katas, given) if each]
    attempts += [{each.result.problem} for each in kept if each.result.problem and each.result.verdict != "not_started"]
    # A single stray file does not speak for a class.
    kata = stored.kata or _majority_kata(attempts, fewest=min(2, len(given) + len(kept)))
    if kata and kata not in catalog.problem_names():
        raise InputError(f"This class did {kata}, a kata of your own. Give its folder with --problem.")
    return kata


def _majority_kata(attempts: list[set[str]], fewest: int) -> str | None:
    if not attempts or len(attempts) < fewest:
        return None
    [(kata, count)] = Counter(sorted(name for each in attempts for name in each)).most_common(1)
    strays = [each for each in attempts if kata not in each]
    rival = max(Counter(name for each in strays for name in each).values(), default=0)
    return kata if count >= 2 * len(strays) and rival <= max(2, len(attempts) / 5) else None


def _refuse_to_lose(earlier: Record | None, record: Record, entry: str | None) -> None:
    """Neither a slip in --entry nor a missing compiler may take a mark away."""
    if not earlier or earlier.result.verdict == NOT_GRADED or record.result.verdict != NOT_GRADED:
        return
    if record.is_our_failure or (entry and record.entry == entry):
        raise InputError(f"{record.student.label} would lose their mark. {' '.join(record.notes)} Nothing was changed.")
