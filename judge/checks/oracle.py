"""Where right answers come from: a kata's own function, or a trusted solution in a child process."""

import threading
import traceback
import weakref
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, NamedTuple, Protocol

from judge.languages.language import Build
from judge.languages.register import capabilities_of, load_source
from judge.languages.source import NothingToRun, Source
from judge.model.errors import InputError, UnclearEntry, Unready
from judge.model.outcome import Outcome
from judge.model.problem import Problem, Trusted
from judge.model.value_types import Input, Misfit, ValueType, cells, fit_an_int
from judge.runners.budget import Budget, Cap
from judge.runners.runner import Mode, Runner
from judge.sources.solution_file import files_beside, read_solution

TOO_SLOW = "is too slow, or never ends"
_FEW = 20
_FEWEST_ANSWERS = 60
_OWN_PROCESS = 1  # a browser has one sandbox for each number, and the solution needs the first


class Answer(NamedTuple):
    value: Any = None
    failure: str = ""  # what the oracle does in place of answering, such as "raises IndexError on line 7"


class Oracle(Protocol):
    def answers(self, inputs: Sequence[Input]) -> list[Answer]:
        """An answer, or a failure, for each input. Any thread may ask."""


def oracle_of(problem: Problem, build: Build) -> Oracle:
    if isinstance(problem.oracle, Trusted):
        return _TrustedSolution(problem, build)
    return _Function(problem.oracle)


def trusted_source(problem: Problem) -> Source:
    path = problem.trusted_file
    assert path
    read = partial(load_source, read_solution(path), path.name, problem.signature, beside=files_beside(path))
    try:
        return read()
    except UnclearEntry as unclear:  # all of its versions are trusted
        return read(unclear.guess)


class _Function(NamedTuple):
    function: Callable[..., Any]

    def answers(self, inputs: Sequence[Input]) -> list[Answer]:
        return [self._answer(each) for each in inputs]

    def _answer(self, arguments: Input) -> Answer:
        try:
            return Answer(self.function(**arguments))
        except InputError as reason:  # as from a handout
            return Answer(failure=str(reason))
        except Exception as error:
            line = traceback.extract_tb(error.__traceback__)[-1].lineno
            return Answer(failure=f"raises {type(error).__name__} on line {line}: {error}")


class _TrustedSolution:
    """It is confined like any other solution. Counted work decides what is too slow, so that no clock has a say."""

    def __init__(self, problem: Problem, build: Build) -> None:
        self._problem = problem
        self._build = build
        self._lock = threading.Lock()

    def answers(self, inputs: Sequence[Input]) -> list[Answer]:
        answers = [Answer(failure=TOO_SLOW)] * len(inputs)
        with self._lock:
            examples = [place for place, each in enumerate(inputs) if each in self._problem.examples]
            places = sorted({*examples, *self._quick_places(inputs)}) if inputs else []
            outcomes = self._runner.run([inputs[place] for place in places], self._mode) if places else ()
            for place, outcome in zip(places, outcomes, strict=True):
                answers[place] = _answer_in(outcome, self._problem.signature.answer_type)
        return answers

    def _quick_places(self, inputs: Sequence[Input]) -> list[int]:
        """The inputs that take few enough steps. Once all of them together have taken too many, the rest are left."""
        scale = Budget.STEPS_FOR_ONE_OF_PYTHONS if capabilities_of(self._source).is_fast else 1
        usual = (Budget.TRUSTED_STEPS_AMONG_MANY if len(inputs) > _FEW else Budget.TRUSTED_STEPS).times(scale)
        room = 2 * max(self._steps_of_examples)
        cap = Cap(usual.least + room, usual.per_unit, usual.most + room)
        places, left = [], Budget.TRUSTED_STEPS_IN_ALL * scale + _FEWEST_ANSWERS * min(self._steps_of_examples)
        with closing(self._counted(inputs, cap)) as outcomes:
            for place, outcome in enumerate(outcomes):
                if outcome.ending not in ("out_of_work", "out_of_time", "out_of_memory"):
                    places.append(place)
                # An overflow, or a run that ends its process, takes about as long as one that reaches the cap.
                left -= max(outcome.work.total if outcome.work else 0, outcome.was_stopped * cap.at(0))
                if left < 0:
                    break
        return places

    @cached_property
    def _steps_of_examples(self) -> list[int]:
        """Even a small input may take many, as when a table of a fixed size is filled."""
        examples = self._problem.examples
        outcomes = self._counted(examples, Budget.TRUSTED_STEPS) if examples else ()
        return [each.work.total for each in outcomes if each.work] or [0]

    def _counted(self, inputs: Sequence[Input], cap: Cap) -> Generator[Outcome, None, None]:
        return self._runner.run(inputs, replace(self._mode, measure="work", work_cap=cap, wants_value=False))

    @property
    def _mode(self) -> Mode:
        is_fresh = capabilities_of(self._source).starts_quickly
        return Mode(fresh=is_fresh, unless_costly=True, process=_OWN_PROCESS)

    @cached_property
    def _source(self) -> Source:
        try:
            return trusted_source(self._problem)
        except (NothingToRun, InputError) as reason:
            raise _cannot_run(reason) from None

    @cached_property
    def _runner(self) -> Runner:
        try:
            runner = self._build(self._source, self._problem, Budget(Budget.MEASURING_SECONDS, fixed=True)).runner()
        except NothingToRun as reason:
            raise _cannot_run(reason) from None
        weakref.finalize(self, runner.close)
        return runner


def _cannot_run(reason: Exception) -> Unready:
    return Unready(f"The trusted solution cannot be run. {reason}")


def _answer_in(outcome: Outcome, answer_type: ValueType) -> Answer:
    if outcome.ending in ("out_of_time", "out_of_memory"):
        return Answer(failure=TOO_SLOW)
    if outcome.ending != "returned":
        kind = outcome.error.kind if outcome.error else ""
        return Answer(failure=f"raises {kind} on line {outcome.line}" if kind and outcome.line else "crashes")
    try:
        value = _as_typed(outcome.value, answer_type)
    except Misfit:
        return Answer(failure=f"returns {outcome.oddity or repr(outcome.value)[:40]}, which is no {answer_type}")
    return Answer(value)


def _as_typed(value: Any, value_type: ValueType) -> Any:
    """An answer that does not fit its type shows that the input is not one of the problem's. Raises Misfit."""
    if value_type.scalar == "float":
        value = _as_fractions(value)
    if value_type.kind == "bool" and repr(value) in ("None", "0", "1"):
        value = bool(value)
    if value_type.objection(value, ""):
        raise Misfit
    if value_type.scalar == "int" and not fit_an_int(cells(value)):
        raise Misfit
    return value


def _as_fractions(value: Any) -> Any:
    if isinstance(value, list):
        return [*map(_as_fractions, value)]
    return float(value) if type(value) is int else value
