"""Tries a rejected solution on each kind of input, so that a mark can say what it does get right."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby
from random import Random
from typing import Any, NamedTuple

from judge.checks.pool import RunnerPool
from judge.checks.suite import Suite, spread
from judge.model.outcome import Case, Outcome
from judge.model.report import CaseGroup, Failure
from judge.runners.budget import Budget
from judge.runners.runner import Mode

_CASES_IN_A_GROUP = 20
_FEWEST_GROUPS = 4
_MOST_GROUPS = 30
_BLANKS: dict[str, list[Any]] = {
    "int": [0, -1],
    "long": [0, -1],
    "float": [0.0],
    "bool": [False, True],
    "str": [""],
    "list": [[]],
    "grid": [[]],
}
_SECRET = "new cases, drawn in secret"
_SECRET_SAMPLE = 100
_FEW_RIGHT = 1 / 4
_OWN_FAILURE = "the case that it was rejected for"


class _Group(NamedTuple):
    name: str
    cases: list[Case]
    free: int


def group_of_secret_cases(secret: list[Case], pool: RunnerPool) -> CaseGroup | None:
    """The one group of a solution that fails most new cases. The public answers that it has stored earn nothing."""
    cases = spread(secret, _SECRET_SAMPLE)
    group = _Group(_SECRET, cases, _free(cases, _empty_answers(pool.suite), pool.suite))
    if len(cases) - group.free < _CASES_IN_A_GROUP:  # too few to tell
        return None
    results = [is_right for _, is_right in _results([group], pool, counts_work=False)]
    found = CaseGroup(_SECRET, sum(results), len(cases), group.free, len(cases) - len(results))
    return found if found.credit < _FEW_RIGHT and not found.not_run else None


def check_groups(failure: Failure | None, pool: RunnerPool) -> tuple[CaseGroup, ...]:
    """Scores the solution on a sample of each group of cases. `failure` is None if only a secret case failed."""
    groups = _groups(pool.suite)
    results = list(_results(groups, pool, counts_work=bool(failure and failure.trial.at_a_limit)))
    ran, passed = Counter(name for name, _ in results), Counter(name for name, is_right in results if is_right)
    # The sample may miss a rare failure, so a group that would look perfect takes in the case that was rejected.
    failed = _namer(pool.suite)(failure.trial.case) if failure else None
    found = []
    for name, cases, free in groups:
        is_missed = name == failed and passed[name] == len(cases)
        found.append(CaseGroup(name, passed[name], len(cases) + is_missed, free, len(cases) - ran[name]))
    if all(each.passed == each.total for each in found):
        found.append(CaseGroup(_OWN_FAILURE, passed=0, total=1, free=0))
    return tuple(found)


def _results(groups: list[_Group], pool: RunnerPool, counts_work: bool) -> Iterator[tuple[str, bool]]:
    """For each case that is run, its group and whether it is right. A group ends where the solution is stopped."""
    named = [(group.name, case) for group in groups for case in group.cases]
    ended: set[str] = set()
    runner = pool.new_runner()  # the runner before has run edited copies
    steps = at_limits = 0
    for name, case in sorted(named, key=lambda each: each[1].size):
        if name in ended:
            continue
        mode = Mode(fresh=True, unless_costly=True)
        if counts_work:
            mode = Mode(measure="work", fresh=True, work_cap=Budget.CREDIT_STEPS)
        trial = pool.suite.run(case, runner, mode)
        yield name, trial.right
        if trial.at_a_limit or trial.ending in ("out_of_work", "overflowed"):  # on a deep stack, that is a runaway
            ended.add(name)
        steps += sum(trial.work.values())
        at_limits += trial.at_a_limit
        if steps > Budget.CREDIT_STEPS_IN_ALL or at_limits == Budget.CREDIT_LIMITS:
            return


@cache
def _groups(suite: Suite) -> list[_Group]:
    """The groups of cases in which there is something to earn beyond what an empty answer gets."""
    by_name: defaultdict[str, list[Case]] = defaultdict(list)
    for case in suite.usual_cases:
        by_name[_namer(suite)(case)].append(case)
    samples = {name: _sample(cases) for name, cases in by_name.items()}
    blanks = _empty_answers(suite)
    groups = [_Group(name, cases, _free(cases, blanks, suite)) for name, cases in sorted(samples.items())]
    return [each for each in groups if each.free < len(each.cases)]


@cache
def _namer(suite: Suite) -> Callable[[Case], str]:
    """A function that names a case's group. Where the cases have too few names or too many, sizes make the groups."""
    if group := suite.problem.group:
        return lambda case: group(**case.input)
    count = len({case.name for case in suite.usual_cases})
    if _FEWEST_GROUPS <= count <= _MOST_GROUPS:
        return lambda case: case.name
    sizes = sorted({case.size for case in suite.usual_cases})

    def by_size(case: Case) -> str:
        band = ("small", "medium", "large")[min(2, 3 * bisect_left(sizes, case.size) // len(sizes))]
        return f"{band} inputs" if count > _MOST_GROUPS else f"{case.name} ({band})"

    return by_size


def _sample(cases: list[Case]) -> list[Case]:
    """A sample of the cases in which each size has the same say, or the many tiny cases would be all of it."""
    by_size = [list(same) for _, same in groupby(cases, lambda case: case.size)]
    each = -(-_CASES_IN_A_GROUP // len(by_size))
    chance = Random(0)  # cases come in patterns, so every so many of them could all be of one kind
    return spread([case for same in by_size for case in chance.sample(same, min(each, len(same)))], _CASES_IN_A_GROUP)


def _empty_answers(suite: Suite) -> list[Any]:
    """The answers that can be returned without looking at the input."""
    answers = {repr(case.expected): case.expected for case in suite.usual_cases}
    [(commonest, count)] = Counter(repr(case.expected) for case in suite.usual_cases).most_common(1)
    blanks = _BLANKS.get(suite.problem.signature.answer_type.kind, [])
    return [*blanks, answers[commonest]] if count > len(suite.usual_cases) / 10 else blanks


def _free(cases: list[Case], blanks: list[Any], suite: Suite) -> int:
    """The most of these cases that one empty answer passes. An argument that is handed back as it came is one too."""
    ways = [[blank] * len(cases) for blank in blanks]
    ways += [[case.input[name] for case in cases] for name in suite.problem.signature.parameters]
    return max(
        sum(suite.trial(case, Outcome("returned", answer)).right for case, answer in zip(cases, way, strict=True))
        for way in ways
    )
