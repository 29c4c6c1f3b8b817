"""Checks what can only be seen across many calls, such as whether a random choice is fair."""

from contextlib import closing
from random import Random

from judge.checks.answers.cases import Miss
from judge.checks.suite import Item, Suite
from judge.runners.runner import Mode, Runner


def check_properties(suite: Suite, runner: Runner) -> tuple[int, Miss | None]:
    """How many properties held before the first that did not, and what was wrong with that one."""
    for held, each in enumerate(suite.problem.properties):
        items = [Item(suite.problem, each.name, arguments) for arguments in each.inputs(Random(suite.seed))]
        inputs, answers = [item.input for item in items], []
        with closing(runner.run(inputs, Mode(steady_random=False))) as outcomes:
            for item, outcome in zip(items, outcomes, strict=True):
                if not item.accepts(outcome):
                    return held, Miss(item, outcome)
                answers.append(outcome.value)
        if complaint := each.complaint(inputs, answers):
            return held, Miss(item, outcome, broken=(each.mistake, complaint))
    return len(suite.problem.properties), None
