"""Text, a kata and options go in, and a report comes out. Every way into the judge comes through here."""

from contextlib import closing
from dataclasses import replace
from functools import partial

from judge.catalog import address
from judge.checks.all_checks import Checked, Checks
from judge.checks.differences import drawing
from judge.checks.extra_cases import (
    check_secret_cases,
)
from judge.checks.forecast import Unforeseen
from judge.checks.large_inputs import Scale
from judge.checks.options import Options
from judge.checks.oracle import TOO_SLOW
from judge.checks.pool import RunnerPool
from judge.checks.reference import slowness_of_machine
from judge.checks.suite import Suite
from judge.diagnosis.mistakes import runaway_check
from judge.languages.language import Build, Language
from judge.languages.register import foreign_language, in_child_processes, language_of, load_source
from judge.languages.source import NothingToRun, Source
from judge.model.errors import InputError, MissingEntry, UnclearEntry
from judge.model.problem import Problem
from judge.model.report import Growth, Leads, Note, Report


def judge_text(
    text: str, file: str, suite: Suite, options: Options, build: Build = in_child_processes, may_mend: bool = True
) -> Report:
    problem, language, budget = suite.problem, language_of(text, file), options.budget
    if not budget.fixed:
        budget = replace(budget, slowness=slowness_of_machine(suite, build))
    report = Report(
        problem.name, problem.unit, language.name, suite.seed, file, address=address(problem), reading=problem.reading
    )
    try:
        source = _read(text, file, problem, options)
        report = replace(report, entry=source.entry.name, lines=source.lines, notes=source.notes)
        if options.entry and not language.defines(text, method := problem.signature.method):
            report = replace(report, notes=(Note("judged_as", (method, problem.name)), *report.notes))
        pool = RunnerPool(source, suite, budget, build, options.profile.side_by_side)
        pool.runner()  # it compiles the file
    except (NothingToRun, MissingEntry) as reason:
        if title := foreign_language(file):
            return replace(report, verdict="compile_error", foreign_language=title)
        if isinstance(reason, MissingEntry):
            raise
        if reason.verdict == "compile_error" and reason.line and options.profile.gives_credit and may_mend:
            report = replace(report, leads=Leads(fewest_edits=_edits_to_pass(reason, language, suite, options, build)))
        return replace(report, verdict=reason.verdict, cause=reason.message, line=reason.line, lines=reason.lines)

    with closing(pool):
        checks = Checks(pool, options, runaway_check(pool))
        try:
            return _reported(report, checks.run(), text, pool, options)
        except Unforeseen:
            return _reported(report, checks.go_on(), text, pool, options)


def _reported(report: Report, checked: Checked, text: str, pool: RunnerPool, options: Options) -> Report:
    correctness = checked.correctness
    is_secret = False  # one secret failure has no say in the credit, which is the same under any secret seed
    if options.secret_seed is not None and not correctness.failure:
        correctness = correctness.then(check_secret_cases(pool, options.secret_seed))
        is_secret = bool(correctness.failure)
    notes = [Note("secret_case")] if is_secret else []
    notes += [note for note in (*report.notes, *pool.notes) if correctness.failure or not note.only_if_rejected]
    notes += _dropped_notes(pool.suite) if not options.own_cases else []
    report = replace(report, correctness=correctness, notes=tuple(notes))
    if correctness.failure:
        from judge.diagnosis.explaining import Explainer  # a right solution never needs it

        read = partial(_read, file=report.file, problem=pool.suite.problem, options=options)
        report = Explainer(report, text, read, pool, options, checked.earnest).explained(correctness.failure, is_secret)
    else:
        report = _accepted(report, checked.scale, pool.suite.problem)
        if options.profile.locates and _is_slow(report.growth):
            report = _with_waste(report, pool)
    return replace(report, protections=pool.protections)


def _read(text: str, file: str, problem: Problem, options: Options) -> Source:
    try:
        return load_source(text, file, problem.signature, options.entry, options.beside)
    except UnclearEntry as unclear:
        if not options.profile.unattended or not unclear.guess:
            raise
        source = load_source(text, file, problem.signature, unclear.guess, options.beside)
        note = Note("guessed_entry", (unclear.guess,))
        return replace(source, notes=(note, *source.notes))


def _dropped_notes(suite: Suite) -> list[Note]:
    slow = [case for case in suite.dropped if case.unanswered == TOO_SLOW]
    failed = [case for case in suite.dropped if case.unanswered != TOO_SLOW]
    who = suite.problem.oracle_name
    return [Note("dropped", (f"{len(cases):,}", who, cases[0].unanswered)) for cases in (failed, slow) if cases]


def _edits_to_pass(error: NothingToRun, language: Language, suite: Suite, options: Options, build: Build) -> int:
    from judge.diagnosis.mending import edits_to_pass  # a file that compiles never needs it

    file = f"mended{language.suffixes[0]}"

    def read(code: str) -> Source | None:
        try:
            return _read(code, file, suite.problem, options)
        except (NothingToRun, InputError):
            return None

    pool_for = partial(RunnerPool, suite=suite, budget=options.budget, build=build, side_by_side=False)
    judge = partial(judge_text, file=file, suite=suite, options=options, build=build, may_mend=False)
    return edits_to_pass(error, language, read, pool_for, judge)


def _accepted(report: Report, scale: Scale, problem: Problem) -> Report:
    drawings = [drawing(each, problem) for each in report.correctness.earlier_own_cases]
    own_case = report.correctness.own_case
    return replace(
        report,
        verdict="accepted",
        notes=(*report.notes, *scale.notes),
        drawing=drawing(own_case, problem) if own_case else None,
        earlier_drawings=tuple(drawings),
        stack=scale.stack,
        growth=scale.growth,
    )


def _is_slow(growth: Growth) -> bool:
    return growth.verdict == "exceeds" or bool(growth.doubt and growth.doubt.too_slow)


def _with_waste(report: Report, pool: RunnerPool) -> Report:
    from judge.diagnosis.findings import findings_of_waste  # a fast solution never needs it

    return replace(report, growth=replace(report.growth, findings=findings_of_waste(pool)[:3]))
