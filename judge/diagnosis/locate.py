"""Says where a rejected solution is wrong.

The best leads are a broken law of searching, and a repair. A wrong answer's cells are also followed back to the code:
to the line that wrote one, or the cell from which the fill should have reached one.
"""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

from judge.checks.cases import CaseRun, check_own_cases
from judge.checks.differences import as_rows, wrong_cells
from judge.checks.extra_cases import check_hard_cases_soon, check_properties
from judge.checks.forecast import RunInEarnest, forecast_of
from judge.checks.options import Options
from judge.checks.pool import RunnerPool
from judge.checks.suite import Suite
from judge.diagnosis.candidates import Help
from judge.diagnosis.findings import findings_of_failure, first_waste, still_found
from judge.diagnosis.mistakes import runaway_check
from judge.diagnosis.repair import Draft, Repairs, RepairSearch, Verdict
from judge.diagnosis.screening import Screen
from judge.languages.edits import Edit
from judge.languages.source import NothingToRun, Source
from judge.model.errors import InputError
from judge.model.outcome import Case, Trial
from judge.model.problem import Problem
from judge.model.report import Failure, Finding, Leads, Missed, Repair, Wrote
from judge.model.value_types import Cell
from judge.runners.budget import Budget
from judge.runners.runner import Mode, Runner
from judge.searches.cells import Run
from judge.searches.steps import Step, first_wrong_step, steps_of_answer
from judge.searches.visits import searches_in
from judge.sources import patches

Read = Callable[[str], Source]
SourceOf = Callable[[str], Source | None]
_MOST_FINDINGS = 3
_MOST_LINES = 6
# A solution with no search has no mistake in one. What memory happens to hold can look like any mistake.
_RULE_OUT_A_MISTAKE = ("no-search", "no-value", "read-before-set")


def with_findings(failure: Failure, pool: RunnerPool) -> Failure:
    """The failure with the laws that it breaks."""
    return _with(failure, findings_of_failure(failure, pool))


def _with(failure: Failure, findings: tuple[Finding, ...]) -> Failure:
    is_ruled_out = any(each.kind in _RULE_OUT_A_MISTAKE for each in findings)
    return replace(failure, findings=findings, diagnosis=None if is_ruled_out else failure.diagnosis)


def locate(
    failure: Failure, pool: RunnerPool, screen: Screen, text: str, read: Read, options: Options
) -> tuple[Failure, Leads]:
    """Finds the leads for a failure, and keeps those of its findings that bear on it.

    `read` makes a source of an edited text, as the solution's own was made.
    """
    code = "\n".join(pool.source.lines)

    def texts(edited: str) -> tuple[str, str]:
        """The text before and after an edit: the whole file if the edit can be carried into it, or else its code."""
        changed = patches.patched(text, pool.source.lines, edited.split("\n"))
        return (text, changed) if changed else (code, edited)

    def source_of(edited: str) -> Source | None:
        try:
            return read(texts(edited)[1])
        except (NothingToRun, InputError):
            return None

    repairs, findings, repair = _repairs(failure, pool, screen, source_of, options), failure.findings, None
    if repairs.passing:
        best, *rivals = repairs.passing
        repair = Repair(
            lines=best.lines,
            changes=len(best.edits),
            adds_statement=best.code.count("\n") > code.count("\n"),
            other_lines=tuple(line for each in rivals for line in each.lines),
            diff=options.diff(*texts(best.code)) if options.diff else None,
        )
        findings = _beside(best, failure, pool, source_of)
    elif repairs.help and (finding := _helps(repairs.help, has_findings=bool(findings))):
        findings = (finding, *findings) if failure.trial.ending == "raised" else (*findings, finding)
    failure = _with(failure, _few(findings, repair))
    leads = _cell_leads(failure.trial, pool) if failure.replays and not failure.history else Leads()
    return failure, replace(leads, repair=repair, fewest_edits=repairs.fewest_edits)


def _beside(repair: Draft, failure: Failure, pool: RunnerPool, source_of: SourceOf) -> tuple[Finding, ...]:
    """The findings that go with a repair: the traps that it confirms, and the laws that it has a part in."""
    laws = [each for each in failure.findings if each.kind != "no-search"]  # one edit makes no search
    elsewhere = [each for each in laws if not set(each.lines) & set(repair.lines)]
    if traps := [_trap(each, repair.lines) for each in repair.edits if each.trap]:
        return *traps, *[each for each in laws if each not in elsewhere][:1]
    source = source_of(repair.code) if elsewhere else None
    innocent = still_found(elsewhere, failure, pool.for_source(source)) if source else set()
    innocent |= {each.kind for each in elsewhere if each.kind == "half-searched"}  # it can only guess at the cause
    return tuple(each for each in laws if each.kind not in innocent)


def _repairs(failure: Failure, pool: RunnerPool, screen: Screen, source_of: SourceOf, options: Options) -> Repairs:
    if failure.trial.outcome.asleep or not (failure.replays or failure.broken):
        return Repairs([], 0, None)

    passed_over, was_wasteful = pool.passed_over, failure.trial.at_a_limit and failure.findings

    def judge(source: Source) -> Verdict:
        with closing(pool.for_source(source)) as other:
            pool.suite.run(pool.suite.cases[0], other.runner(), Mode())  # to load it
            misleads = other.passed_over > passed_over or bool(was_wasteful and first_waste(other))
            if misleads and not options.profile.gives_credit:
                return Verdict(None, misleads)
            forecast = forecast_of(other, other.runner())
            if forecast.late and (late := RunInEarnest(forecast.late, other).failure()):
                return Verdict(late.trial.case, misleads, forecast.wasteful)
            return Verdict(_failing_case(other, failure, options), misleads)

    return RepairSearch(failure, pool, source_of, judge).run(screen, for_a_mark=options.profile.gives_credit)


def _trap(edit: Edit, lines: Sequence[int]) -> Finding:
    """The trap that an edit confirms. Its own lines may be those of code that another edit has moved."""
    own = tuple(each for each in edit.lines if each in lines) or tuple(lines)
    return Finding(edit.trap, own, {"line": own[0]})


def _helps(best: Help, has_findings: bool) -> Finding | None:
    """A change that does not pass is told only if it is plainly right. Many others make up for a fault elsewhere."""
    lines, is_everyday = best.edit.lines, best.edit.cost <= 2
    if best.broken:
        return None
    if best.edit.trap and 2 * best.mended > best.failing:
        return _trap(best.edit, lines)
    if is_everyday and not has_findings and 2 * best.mended > best.failing > 2:
        return Finding("helps", lines, {"line": lines[0], "mended": best.mended, "failing": best.failing})
    return Finding("gets-further", lines, {"line": lines[0]}) if best.ends_a_crash else None


def _few(findings: Sequence[Finding], repair: Repair | None) -> tuple[Finding, ...]:
    """More lines than a reader can hold in mind would point nowhere."""
    kept: list[Finding] = []
    lines = {*repair.lines, *repair.other_lines} if repair else set()
    for finding in findings:
        if len(kept) < _MOST_FINDINGS and len(lines | set(finding.lines)) <= _MOST_LINES:
            kept.append(finding)
            lines |= set(finding.lines)
    return tuple(kept)


def _failing_case(pool: RunnerPool, failure: Failure, options: Options) -> Case | None:
    """A case that the solution fails, by every check that can reject. That includes the legal steps of shapes."""
    large_inputs = pool.helper().soon(partial(_failing_step, pool.suite))
    hard_cases = check_hard_cases_soon(pool)
    own_cases = [*options.own_cases, [*failure.history, failure.trial.input]]
    runaway = runaway_check(pool)
    checks = [partial(CaseRun(pool, repeatable=True).finish, runaway), partial(check_properties, pool)]
    for check in *checks, partial(check_own_cases, pool, own_cases, runaway):
        if found := check().failure:
            return found.trial.case
    if pool.was_called_off:
        large_inputs, hard_cases = pool.helper().soon(partial(_failing_step, pool.suite)), check_hard_cases_soon(pool)
    found = hard_cases().correctness.failure
    return found.trial.case if found else large_inputs()


def _failing_step(suite: Suite, runner: Runner) -> Case | None:
    cases = (case for shape in suite.shapes for _, case in suite.legal_steps(shape))
    return next((case for case in cases if not suite.run(case, runner, Mode(fresh=True)).right), None)


def _cell_leads(trial: Trial, pool: RunnerPool) -> Leads:
    problem = pool.suite.problem
    before, wrong = _before(trial, problem), _wrong(trial)
    if not before or not wrong or "trace" not in pool.capabilities.measures:
        return Leads()
    size = len(before), len(before[0])
    mode = Mode(measure="trace", fresh=True, work_cap=Budget.TRACE_STEPS, grid_size=size, details="variables")
    traced = pool.suite.run(trial.case, pool.runner(), mode)
    if traced.actual != trial.actual or not traced.outcome.record:  # it depends on more than the input
        return Leads()

    [search] = searches_in([Run(traced.outcome.record, *size)])
    steps = [step for step in steps_of_answer(search, before, as_rows(trial.actual)) or () if step.value is not True]
    is_flat = not problem.signature.answer_type.is_grid
    if step := first_wrong_step(steps, wrong):
        if _is_an_import(step.line, pool) or step.value != as_rows(trial.actual)[step.cell[0]][step.cell[1]]:
            return Leads()
        return Leads(wrote=Wrote(step.cell, step.value, step.line, step.variables), is_flat=is_flat)
    return Leads(missed=_missed(trial, steps, before, problem), is_flat=is_flat)


def _is_an_import(line: int, pool: RunnerPool) -> bool:
    """What a module beside the file does is put down to the line of its import, which cannot show it."""
    return any(module.line == line for module in pool.source.modules)


def _before(trial: Trial, problem: Problem) -> list[list[Any]] | None:
    """The answer's cells before any is written."""
    if not problem.answer_has_places or not isinstance(trial.expected, list):
        return None
    cells = problem.picture(**trial.input).cells if problem.picture else next(iter(trial.input.values()))
    if not problem.picture and not problem.signature.starts_with_grid:
        return None
    return cells if list(map(len, cells)) == list(map(len, as_rows(trial.expected))) else None


def _wrong(trial: Trial) -> set[Cell]:
    return set(wrong_cells(as_rows(trial.expected), as_rows(trial.actual)))


def _missed(trial: Trial, steps: list[Step], before: list[list[Any]], problem: Problem) -> Missed | None:
    if not problem.spreads_to:
        return None
    wrong, changed = _wrong(trial), wrong_cells(before, as_rows(trial.actual))
    for neighbour in [step.cell for step in steps] or changed:
        left = (wrong - set(changed)).intersection(problem.spreads_to(trial.expected, neighbour, **trial.input))
        if left and neighbour not in wrong:
            return Missed(min(left), neighbour)
    return None
