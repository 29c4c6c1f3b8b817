"""How far a thorough run has come."""

from collections.abc import Callable

from judge.checks.suite import Item, Suite

SEARCH_EXAMPLES = 500


class Progress:
    def __init__(self, suite: Suite, thorough: bool, report: Callable[[float, str], None]) -> None:
        self._report = report
        shapes = suite.problem.shapes
        self._rungs = sum(len(shape.steps) + thorough * len(shape.thorough_steps) for shape in shapes)
        self._climbed = self._searched = 0

    def climbed(self, item: Item) -> None:
        self._climbed += 1
        self._tell(f"{item.name}, {item.label}")

    def searched(self) -> None:
        self._searched += 1
        self._tell("random search")

    def _tell(self, what: str) -> None:
        self._report(min(1.0, 0.75 * self._climbed / self._rungs + 0.25 * self._searched / SEARCH_EXAMPLES), what)
