"""A problem's inputs with their expected answers, each worked out once and only when needed."""

from functools import cache, cached_property
from random import Random
from typing import Any

from judge.model.problem import Input, Problem, Shape
from judge.runners.runner import Outcome

_UNKNOWN = object()


class Item:
    """One input, ready to be run and checked."""

    __slots__ = ("_expected", "_problem", "checked", "input", "name", "size")

    def __init__(self, problem: Problem, name: str, arguments: Input, checked: bool = True) -> None:
        self.checked = checked  # if not, it is enough that the call returns
        self.name = name
        names = problem.signature.parameters
        self.input = arguments if [*arguments] == [*names] else {name: arguments[name] for name in names}
        self.size = problem.size(**arguments)
        self._problem = problem
        self._expected: Any = _UNKNOWN

    @property
    def expected(self) -> Any:
        if self._expected is _UNKNOWN:
            self._expected = self._problem.oracle(**self.input)
        return self._expected

    @property
    def label(self) -> str:
        return self._problem.label(**self.input) if self._problem.label else f"{self.size}-{self._problem.unit}"

    def accepts(self, outcome: Outcome) -> bool:
        if outcome.ending != "returned" or outcome.oddity:
            return False
        if not self.checked:
            return True
        if self._problem.check:
            return self.complaint(outcome.value) is None
        # To Python, True and 1.0 are both equal to 1.
        only_text = self._problem.signature.return_type.scalar == "char"
        return bool(outcome.value == self.expected) and (only_text or repr(outcome.value) == repr(self.expected))

    def complaint(self, answer: Any) -> str | None:
        """What the problem's own check says of an answer, if it has one."""
        if not self._problem.check:
            return None
        return self._problem.signature.return_type.objection(answer, "the answer") or self._problem.check(
            answer, **self.input
        )


class Suite:
    def __init__(self, problem: Problem, seed: int) -> None:
        self.problem = problem
        self.seed = seed
        self._steps: dict[tuple[str, int], Item] = {}

    @cached_property
    def cases(self) -> list[Item]:
        """Smallest first, so that the first failure is already a small one."""
        cases = self.problem.cases(Random(self.seed))
        return sorted((Item(self.problem, *case) for case in cases), key=lambda item: item.size)

    def step(self, shape: Shape, step: int) -> Item:
        key = (shape.name, step)
        if key not in self._steps:
            self._steps[key] = Item(self.problem, shape.title or shape.name, shape.build(step))
        return self._steps[key]

    def is_legal(self, item: Item) -> bool:
        return item.size <= self.problem.largest and self.problem.objection(**item.input) is None


@cache
def suite_of(problem: Problem, seed: int) -> Suite:
    """For judging many files: the cases and their answers are then worked out once."""
    return Suite(problem, seed)
