"""Turns a report into points."""

import math
import tomllib
from dataclasses import dataclass
from pathlib import Path

from judge.model.errors import InputError
from judge.model.report import Report
from judge.sources.toml import read_toml

VERSION = 1
_DEFAULT = Path(__file__).with_suffix(".toml")


@dataclass(frozen=True)
class Score:
    """Points for correctness, stack and growth."""

    earned: dict[str, float]
    most: dict[str, float]

    @property
    def total(self) -> float:
        return round(sum(self.earned.values()), 2)

    @property
    def out_of(self) -> float:
        return round(sum(self.most.values()), 2)


@dataclass(frozen=True)
class Rubric:
    points: dict[str, dict[str, float]]

    @property
    def most(self) -> dict[str, float]:
        return {part: max(points.values()) for part, points in self.points.items()}

    def score(self, report: Report | None) -> Score:
        earned = dict.fromkeys(self.points, 0.0)
        if report and report.verdict == "accepted":
            earned["correctness"] = self.points["correctness"]["accepted"]
            # One that is deep, and too slow to be tried on large inputs, is no worse than one that overflows.
            stack = "unsafe" if report.stack.verdict == "skipped" else report.stack.verdict
            earned["stack"] = self.points["stack"][stack]
            growth = "within" if report.growth.verdict == "skipped" else report.growth.verdict  # it has no bound
            earned["growth"] = self.points["growth"][growth]
        elif report and report.correctness.total:
            share = report.correctness.passed / report.correctness.total
            # Rounded down, so that one failed case in thousands still shows.
            earned["correctness"] = math.floor(self.points["correctness"]["partial"] * share * 10) / 10
        return Score(earned, self.most)


def load_rubric(path: Path | None = None) -> Rubric:
    """The default rubric, with whatever the teacher's file replaces in it."""
    points = tomllib.loads(_DEFAULT.read_text(encoding="utf-8"))
    del points["version"]
    if path is None:
        return Rubric(points)
    own = read_toml(path)
    if not own:
        raise InputError(f"{path} is empty.")
    if (version := own.pop("version", VERSION)) != VERSION:
        raise InputError(f"{path} is a rubric of version {repr(version)[:40]}, and this judge reads version {VERSION}.")
    for part, values in own.items():
        if part not in points or not isinstance(values, dict):
            raise InputError(f"{path} has {part!r}, but a rubric's sections are [{'], ['.join(points)}].")
        for key, value in values.items():
            if key not in points[part]:
                raise InputError(f"{path}: [{part}] has {key!r}, but takes {', '.join(points[part])}.")
            if type(value) not in (int, float) or not 0 <= value <= 1e6:
                raise InputError(f"{path}: {part}.{key} is {repr(value)[:40]}, but should be a number, 0 or more.")
        # What is left out keeps its share of the best result's points.
        best, usual = next(iter(points[part].items()))
        points[part] = {
            key: round(each * values.get(best, usual) / usual, 2) for key, each in points[part].items()
        } | values
    correctness = points["correctness"]
    if correctness["partial"] > correctness["accepted"]:
        raise InputError(f"{path}: correctness.partial is more than correctness.accepted.")
    return Rubric(points)
