"""Tries a rejected solution on each kind of input, so that a mark can say what it does get right."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from judge.checks.bench import Bench
from judge.checks.sifting import spread
from judge.checks.suite import Suite
from judge.model.outcome import Outcome
from judge.model.report import CaseGroup, Failure
from judge.model.trial import Case
from judge.runners.runner import Mode

_CASES_IN_A_GROUP = 20
_FEWEST_GROUPS = 4
_MOST_GROUPS = 30
# For a solution that ran into a limit. They are counted, so its mark is the same on every machine.
_LEAST_CAP = 50_000
_CAP_PER_UNIT = 1000
_ALL_STEPS = 5_000_000
_MOST_LIMITS = 3  # each takes the whole time limit
_BLANKS: dict[str, list[Any]] = {"int": [0, -1], "bool": [False, True], "str": [""], "list": [[]], "grid": [[]]}
_OWN_FAILURE = "the case that it was rejected for"


class _Group(NamedTuple):
    name: str
    cases: list[Case]
    free: int


def check_groups(failure: Failure, bench: Bench) -> tuple[CaseGroup, ...]:
    groups = _groups(bench.suite)
    passed = Counter(_passes(groups, bench, counts_work=failure.trial.at_a_limit))
    found = [CaseGroup(each.name, passed[each.name], len(each.cases), each.free) for each in groups]
    if all(each.passed == each.total for each in found):
        found.append(CaseGroup(_OWN_FAILURE, passed=0, total=1, free=0))
    return tuple(found)


def _passes(groups: list[_Group], bench: Bench, counts_work: bool) -> Iterator[str]:
    """A group's name for each case that is right, smallest first. A group ends where its solution has to be stopped."""
    named = [(group.name, case) for group in groups for case in group.cases]
    ended: set[str] = set()
    runner = bench.new_runner()  # the last has run edited copies
    steps = limits = 0
    for name, case in sorted(named, key=lambda each: each[1].size):
        if name in ended:
            continue
        mode = Mode(fresh=True, unless_costly=True)
        if counts_work:
            mode = Mode(measure="work", fresh=True, work_cap=_LEAST_CAP + _CAP_PER_UNIT * case.size)
        trial = bench.suite.run(case, runner, mode)
        if trial.right:
            yield name
        elif trial.at_a_limit or trial.ending == "out_of_work":
            ended.add(name)
        steps += sum(trial.work.values())
        limits += trial.at_a_limit
        if steps > _ALL_STEPS or limits == _MOST_LIMITS:
            return


@cache
def _groups(suite: Suite) -> list[_Group]:
    """Those with something to earn."""
    by_name: defaultdict[str, list[Case]] = defaultdict(list)
    for name, case in zip(_names(suite), suite.cases, strict=True):
        by_name[name].append(case)
    samples = {name: _sample(cases) for name, cases in by_name.items()}
    blanks = _empty_answers(suite)
    groups = [_Group(name, cases, _free(cases, blanks, suite)) for name, cases in sorted(samples.items())]
    return [each for each in groups if each.free < len(each.cases)]


def _names(suite: Suite) -> list[str]:
    """For each case. Where the cases have too few names or too many, their sizes make the groups."""
    if group := suite.problem.group:
        return [group(**case.input) for case in suite.cases]
    count = len({case.name for case in suite.cases})
    if _FEWEST_GROUPS <= count <= _MOST_GROUPS:
        return [case.name for case in suite.cases]
    sizes = sorted({case.size for case in suite.cases})
    bands = {size: ("small", "medium", "large")[3 * place // len(sizes)] for place, size in enumerate(sizes)}
    if count > _MOST_GROUPS:
        return [f"{bands[case.size]} inputs" for case in suite.cases]
    return [f"{case.name} ({bands[case.size]})" for case in suite.cases]


def _sample(cases: list[Case]) -> list[Case]:
    """Each size has the same say, or the many tiny cases would be all of it."""
    by_size = [list(same) for _, same in groupby(cases, lambda case: case.size)]
    each = -(-_CASES_IN_A_GROUP // len(by_size))
    return spread([case for same in by_size for case in spread(same, each)], _CASES_IN_A_GROUP)


def _empty_answers(suite: Suite) -> list[Any]:
    """What can be returned without looking at the input."""
    answers = {repr(case.expected): case.expected for case in suite.cases}
    [(commonest, count)] = Counter(repr(case.expected) for case in suite.cases).most_common(1)
    blanks = _BLANKS.get(suite.problem.signature.answer_type.kind, [])
    return [*blanks, answers[commonest]] if count > len(suite.cases) / 10 else blanks


def _free(cases: list[Case], blanks: list[Any], suite: Suite) -> int:
    """The most of these that one empty answer passes. An argument that is handed back as it came is one too."""
    ways = [[blank] * len(cases) for blank in blanks]
    ways += [[case.input[name] for case in cases] for name in suite.problem.signature.parameters]
    return max(
        sum(suite.trial(case, Outcome("returned", answer)).right for case, answer in zip(cases, way, strict=True))
        for way in ways
    )
