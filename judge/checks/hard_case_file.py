"""The file in a kata's folder that holds the hard cases which the search has found."""

import gzip
import hashlib
import json
import zlib
from typing import NamedTuple

from judge import catalog
from judge.files import write_whole
from judge.model.errors import InputError
from judge.model.problem import Problem
from judge.model.value_types import Input

FILE = catalog.HARD_CASES
_VERSION = 1


class HardCases(NamedTuple):
    source: str  # a digest of the kata and the references that they were found for
    cases: list[tuple[str, Input]]  # each input with its name
    shapes: dict[str, list[Input]]  # by name, ever larger inputs of one design


def read_hard_cases(problem: Problem) -> HardCases:
    """The stored hard cases that still fit the kata, which may have changed since they were found."""
    path = problem.folder / FILE
    if not path.exists():
        return HardCases("", [], {})
    try:
        stored = json.loads(gzip.decompress(path.read_bytes()))
        if stored["version"] != _VERSION:
            raise InputError(f"{path} has version {stored['version']}, and this judge reads {_VERSION}. Upgrade it.")
        source, cases = str(stored["source"]), [(str(each["name"]), dict(each["input"])) for each in stored["cases"]]
        shapes = {str(each["name"]): [*map(dict, each["inputs"])] for each in stored["shapes"]}
    except (OSError, EOFError, zlib.error, ValueError, TypeError, KeyError):
        raise InputError(f"{path} is damaged. Delete it, and `judge verify` makes it again.") from None
    if not problem.states_its_rules and source != source_digest(problem):  # nothing tells what is still legal
        return HardCases("", [], {})
    return HardCases(
        source,
        [(name, arguments) for name, arguments in cases if fits(arguments, problem)],
        {name: inputs for name, inputs in shapes.items() if inputs and fits(inputs[0], problem)},
    )


def write_hard_cases(problem: Problem, found: HardCases) -> None:
    write_whole(problem.folder / FILE, hard_cases_data(found))


def hard_cases_data(found: HardCases) -> bytes:
    stored = {
        "version": _VERSION,
        "source": found.source,
        "cases": [{"name": name, "input": arguments} for name, arguments in found.cases],
        "shapes": [{"name": name, "inputs": inputs} for name, inputs in found.shapes.items()],
    }
    return gzip.compress(json.dumps(stored, separators=(",", ":")).encode(), mtime=0)


def source_digest(problem: Problem) -> str:
    """A digest of the kata and its references, which does not depend on line ends."""
    files = [problem.folder / "problem.py", *catalog.references(problem).values()]
    return hashlib.sha256(ascii([path.read_bytes().split() for path in files]).encode()).hexdigest()


def fits(arguments: Input, problem: Problem) -> bool:
    """Whether the arguments are a legal input of this kata."""
    types = problem.signature.parameter_types
    if arguments.keys() != types.keys() or any(types[name].objection(arguments[name], name) for name in types):
        return False
    return not problem.objection(**arguments) and problem.size(**arguments) <= problem.largest
