"""How far a thorough run has come."""

from collections.abc import Callable

from judge.checks.suite import Suite
from judge.model.trial import Case

SEARCH_EXAMPLES = 500


class Progress:
    def __init__(self, suite: Suite, report: Callable[[float, str], None]) -> None:
        self._report = report
        shapes = suite.problem.shapes
        self._stages = sum(len(shape.steps) + len(shape.thorough_steps) for shape in shapes)
        self._climbed = self._searched = 0

    def climbed(self, case: Case) -> None:
        self._climbed += 1
        self._tell(f"{case.name}, {case.label}")

    def searched(self) -> None:
        self._searched += 1
        self._tell("random search")

    def _tell(self, what: str) -> None:
        self._report(min(1.0, 0.75 * self._climbed / self._stages + 0.25 * self._searched / SEARCH_EXAMPLES), what)
