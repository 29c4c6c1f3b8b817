"""Turns a failure into a rejection that teaches. The verdict is told first, and the search for its line follows."""

from dataclasses import dataclass, field, replace
from functools import partial

from judge.checks.credit import check_groups, group_of_secret_cases
from judge.checks.differences import drawing
from judge.checks.doubts import failed_example, is_in_doubt
from judge.checks.extra_cases import secret_cases
from judge.checks.forecast import RunInEarnest
from judge.checks.options import Options
from judge.checks.pool import RunnerPool
from judge.diagnosis.candidates import screen_for
from judge.diagnosis.locate import Read, locate, with_findings
from judge.diagnosis.study import study
from judge.model.report import VERDICTS, Failure, Note, Report
from judge.runners.capacity import affordable, total_megabytes


@dataclass
class Explainer:
    report: Report  # as the checks have left it
    text: str
    read: Read
    pool: RunnerPool
    options: Options
    # A failure that is only foreseen is explained all the same, but nothing is told until this run has confirmed it.
    earnest: RunInEarnest | None
    _notes: list[Note] = field(default_factory=list)

    def explained(self, failure: Failure, is_secret: bool) -> Report:
        """May raise Unforeseen."""
        pool, options, problem = self.pool, self.options, self.pool.suite.problem
        pool.call_off()
        if is_in_doubt(failure, problem):
            if options.own_cases or not (certain := failed_example(pool)):
                return replace(self._rejection(self._studied(failure, keep_input=False)), verdict="undecided")
            failure, self.earnest = certain, None
        keep_input = bool(problem.reading and problem.reading.not_understood)  # a smaller input may be illegal
        if options.profile.locates and not is_secret:
            report = self._located(failure, keep_input)
        else:
            report = self._rejection(self._studied(failure, keep_input))
            if not is_secret:
                options.on_rejection(report)
        if not options.profile.gives_credit:
            return report
        seed = options.secret_seed if is_secret else None
        only = None if seed is None else group_of_secret_cases(secret_cases(pool.suite, seed), pool)
        groups = (only,) if only else check_groups(None if is_secret else failure, pool)
        return replace(report, correctness=replace(report.correctness, groups=groups))

    def _studied(self, failure: Failure, keep_input: bool) -> Failure:
        failure, self._notes = study(failure, self.pool, keep_input or bool(self.options.own_cases))
        return failure

    def _located(self, failure: Failure, keep_input: bool) -> Report:
        screen = self.pool.soon(partial(screen_for, self.pool))  # the edits are compiled meanwhile
        found = with_findings(self._studied(failure, keep_input), self.pool)
        told = self.pool.soon(lambda: self.options.on_rejection(self._rejection(found)))
        if not self.earnest or self.earnest.has_ended:
            told()
        located, leads = locate(found, self.pool, screen(), self.text, self.read, self.options)
        told()
        return replace(self._rejection(located), leads=leads)

    def _rejection(self, failure: Failure) -> Report:
        failure = self.earnest.confirmed(failure) if self.earnest else failure
        report, verdict, megabytes = self.report, VERDICTS[failure.trial.ending], self.pool.budget.megabytes
        notes = [*report.notes, *self._notes]
        if verdict == "memory_limit" and (applied := affordable(megabytes)) != megabytes:
            notes.append(Note("less_memory", (str(applied), str(megabytes), str(total_megabytes()))))
        return replace(
            report,
            verdict=verdict,
            line=failure.trial.outcome.line,
            notes=tuple(notes),
            correctness=replace(report.correctness, failure=failure),
            drawing=drawing(failure.trial, self.pool.suite.problem),
        )
