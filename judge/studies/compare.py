"""Judges several solutions, then measures them on the same inputs."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from statistics import median
from typing import Literal, NamedTuple

from judge.checks.suite import Suite
from judge.languages.language import Capabilities, Program
from judge.languages.register import capabilities_of, in_child_processes
from judge.languages.source import Source
from judge.model.errors import InputError
from judge.model.outcome import Case, Ending, Work
from judge.model.problem import Problem, Shape
from judge.model.report import Report
from judge.runners.budget import Budget
from judge.runners.runner import Mode, Runner
from judge.studies.entrants import Entrant
from judge.studies.timing import ROUNDS_FOR_A_WINNER, Machine, Timed, leads, this_machine, time_in_turn

MOST_SIZES = 8
# Python's tracing of memory walks the whole stack at each allocation.
_MOST_SIZE_TIMES_DEPTH = 8_000_000
_MEASURING = Mode(measure="depth", fresh=True, seconds=Budget.MEASURING_SECONDS, wants_value=False)


@dataclass(frozen=True)
class Sample:
    """What one solution needs on one input of a comparison."""

    size: int
    label: str
    depth: int | None = None
    frontier: int | None = None
    bytes: int | None = None  # at the peak
    allocated: int | None = None  # in all, where the peak cannot be had
    is_too_deep_to_weigh: bool = False
    seconds: tuple[float, ...] = ()  # in the order of the rounds

    @property
    def median(self) -> float:
        return median(self.seconds)


@dataclass(frozen=True)
class Contender:
    name: str
    report: Report
    samples: tuple[Sample, ...] = ()  # up to the first input that it could not finish
    ending: Ending = "out_of_time"  # on that input, if there is one


@dataclass(frozen=True)
class Ranking:
    """Who is the fastest, on the largest input that all could finish."""

    kind: Literal["winner", "level", "same_code", "few_rounds", "alone"]
    label: str = ""
    names: tuple[str, ...] = ()  # the quickest first
    lead: float = 1


@dataclass(frozen=True)
class Comparison:
    contenders: tuple[Contender, ...]
    problem: Problem
    shape: Shape
    labels: tuple[str, ...]
    rounds: int
    machine: Machine
    ranking: Ranking

    @property
    def fastest(self) -> str | None:
        return self.ranking.names[0] if self.ranking.kind == "winner" else None


class _Built(NamedTuple):
    source: Source
    program: Program


def shape_named(name: str | None, suite: Suite) -> Shape:
    problem, shapes = suite.problem, {each.name: each for each in suite.shapes}
    if not shapes:
        raise InputError(f"{problem.name} has no shapes, so there are no large inputs to compare solutions on.")
    if name and name not in shapes:
        raise InputError(f"{problem.name} has no shape {name!r}. Choose from: {', '.join(shapes)}.")
    return shapes[name] if name else suite.shapes[0]


def cases_of(shape: Shape, steps: Sequence[int], suite: Suite) -> list[Case]:
    """The cases at these steps of a shape or, without any, at its own steps that are within the kata's limits."""
    if not steps:
        cases = [suite.sketch(shape, step) for step in sorted(shape.steps)]
        return [case for case in cases if case.size <= suite.problem.largest] or cases[:1]
    known = (*shape.steps, *shape.counted, *shape.thorough_steps)
    least, most = min(*known, 8), max(known)
    if len(set(steps)) > MOST_SIZES or not all(least <= step <= most for step in steps):
        raise InputError(
            f"For the shape {shape.name}, --sizes takes up to {MOST_SIZES} numbers from {least} to {most}."
        )
    by_size = {case.size: case for case in (suite.sketch(shape, step) for step in sorted(steps))}
    return list(by_size.values())


def compare(entrants: Sequence[Entrant], suite: Suite, shape: Shape, cases: list[Case], rounds: int) -> Comparison:
    reports, built, measuring = {}, {}, {}
    with ThreadPoolExecutor() as threads:
        for each in entrants:  # while one is being judged, the one before it is being measured
            reports[each.name], ready = _judged(each, suite)
            if ready:
                built[each.name], measuring[each.name] = ready, threads.submit(_footprints, ready, cases)
    footprints = {name: future.result()[0] for name, future in measuring.items()}
    timed = [
        Timed(each.program, capabilities_of(each.source).needs_warm_up, cases[: len(footprints[name])])
        for name, each in built.items()
    ]
    contenders = {name: Contender(name, report) for name, report in reports.items()}
    for name, seconds in zip(built, time_in_turn(timed, rounds), strict=True):
        pairs = zip(footprints[name], seconds, strict=True)
        samples = tuple(replace(sample, seconds=tuple(times)) for sample, times in pairs if len(times) == rounds)
        ending = measuring[name].result()[1] if len(samples) == len(footprints[name]) else "out_of_time"
        contenders[name] = Contender(name, reports[name], samples, ending)
    return Comparison(
        contenders=tuple(contenders.values()),
        problem=suite.problem,
        shape=shape,
        labels=tuple(case.label for case in cases),
        rounds=rounds,
        machine=this_machine(each.source.language for each in built.values()),
        ranking=_ranking([each for each in contenders.values() if each.samples], built, rounds),
    )


def _judged(entrant: Entrant, suite: Suite) -> tuple[Report, _Built | None]:
    """Judges an entrant. An accepted one comes with its build, so that it can be measured without compiling again."""
    built: list[_Built] = []

    def build(source: Source, problem: Problem, budget: Budget) -> Program:
        program = in_child_processes(source, problem, budget)
        built.append(_Built(source, program))
        return program

    report = entrant.report(suite, build)
    return report, built[0] if report.verdict == "accepted" else None


def _footprints(built: _Built, cases: list[Case]) -> tuple[list[Sample], Ending]:
    """A sample for each case up to the first that the solution cannot finish, and how the last run ended."""
    samples: list[Sample] = []
    with closing(built.program.runner()) as runner:
        for case in cases:
            [calls] = runner.run([case.input], _MEASURING)
            if calls.ending != "returned" or not calls.work:
                return samples, calls.ending
            samples.append(_footprint(runner, case, calls.work, capabilities_of(built.source)))
    return samples, "returned"


def _footprint(runner: Runner, case: Case, work: Work, capabilities: Capabilities) -> Sample:
    sample = Sample(case.size, case.label, work.depth, work.frontier or None)
    if capabilities.weighs_each_allocation and case.size * work.depth > _MOST_SIZE_TIMES_DEPTH:
        return replace(sample, is_too_deep_to_weigh=True)
    [memory] = runner.run([case.input], replace(_MEASURING, measure="memory"))
    if memory.ending != "returned":
        return sample
    peak = memory.heap_bytes + work.stack_bytes if memory.heap_bytes else None
    return replace(sample, bytes=peak, allocated=memory.allocated_bytes)


def _ranking(timed: list[Contender], built: dict[str, _Built], rounds: int) -> Ranking:
    if len(timed) < 2:
        return Ranking("alone")
    last = min(len(each.samples) for each in timed) - 1
    best, *others = sorted(timed, key=lambda each: each.samples[last].median)
    own = best.samples[last]
    copies = [each.name for each in others if _is_same_code(built[best.name].source, built[each.name].source)]
    if copies:
        return Ranking("same_code", own.label, (best.name, *copies))
    if rounds < ROUNDS_FOR_A_WINNER:
        return Ranking("few_rounds", own.label)
    if level := [each.name for each in others if not leads(own.seconds, each.samples[last].seconds)]:
        return Ranking("level", own.label, (best.name, *level))
    return Ranking("winner", own.label, (best.name,), others[0].samples[last].median / own.median)


def _is_same_code(one: Source, other: Source) -> bool:
    """Whether two solutions are the same code. Two entries of one file count as different."""
    is_twin = one.language == other.language and one.lines == other.lines and one.entry == other.entry
    return is_twin and (one.joined or one).text == (other.joined or other).text and not one.modules
