"""A problem's cases, and whether an outcome answers one of them.

Cases are cached with their answers, so that an oracle may be plain rather than quick. The exception is a teacher's own
function: it may read any file, so nothing could tell when its cached answers had gone stale.
"""

import functools
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from itertools import pairwise, takewhile
from math import inf
from random import Random
from typing import Any, TypeVar

from judge import cache, catalog
from judge.checks.bound import Bound, measured_bound
from judge.checks.differences import complaint_about, in_order, rounded_to
from judge.checks.hard_case_file import FILE, HardCases, read_hard_cases
from judge.checks.oracle import oracle_of
from judge.languages.language import Build
from judge.languages.register import in_child_processes
from judge.model.errors import InputError, Unready
from judge.model.outcome import Case, Outcome, Trial
from judge.model.problem import Problem, Shape
from judge.model.report import Failure
from judge.model.value_types import Input
from judge.runners.budget import Budget
from judge.runners.runner import Batch, Mode, Runner

_SHOWN_CHARACTERS = 50_000  # a wrong answer far past this is described, and not kept
_LEAST_RISE = 2  # from the size of one step to the next, or their work would say little of growth
_COUNTED = 3
_Value = TypeVar("_Value")


class Suite:
    def __init__(self, problem: Problem, seed: int, build: Build = in_child_processes) -> None:
        """`build` is for a trusted solution."""
        self.problem = problem
        self._build = build
        self._oracle = oracle_of(problem, build)
        self.seed = seed
        self._slot = "other-seed" if seed else "usual-seed"
        self._steps: dict[tuple[str, int], Case] = {}
        self._only_text = problem.signature.answer_type.scalar in ("char", "str")
        self._has_fractions = problem.signature.answer_type.scalar == "float"

    @cached_property
    def cases(self) -> list[Case]:
        """The usual cases and the small hard ones, smallest first, so that the first failure is a small one."""
        if not (cases := [case for case in self._asked if not case.unanswered]):
            raise Unready(f"{self.problem.name} has no case: its oracle {self._asked[0].unanswered}.")
        return cases

    @cached_property
    def dropped(self) -> list[Case]:
        """The inputs that would be cases, if the oracle had answered them."""
        return [case for case in self._asked if case.unanswered]

    @cached_property
    def _asked(self) -> list[Case]:
        def make() -> list[Case]:
            cases = self.asked(self.drawn(self.seed))
            return sorted(cases + self._hard_cases(are_large=False), key=lambda case: case.size)

        return cached_cases(self.problem, self._slot, self.seed, make)

    @cached_property
    def shapes(self) -> tuple[Shape, ...]:
        """The kata's shapes. A trusted solution may not be up to all their steps, and then sets their limit."""
        if not self.problem.trusted_file:
            return self.problem.shapes
        shapes = (self._within_reach(shape) for shape in self.problem.shapes)
        return tuple(shape for shape in shapes if shape.steps)

    @cached_property
    def bound(self) -> Bound:
        problem = self.problem
        if problem.bound or problem.no_bound or not problem.trusted_file:
            return Bound(problem.power, problem.bound, problem.no_bound)
        return Bound._make(_cached(problem, "bound", 0, lambda: [*measured_bound(self, self._build)]))

    def _within_reach(self, shape: Shape) -> Shape:
        def make() -> list[int]:
            rising: dict[int, Case] = {}
            for step in sorted(shape.steps):
                sketch = self.sketch(shape, step)
                if self.is_legal(sketch) and all(each.size < sketch.size for each in rising.values()):
                    rising[step] = sketch
            asked = zip(rising, self.asked((case.name, case.input) for case in rising.values()), strict=True)
            answered = dict(takewhile(lambda each: not each[1].unanswered, asked))
            for step, case in answered.items():
                self._steps[shape.name, step] = case
                store(self.problem, f"{shape.name}-{step}", 0, [tuple(case)])
            too_close = {
                step for step, after in pairwise(answered) if answered[after].size < _LEAST_RISE * answered[step].size
            }
            return [step for step in answered if step not in too_close]

        steps = tuple(_cached(self.problem, f"{shape.name}-steps", 0, make))
        # The smallest steps are counted only where the larger ones are too few.
        counted = [step for step in steps if step in shape.counted]
        counted_steps = (*counted,) if len(counted) >= _COUNTED or not shape.counted else steps[-_COUNTED:]
        return replace(shape, steps=steps, thorough_steps=(), counted_steps=counted_steps)

    @cached_property
    def usual_cases(self) -> list[Case]:
        """The cases that the kata's author made."""
        return [case for case in self.cases if not case.is_hard]

    @cached_property
    def large_hard_cases(self) -> list[Case]:
        return cached_cases(self.problem, "large-hard", 0, lambda: self._hard_cases(are_large=True))

    @cached_property
    def hard_shapes(self) -> tuple[Shape, ...]:
        """The shapes that the search found, for counting work. Their steps are places among the stored inputs."""
        shapes = _cached(self.problem, "hard-shapes", 0, lambda: self._stored.shapes)
        return tuple(
            Shape(name, inputs.__getitem__, steps=(), counted_steps=tuple(range(len(inputs))))
            for name, inputs in shapes.items()
            if self.problem.shapes
        )

    @cached_property
    def _stored(self) -> HardCases:
        return read_hard_cases(self.problem)

    def _hard_cases(self, are_large: bool) -> list[Case]:
        size = self.problem.size
        named = [
            (name, each) for name, each in self._stored.cases if (size(**each) > Budget.MUST_FINISH_SIZE) == are_large
        ]
        return sorted((case._replace(is_hard=True) for case in self.answered(named)), key=lambda case: case.size)

    @cached_property
    def inputs(self) -> Batch:
        """The inputs of all the cases, ready to send."""

        def text(form: str, make: Callable[[], str]) -> str:
            return _cached(self.problem, f"{self._slot}-{form}", (self.seed, len(self.cases)), make)

        return Batch([case.input for case in self.cases], [case.size for case in self.cases], text)

    def drawn(self, seed: int) -> list[tuple[str, Input]]:
        """The kata's named inputs for that seed. An illegal one is its author's slip, and is held against nobody."""
        named = self.problem.cases(Random(seed))
        if not (legal := [(name, arguments) for name, arguments in named if not self.problem.objection(**arguments)]):
            raise Unready(f"{self.problem.name} has no legal case. Check it with `judge verify`.")
        return legal

    def step(self, shape: Shape, step: int) -> Case:
        def make() -> list[Case]:
            return [self.case(shape.title or shape.name, shape.build(step))]

        if (shape.name, step) not in self._steps:
            is_usual = step in (*shape.steps, *shape.counted)
            [case] = cached_cases(self.problem, f"{shape.name}-{step}", 0, make) if is_usual else make()
            self._steps[shape.name, step] = case
        return self._steps[shape.name, step]

    def legal_steps(self, shape: Shape) -> Iterator[tuple[int, Case]]:
        """The shape's steps with their cases, from the smallest up to the problem's limits."""
        steps = ((step, self.step(shape, step)) for step in sorted(shape.steps))
        return takewhile(lambda each: self.is_legal(each[1]), steps)

    def largest_legal_step(self, shape: Shape, steps: range) -> int | None:
        legal = bisect_left(steps, True, key=lambda step: not self.is_legal(self.sketch(shape, step)))
        return steps[legal - 1] if legal else None

    def sketch(self, shape: Shape, step: int) -> Case:
        """The case at a step, without its answer, which takes long to work out for a huge input."""
        return self._steps.get((shape.name, step)) or self.case(shape.title or shape.name, shape.build(step), False)

    def case(self, name: str, arguments: Input, checked: bool = True) -> Case:
        if checked:
            return self.asked([(name, arguments)])[0]
        problem = self.problem
        arguments = {parameter: arguments[parameter] for parameter in problem.signature.parameters}
        size = problem.size(**arguments)
        label = problem.label(**arguments) if problem.label else f"{size}-{problem.unit}"
        return Case(name, arguments, size, label, checked=False)

    def asked(self, named: Iterable[tuple[str, Input]]) -> list[Case]:
        """A case for each named input, with the oracle's answer or else its failure."""
        cases = [self.case(name, arguments, checked=False) for name, arguments in named]
        answers = self._oracle.answers([case.input for case in cases])
        return [
            case._replace(expected=self.as_judged(answer.value), checked=True, unanswered=answer.failure)
            for case, answer in zip(cases, answers, strict=True)
        ]

    def answered(self, named: Iterable[tuple[str, Input]]) -> list[Case]:
        return [case for case in self.asked(named) if not case.unanswered]

    def own_case(self, name: str, arguments: Input) -> Case:
        """A case that the user has asked for, and that must not be dropped in silence."""
        if (case := self.case(name, arguments)).unanswered:
            who = self.problem.oracle_name
            raise InputError(f"There is no answer to compare with: on {name}, the {who} {case.unanswered}.")
        return case

    def is_legal(self, case: Case) -> bool:
        return case.size <= self.problem.largest and self.problem.objection(**case.input) is None

    def trial(self, case: Case, outcome: Outcome) -> Trial:
        if case.unanswered:
            return Trial(case, outcome, right=True)
        if outcome.ending != "returned" or outcome.oddity:
            return Trial(case, outcome, right=False)
        if not case.checked:
            return Trial(case, outcome, right=True)
        answer, complaint = self.as_judged(outcome.value), None
        if self._has_fractions:
            answer = rounded_to(case.expected, answer)
        if answer is not outcome.value:
            outcome = outcome._replace(value=answer)
        if self.problem.check:
            complaint = self.problem.signature.answer_type.objection(answer, "the answer")
            complaint = complaint or self.problem.check(answer, **case.input)
            right = complaint is None
        else:  # to Python, True and 1.0 are both equal to 1
            right = answer == case.expected and (self._only_text or repr(answer) == repr(case.expected))
        if not right and len(repr(answer)) > _SHOWN_CHARACTERS + 10 * len(repr(case.expected)):
            outcome = outcome._replace(value=None, oddity="a value far larger than any right answer")
        elif not right and not complaint:
            complaint = complaint_about(answer, case, self.problem.signature)
        return Trial(case, outcome, right, complaint)

    def as_judged(self, answer: Any) -> Any:
        signature = self.problem.signature
        if signature.any_order and isinstance(answer, list):
            return in_order(answer)
        if signature.answer_type.kind == "bool" and self.problem.version > 1 and repr(answer) in ("None", "0", "1"):
            return bool(answer)  # a search that falls off its end has found nothing
        return answer

    def run(self, case: Case, runner: Runner, mode: Mode) -> Trial:
        [outcome] = runner.run([case.input], mode)
        return self.trial(case, outcome)

    def run_until_wrong(
        self, cases: Sequence[Case], runner: Runner, mode: Mode, seconds: float = inf
    ) -> Failure | None:
        """The first case that fails, in one loaded solution. The search is given up after that much CPU time."""
        inputs = [case.input for case in cases]
        with closing(runner.run(inputs, mode)) as outcomes:
            for index, (case, outcome) in enumerate(zip(cases, outcomes, strict=True)):
                if (seconds := seconds - outcome.seconds) < 0:
                    break
                if not (trial := self.trial(case, outcome)).right:
                    return Failure(trial, inputs[:index])
        return None


@functools.cache
def suite_of(problem: Problem, seed: int, build: Build = in_child_processes) -> Suite:
    """A shared suite, so that the cases and their answers are worked out once for many files."""
    return Suite(problem, seed, build)


def spread(cases: Sequence[Case], count: int) -> list[Case]:
    """That many of the cases, from all along the list."""
    return list(cases) if len(cases) <= count else [cases[index * len(cases) // count] for index in range(count)]


def _cached(problem: Problem, slot: str, key: object, make: Callable[[], _Value]) -> _Value:
    """The plain data that `make` gives, now or in an earlier run with the same key."""
    value: _Value | None = look_up(problem, slot, key)
    if value is None:
        store(problem, slot, key, value := make())
    return value


def cached_cases(problem: Problem, slot: str, key: object, make: Callable[[], list[Case]]) -> list[Case]:
    return [*map(Case._make, _cached(problem, slot, key, lambda: [*map(tuple, make())]))]


def look_up(problem: Problem, slot: str, key: object) -> Any:
    """The value that was stored in the slot for this key and this code, or else None."""
    return cache.look_up(*_place(problem, slot, key)) if _is_cached(problem) else None


def store(problem: Problem, slot: str, key: object, value: Any) -> None:
    if _is_cached(problem):
        cache.store(*_place(problem, slot, key), value)


def _is_cached(problem: Problem) -> bool:
    return catalog.is_shipped(problem) or bool(problem.trusted_file)


def _place(problem: Problem, slot: str, key: object) -> tuple[str, str]:
    name = problem.name if catalog.is_shipped(problem) else f"own/{problem.signature.method}"
    return f"cases/{name}-{slot}", cache.key(_as_loaded(problem), problem.folder / FILE, key)


@functools.cache
def _as_loaded(problem: Problem) -> str:
    """A digest of the kata's files, made once: a process goes on with the kata that it has loaded."""
    if not (trusted := problem.trusted_file):
        return cache.key(problem.folder)
    return cache.key(trusted, *catalog.own_files(problem))  # its folder may also hold hand-ins and results
