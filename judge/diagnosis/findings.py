"""Records a solution on small inputs, and holds it to the laws of a search."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice

from judge.checks.forecast import steep_series
from judge.checks.oracle import trusted_source
from judge.checks.pool import RunnerPool
from judge.checks.suite import spread
from judge.diagnosis.laws import ANSWERS, WASTE, Law
from judge.diagnosis.laws.observed import Observed
from judge.diagnosis.laws.waste import repeats, starts_again
from judge.diagnosis.study import simplify
from judge.model.outcome import Case
from judge.model.problem import Picture
from judge.model.report import Failure, Finding
from judge.model.value_types import Input
from judge.runners.budget import Budget
from judge.runners.runner import Mode
from judge.searches.cells import Run
from judge.searches.visits import searches_in

_OTHER_CASES = 8
_COST_OF_A_RECORD = 10  # in attempts at shrinking, besides one for each fifty events
_SHOWS_WASTE = 5  # visits to one cell, once a larger input has shown that they have no bound


def findings_of_failure(failure: Failure, pool: RunnerPool) -> tuple[Finding, ...]:
    """The most useful first."""
    trial = failure.trial
    if "trace" not in pool.capabilities.measures or trial.outcome.asleep or failure.broken:
        return ()
    if trial.outcome.was_stopped or not failure.replays:
        return findings_of_waste(pool, _smaller_alike(trial.case, pool))
    small = [case for case in pool.suite.usual_cases if case.size <= Budget.LARGEST_DRAWN]
    lectures = [pool.suite.case(*each) for each in islice(pool.suite.problem.teaching_inputs.items(), 1)]
    cases = [trial.case, *spread(small[len(small) // 2 :], _OTHER_CASES), *lectures]
    observed = observe([case for case in cases if case.size <= Budget.LARGEST_RECORDED], pool)
    if failure.history:
        return _broken(ANSWERS, [replace(each, has_history=True) for each in observed[:1]])
    # With memory that was never set, the recorded run of the failing case may be right by chance.
    failed = [each for each in observed if not each.trial.right or each.trial.case is trial.case]
    answered = _broken(ANSWERS, [each for each in failed if not each.trial.outcome.was_stopped])
    endless = _broken(WASTE, [each for each in failed if each.trial.outcome.was_stopped])
    return (*answered, *map(_without_map, endless))


def _smaller_alike(slow: Case, pool: RunnerPool) -> Case:
    """An input that is known to be slow too, and is better to record."""
    for count in pool.brief_counts.values():
        if count.ending == "out_of_work" and count.case.size <= min(Budget.LARGEST_DRAWN, slow.size - 1):
            return count.case
    series = steep_series(slow, pool) if slow.size > Budget.LARGEST_RECORDED else None
    return series.counts[-1].case if series else slow


def findings_of_waste(pool: RunnerPool, failed: Case | None = None) -> tuple[Finding, ...]:
    """Why a solution is slow, each shown on as small an input as was found."""
    if "trace" not in pool.capabilities.measures or not pool.suite.problem.picture:
        return ()
    if not (seen := first_waste(pool, failed)) or not _asks_for_one_search(seen.trial.case, pool):
        return ()
    (law, first), *others = [(law, finding) for law in WASTE if (finding := law(seen))]
    more = [finding for _, finding in others]
    if law is starts_again and not more and failed and seen.trial.case.size < failed.size <= Budget.LARGEST_RECORDED:
        more += _broken([repeats], observe([failed], pool))  # each of the searches may be wasteful too
    return (_shrunk(first, law, seen, pool), *(_without_map(each) for each in more if each.kind != first.kind))


def _asks_for_one_search(case: Case, pool: RunnerPool) -> bool:
    """A problem that no author has described may need many visits to a cell, or none. Its trusted solution tells."""
    problem = pool.suite.problem
    if problem.search or not problem.trusted_file:
        return bool(problem.search or not problem.reading)
    with closing(pool.for_source(trusted_source(problem))) as trusted:
        observed = observe([case], trusted)
    return bool(observed and observed[0].search.visits) and not _broken(WASTE, observed)


def _without_map(finding: Finding) -> Finding:
    """Only the first finding of a slow solution is shown with a map, in place of the input on which it failed."""
    return replace(finding, sketch=finding.sketch and replace(finding.sketch, visits=None))


def first_waste(pool: RunnerPool, failed: Case | None = None) -> Observed | None:
    for case in roomy_cases(pool, failed):
        if not (observed := observe([case], pool)):
            break
        if any(law(observed[0]) for law in WASTE):
            return observed[0]
    return None


def roomy_cases(pool: RunnerPool, failed: Case | None = None) -> Iterator[Case]:
    """Inputs with room for waste, which are still quick to record."""
    suite = pool.suite
    if failed and failed.size <= Budget.LARGEST_DRAWN:
        yield failed
    for place in 0, 1:
        for shape in *suite.shapes, *suite.hard_shapes:
            for step in shape.counted[place : place + 1]:
                if (case := suite.sketch(shape, step)).size <= Budget.LARGEST_RECORDED:
                    yield case
        if failed and place == 0 and Budget.LARGEST_DRAWN < failed.size <= Budget.LARGEST_RECORDED:
            yield failed


def observe(cases: Sequence[Case], pool: RunnerPool) -> list[Observed]:
    problem, runs, observed = pool.suite.problem, [], []
    for case in cases:
        picture = problem.picture(**case.input) if problem.picture else Picture([[]])
        size = len(picture.cells), len(picture.cells[0])
        mode = Mode(measure="trace", fresh=True, work_cap=Budget.RECORDED_STEPS, grid_size=size)
        mode = replace(mode, seconds=Budget.RECORDING_SECONDS, megabytes=pool.small_run_megabytes)
        trial = pool.suite.run(case, pool.runner(), mode)
        if not trial.outcome.record:  # its process was lost, and so would the next be
            break
        runs.append(Run(trial.outcome.record, *size))
        observed.append((trial, picture))
    searches = searches_in(runs)
    pairs = zip(observed, searches, strict=True)
    return [
        Observed(trial, search, picture, problem.search, pool.source.lines, searches)
        for (trial, picture), search in pairs
    ]


def _broken(laws: Iterable[Law], observed: Sequence[Observed]) -> tuple[Finding, ...]:
    """For each law, the finding on the first input that breaks it."""
    return tuple(finding for law in laws for finding in islice(filter(None, map(law, observed)), 1))


def _shrunk(finding: Finding, law: Law, seen: Observed, pool: RunnerPool) -> Finding:
    problem, size = pool.suite.problem, seen.trial.case.size

    def attempt(arguments: Input) -> tuple[bool, int]:
        nonlocal finding, size
        case = pool.suite.case("a smaller input", arguments, checked=False)
        if case.size >= size:
            return False, 1
        smaller = observe([case], pool)
        found = law(replace(smaller[0], often=_SHOWS_WASTE)) if smaller else None
        if found and (found.kind, found.lines) == (finding.kind, finding.lines):
            finding, size = found, case.size
            return True, _COST_OF_A_RECORD
        return False, _COST_OF_A_RECORD + sum(len(each.search.record.events) for each in smaller) // 50

    simplify(problem, seen.trial.input, attempt)
    return finding


def still_found(findings: Sequence[Finding], failure: Failure, repaired: RunnerPool) -> set[str]:
    """The kinds of finding that a repaired solution has too. They are then not why the solution failed."""
    inputs = [each.sketch.input if each.sketch else failure.trial.input for each in findings]
    cases = [repaired.suite.case("a finding", each) for each in inputs]
    with closing(repaired):
        observed = observe([case for case in cases if case.size <= Budget.LARGEST_RECORDED], repaired)
    return {each.kind for each in _broken(ANSWERS, observed)}
