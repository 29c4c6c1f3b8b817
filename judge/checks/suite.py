"""A problem's inputs with their expected answers, each worked out once and only when needed."""

from functools import cached_property
from random import Random
from typing import Any

from judge.problem import Case, Input, Problem, Shape

_UNKNOWN = object()


class Item:
    """One input, ready to be run and checked."""

    __slots__ = ("_expected", "_problem", "input", "name", "size")

    def __init__(self, problem: Problem, name: str, arguments: Input) -> None:
        self.name = name
        self.input = arguments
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
        return self._problem.label(**self.input)


class Suite:
    def __init__(self, problem: Problem, seed: int) -> None:
        self.problem = problem
        self.seed = seed
        self._steps: dict[tuple[str, int], Item] = {}

    @cached_property
    def cases(self) -> list[Item]:
        """Smallest first, so that the first failure is already a small one."""
        cases: list[Case] = [*self.problem.cases(Random(self.seed))]
        return sorted((Item(self.problem, *case) for case in cases), key=lambda item: item.size)

    def step(self, shape: Shape, step: int) -> Item:
        key = (shape.name, step)
        if key not in self._steps:
            self._steps[key] = Item(self.problem, shape.title, shape.build(step))
        return self._steps[key]

    def is_legal(self, item: Item) -> bool:
        return self.problem.objection(**item.input) is None
