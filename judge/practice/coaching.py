"""A kata's hints, and its questions for a mock interview."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from judge.catalog import read_kata_file
from judge.model.errors import InputError
from judge.model.problem import Problem


@dataclass(frozen=True)
class Coaching:
    hints: list[str]
    # Questions for a mock interview, by the kind of result that they follow.
    follow_ups: dict[str, list[str]]


def load_coaching(problem: Problem) -> Coaching:
    path = problem.folder / "coaching.toml"
    try:
        fields = tomllib.loads(read_kata_file(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None
    hints = fields.get("hints")
    if not isinstance(hints, list) or not hints or not all(isinstance(hint, str) and hint.strip() for hint in hints):
        raise InputError(f"{path} needs `hints`, a list of texts.")
    usual = tomllib.loads(read_kata_file(Path(__file__).with_name("follow_ups.toml")))
    return Coaching([hint.strip() for hint in hints], usual | fields.get("follow_ups", {}))
