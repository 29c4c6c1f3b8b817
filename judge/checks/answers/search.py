"""Lets Hypothesis look for a failing input, and shrink it."""

import contextlib
import tempfile
from collections.abc import Callable

from hypothesis import HealthCheck, Phase, Verbosity, configuration, given, seed, settings
from hypothesis.errors import Flaky
from hypothesis.strategies import SearchStrategy

from judge.checks.answers.cases import Miss
from judge.checks.progress import SEARCH_EXAMPLES
from judge.checks.suite import Item, Suite
from judge.model.problem import AT_A_LIMIT, Input
from judge.runners.runner import Mode, Runner, run_one


class _Found(Exception):
    pass


def search(
    suite: Suite, strategy: SearchStrategy[Input], runner: Runner, on_example: Callable[[], None]
) -> tuple[int, Miss | None]:
    """How many inputs passed before the first that failed, and the simplest failure found."""
    passed = 0
    misses: list[Miss] = []

    @seed(suite.seed)
    @settings(
        max_examples=SEARCH_EXAMPLES,
        database=None,
        deadline=None,
        phases=[Phase.generate, Phase.shrink],
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
        verbosity=Verbosity.quiet,
    )
    @given(strategy)
    def check(arguments: Input) -> None:
        nonlocal passed
        if misses and misses[0].outcome.ending in AT_A_LIMIT:
            return  # each attempt to shrink would take the whole limit again
        item = Item(suite.problem, "the Hypothesis search", arguments)
        outcome = run_one(runner, arguments, Mode(fresh=True))
        if not item.accepts(outcome):
            misses.append(Miss(item, outcome))
            raise _Found
        if not misses:
            passed += 1
            on_example()

    with tempfile.TemporaryDirectory() as home, contextlib.suppress(_Found, Flaky):
        configuration.set_hypothesis_home_dir(home)  # or it would leave a folder where the user works
        check()
    return passed, misses[-1] if misses else None
