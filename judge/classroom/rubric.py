"""Turns a result into points."""

import math
import statistics
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

from judge.classroom.result import Result
from judge.model.errors import InputError
from judge.sources.text import read_toml

VERSIONS = (1, 2)
_PARTS = ("correctness", "stack", "growth")
# A section, and its results from the best to the worst.
_RANKS = (
    ("correctness", ("accepted", "partial")),
    ("correctness", ("accepted", "one_edit", "two_edits")),
    ("stack", ("safe", "raised_limit", "unsafe")),
    ("growth", ("within", "unclear", "exceeds")),
)


@dataclass(frozen=True)
class Score:
    """Points for correctness, stack and growth."""

    earned: dict[str, float]
    most: dict[str, float]
    # For a rejected solution under version 2: what its groups of cases earn, and what being nearly right does.
    for_groups: float | None = None
    for_edits: float = 0
    late_penalty: float = 0
    most_for_groups: float = 0
    late_rule: dict[str, float] = field(default_factory=dict)

    @property
    def total(self) -> float:
        return round(sum(self.earned.values()) - self.late_penalty, 2)


@dataclass(frozen=True)
class Rubric:
    version: int
    points: dict[str, dict[str, float]]

    def __post_init__(self) -> None:
        if self.version not in VERSIONS or _keys(self.points) != _keys(_default_points(self.version)):
            raise ValueError("the rubric lacks some points, or has unknown ones")

    @property
    def most(self) -> dict[str, float]:
        return {part: max(self.points[part].values()) for part in _PARTS}

    @property
    def has_late_penalty(self) -> bool:
        return any(self.points.get("late", {}).values())

    def objection(self) -> str | None:
        """Why no marks should be given by this rubric, or None if it is usable."""
        for part, results in _RANKS:
            points = self.points[part]
            for better, worse in pairwise(each for each in results if each in points):
                if points[worse] > points[better]:
                    return (
                        f"{part}.{worse} ({points[worse]:g}) is more than {part}.{better} ({points[better]:g}), "
                        "so a worse solution would earn more."
                    )
        return "late.percent is more than 100." if self.points.get("late", {}).get("percent", 0) > 100 else None

    def score(self, result: Result, late: bool = False) -> Score:
        earned, correctness = dict.fromkeys(_PARTS, 0.0), self.points["correctness"]
        for_groups, for_edits = None, 0.0
        if result.verdict == "accepted":
            earned["correctness"] = correctness["accepted"]
            # One that is deep, and too slow to be tried on large inputs, is no worse than one that overflows.
            earned["stack"] = self.points["stack"]["unsafe" if result.stack == "skipped" else result.stack]
            growth = "within" if result.growth == "skipped" else result.growth  # it has no bound
            earned["growth"] = self.points["growth"][growth]
        elif self.version == 1 and result.total:
            # Rounded down, so that one failed case in thousands still shows.
            earned["correctness"] = math.floor(correctness["partial"] * (result.passed / result.total) * 10) / 10
        # A file that does not compile has only edits.
        elif self.version > 1 and (result.groups or result.edits in (1, 2)):
            for_groups = round(
                correctness["partial"] * statistics.fmean([each.credit for each in result.groups] or [0]), 2
            )
            for_edits = {1: correctness["one_edit"], 2: correctness["two_edits"]}.get(result.edits, 0)
            earned["correctness"] = max(for_groups, for_edits)
        penalty = self._late_penalty(sum(earned.values())) if late and self.has_late_penalty else 0
        return Score(
            earned, self.most, for_groups, for_edits, penalty, correctness["partial"], self.points.get("late", {})
        )

    def _late_penalty(self, earned: float) -> float:
        late = self.points["late"]
        return round(min(earned, earned * late["percent"] / 100 + late["points"]), 2)


def load_rubric(path: Path | None = None) -> Rubric:
    """The default rubric, with whatever the teacher's file replaces in it."""
    if path is None:
        return Rubric(VERSIONS[-1], _default_points(VERSIONS[-1]))
    own = read_toml(path)
    if not own:
        raise InputError(f"{path} is empty.")
    version = own.pop("version", VERSIONS[-1])
    if version not in VERSIONS:
        raise InputError(f"{path} is a rubric of version {repr(version)[:40]}, and this judge reads 1 and 2.")
    points = _default_points(int(version))
    for part, values in own.items():
        _check(part, values, points, path)
        points[part] = (points[part] if part == "late" else _scaled(points[part], values)) | values
    rubric = Rubric(int(version), points)
    if objection := rubric.objection():
        raise InputError(f"{path}: {objection}")
    return rubric


def _default_points(version: int) -> dict[str, dict[str, float]]:
    points = read_toml(Path(__file__).parent / "rubrics" / f"{version}.toml")
    del points["version"]
    return points


def _keys(points: dict[str, dict[str, float]]) -> set[tuple[str, str]]:
    return {(part, key) for part in points for key in points[part]}


def _scaled(usual: dict[str, float], own: dict[str, float]) -> dict[str, float]:
    """Scales a part's default points, so that each keeps its share of the teacher's points for the best result."""
    best, points = next(iter(usual.items()))
    return {key: round(each * own.get(best, points) / points, 2) for key, each in usual.items()}


def _check(part: str, values: Any, points: dict[str, dict[str, float]], path: Path) -> None:
    newest = _default_points(VERSIONS[-1])
    if part not in newest or not isinstance(values, dict):
        raise InputError(f"{path} has {part!r}, but a rubric's sections are [{'], ['.join(newest)}].")
    if part not in points:
        raise InputError(f"{path}: [{part}] needs the line `version = {VERSIONS[-1]}` at the top.")
    for key, value in values.items():
        if key not in newest[part]:
            raise InputError(f"{path}: [{part}] has {key!r}, but takes {', '.join(points[part])}.")
        if key not in points[part]:
            raise InputError(f"{path}: {part}.{key} needs the line `version = {VERSIONS[-1]}` at the top.")
        if type(value) not in (int, float) or not 0 <= value <= 1e6:
            raise InputError(f"{path}: {part}.{key} is {repr(value)[:40]}, but should be a number, 0 or more.")
