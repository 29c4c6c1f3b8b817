"""Makes a handout: a kata for students to practise on, which holds only data, and so none of the teacher's code."""

import json
from dataclasses import astuple
from typing import Any

from judge.checks.hard_case_file import FILE, hard_cases_data, read_hard_cases
from judge.checks.suite import Suite
from judge.kit.handouts import ARCHIVE, INDEX, VERSION, key_of
from judge.model.errors import InputError
from judge.model.outcome import Case
from judge.model.problem import Problem, Shape
from judge.model.signature import Signature
from judge.model.value_types import Input
from judge.packing import Files, zipped

_AS_THEY_ARE = ("version", "title", "largest", "teaches", "unit")
_MOST_IN_THE_INDEX = 2_000  # the size of an input
_PROBLEM_PY = b'''"""A kata to practise on. Give this folder to the judge with --problem."""

from pathlib import Path

from judge.kit import handout

PROBLEM = handout(Path(__file__).parent)
'''


def handout_files(problem: Problem) -> Files:
    if problem.check or problem.properties:
        what = "`check`" if problem.check else "`properties`"
        raise InputError(
            f"{problem.name} judges answers by its {what}, and a handout holds no code. "
            "To let students practise, give them the kata's folder without solutions/ and mistakes/, oracle and all."
        )
    suite, hard = Suite(problem, 0), read_hard_cases(problem)
    table = _Table(suite)
    for arguments in *(each for _, each in hard.cases), *(each for shape in hard.shapes.values() for each in shape):
        table.add(arguments)
    bound = {"power": suite.bound.power, "bound": suite.bound.words, "no_bound": suite.bound.no_bound}
    index = {
        "version": VERSION,
        "as_they_are": {name: getattr(problem, name) for name in _AS_THEY_ARE} | bound,
        "signature": _signature(problem.signature),
        "cases": [(case.name, table.add_case(case)) for case in suite.usual_cases],
        "shapes": [_shape(each, suite, table) for each in suite.shapes],
        "examples": [*map(table.add, problem.examples)],
        "teaching_inputs": {name: table.add(each) for name, each in problem.teaching_inputs.items()},
        "probes": problem.probes,
        "key": [*problem.key.items()],
        "has_pictures": bool(problem.picture),
        "search": problem.search and astuple(problem.search),
        "reading": problem.reading,
        "inputs": table.inputs,
    }
    texts = [path for name in ("statement.md", "coaching.toml") if (path := problem.folder / name).is_file()]
    files = {path.name: path.read_bytes() for path in texts}
    files |= {"problem.py": _PROBLEM_PY, ARCHIVE: zipped(table.members | {INDEX: _data(index)})}
    return files | ({FILE: hard_cases_data(hard)} if hard.cases or hard.shapes else {})


class _Table:
    def __init__(self, suite: Suite) -> None:
        self._suite = suite
        self.inputs: dict[str, dict[str, Any]] = {}
        self.members: Files = {}

    def add(self, arguments: Input) -> str:
        return self.add_case(self._suite.case("", arguments))

    def add_case(self, case: Case) -> str:
        key, values = key_of(case.input), {"input": case.input}
        if case.checked and not case.unanswered:
            values["answer"] = case.expected
        elif key in self.inputs:
            return key
        if is_large := case.size > _MOST_IN_THE_INDEX:
            self.members[f"{key}.json"] = _data(values)
        self.inputs[key] = {
            "size": case.size,
            "label": case.label,
            "objection": self._suite.problem.objection(**case.input),
            "picture": self._picture(case),
            "values": f"{key}.json" if is_large else values,
        }
        return key

    def _picture(self, case: Case) -> list[Any] | None:
        draw = self._suite.problem.picture
        if not draw or not self._suite.is_legal(case):
            return None
        each = draw(**case.input)
        cells = next((name for name, value in case.input.items() if value == each.cells), each.cells)
        return [cells, each.start, each.plain, each.places, each.links, each.badges]


def _shape(shape: Shape, suite: Suite, table: _Table) -> dict[str, Any]:
    """Each step that a judging may ask for by its number, and the largest legal one."""
    usual = sorted({*shape.steps, *shape.counted})
    largest = suite.largest_legal_step(shape, range(usual[0], usual[-1] + 1))
    cases = {step: suite.step(shape, step) for step in (*usual, largest) if step is not None}
    for step in set(shape.thorough_steps) - set(cases):
        sketch = suite.sketch(shape, step)
        cases[step] = suite.step(shape, step) if suite.is_legal(sketch) else sketch
    return {
        "declared": [shape.name, shape.steps, shape.title, shape.thorough_steps, shape.counted_steps],
        "keys": [(step, table.add_case(cases[step])) for step in sorted(cases)],
    }


def _signature(signature: Signature) -> dict[str, Any]:
    names = ("method", "parameters", "returns", "in_place", "any_order")
    return {name: getattr(signature, name) for name in names} | {"methods": [*map(_signature, signature.methods)]}


def _data(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()
