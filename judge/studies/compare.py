"""Judges several solutions, then measures them in turn on the same inputs."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from statistics import median

from judge.checks.options import COMPARISON, Options
from judge.checks.suite import Suite
from judge.judging import judge_text
from judge.languages.register import in_child_processes
from judge.languages.source import Source
from judge.model.outcome import Outcome
from judge.model.problem import Problem
from judge.model.report import Report
from judge.model.trial import Case
from judge.runners.limits import RECURSION_LIMIT, Limits
from judge.runners.runner import Mode, OpenRunner, Runner
from judge.sources.solution_file import files_beside
from judge.studies.entrants import Entrant

ROUNDS = 5
# A slow solution is timed in fewer rounds.
_SECONDS_FOR_ROUNDS = 0.5
_LEAST_ROUNDS = 3
# Tracing memory walks the whole stack at each allocation, so only the smaller inputs get it.
_MEMORY_SIZES = 3
# Two copies of one solution can differ by nearly this much.
_LEAST_LEAD = 1.15


@dataclass(frozen=True)
class Sample:
    """What one solution needs on one input of a comparison."""

    size: int
    label: str
    seconds: tuple[float, ...]  # in the order of the rounds
    depth: int | None
    frontier: int | None
    bytes: int | None

    @property
    def median(self) -> float:
        return sorted(self.seconds)[len(self.seconds) // 2]


@dataclass(frozen=True)
class Contender:
    name: str
    report: Report
    samples: tuple[Sample, ...] = ()


@dataclass(frozen=True)
class Comparison:
    contenders: tuple[Contender, ...]
    bound: str
    unit: str
    recursion_limit: int
    fastest: str | None
    conclusion: str


def compare(entrants: Sequence[Entrant], suite: Suite) -> Comparison:
    problem, shape = suite.problem, suite.problem.shapes[0]
    cases = [case for step in shape.steps if (case := suite.sketch(shape, step)).size <= problem.largest]
    runners: dict[str, Runner] = {}
    with ThreadPoolExecutor() as threads, ExitStack() as children:
        reports, footprints = [], []
        for each in entrants:  # while one is being judged, the one before it is being measured
            report, open_runner = _judged(each, suite)
            reports.append(report)
            if open_runner:
                runners[each.name] = children.enter_context(closing(open_runner()))
                footprints.append(threads.submit(_footprints, runners[each.name], cases))
        measured = [future.result() for future in footprints]
        rounds = _time_in_turn([*runners.values()], cases)

    samples = {name: _samples(cases, rounds[index], measured[index]) for index, name in enumerate(runners)}
    contenders = tuple(
        Contender(each.name, report, samples.get(each.name, ())) for each, report in zip(entrants, reports, strict=True)
    )
    return Comparison(contenders, problem.bound, problem.unit, RECURSION_LIMIT, *_conclude(contenders))


def _judged(entrant: Entrant, suite: Suite) -> tuple[Report, OpenRunner | None]:
    """With the means to run an accepted solution further, without compiling it again."""
    built: list[OpenRunner] = []

    def build(source: Source, problem: Problem, limits: Limits) -> OpenRunner:
        open_runner = in_child_processes(source, problem, limits)
        built.append(open_runner)
        return open_runner

    options = Options(COMPARISON, entrant.entry, files_beside(Path(entrant.file)))
    report = judge_text(entrant.text, entrant.file, suite, options, build)
    return report, built[0] if report.verdict == "accepted" else None


def _footprints(runner: Runner, cases: list[Case]) -> list[tuple[Outcome, Outcome | None]]:
    inputs = [case.input for case in cases]
    depths = list(runner.run(inputs, Mode(measure="depth", fresh=True, seconds=20)))
    return list(zip_longest(depths, runner.run(inputs[:_MEMORY_SIZES], Mode(measure="memory", fresh=True))))


def _time_in_turn(runners: Sequence[Runner], cases: list[Case]) -> list[list[list[float]]]:
    """Seconds by solution, round and input. One runs at a time, and each round starts with another."""
    rounds: list[list[list[float]]] = [[] for _ in runners]
    for turn in range(ROUNDS):
        for offset in range(len(runners)):
            index = (turn + offset) % len(runners)
            if turn < _LEAST_ROUNDS or sum(map(sum, rounds[index])) < _SECONDS_FOR_ROUNDS:
                outcomes = runners[index].run([case.input for case in cases], Mode(measure="time", fresh=True))
                rounds[index].append([outcome.seconds for outcome in outcomes])
    return rounds


def _samples(
    cases: list[Case], rounds: list[list[float]], footprints: list[tuple[Outcome, Outcome | None]]
) -> tuple[Sample, ...]:
    samples = []
    for case, seconds, (calls, memory) in zip(cases, zip(*rounds, strict=True), footprints, strict=True):
        work = calls.work if calls.ending == "returned" else None
        size = memory.heap_bytes + work.stack_bytes if work and memory and memory.heap_bytes else None
        depth, frontier = (work.depth, work.frontier or None) if work else (None, None)
        samples.append(Sample(case.size, case.label, seconds, depth, frontier, size))
    return tuple(samples)


def _conclude(contenders: Sequence[Contender]) -> tuple[str | None, str]:
    timed = sorted((each for each in contenders if each.samples), key=lambda each: each.samples[-1].median)
    if len(timed) < 2:
        return None, "It takes two accepted solutions to compare speed."
    best, label = timed[0], timed[0].samples[-1].label
    level = [other.name for other in timed[1:] if not leads(best.samples[-1].seconds, other.samples[-1].seconds)]
    if level:
        return None, f"No winner at {label}: {' and '.join([best.name, *level])} are within the noise of each other."
    lead = timed[1].samples[-1].median / best.samples[-1].median
    return best.name, f"{best.name} is the fastest at {label} in every round, by {lead:.1f}x."


def leads(seconds: Sequence[float], others: Sequence[float]) -> bool:
    """Whether it is faster in every round, and by more than the noise."""
    every_round = all(0 < own < other for own, other in zip(seconds, others, strict=False))
    return every_round and median(others) > _LEAST_LEAD * median(seconds) and median(others) > max(seconds)
