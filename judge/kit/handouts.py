"""Loads a handout: a kata that has a table of answers in place of its code. classroom/handout.py writes one."""

import hashlib
import json
from functools import partial
from pathlib import Path
from typing import Any

from judge.model.errors import InputError
from judge.model.problem import Picture, Probe, Problem, SearchRules, Shape
from judge.model.report import Reading
from judge.model.signature import Signature
from judge.model.value_types import Input

VERSION = 1
ARCHIVE, INDEX = "data/cases.zip", "index.json"
_NO_ANSWER = "is left out of this copy, which has answers only for its own cases"
_UNKNOWN = {"size": 1, "label": "new", "objection": None, "picture": None, "values": {}}


def key_of(arguments: Input) -> str:
    return hashlib.sha256(json.dumps(arguments, sort_keys=True).encode()).hexdigest()[:24]


def handout(folder: Path) -> Problem:
    """The kata that `judge export --for students` wrote into a folder."""
    table = _Table(folder / ARCHIVE)
    index, search, reading = table.index, table.index["search"], table.index["reading"]
    return Problem(
        **index["as_they_are"],
        signature=_signature(index["signature"]),
        size=partial(table.fact, "size"),
        label=partial(table.fact, "label"),
        objection=partial(table.fact, "objection"),
        oracle=table.answer,
        cases=lambda random: [(name, table.input(key)) for name, key in index["cases"]],
        shapes=tuple(_shape(each, table) for each in index["shapes"]),
        examples=tuple(map(table.input, index["examples"])),
        teaching_inputs={name: table.input(key) for name, key in index["teaching_inputs"].items()},
        probes=tuple(Probe(*each) for each in index["probes"]),
        picture=table.picture if index["has_pictures"] else None,
        key=dict(index["key"]),
        search=search and SearchRules(*_as_tuples(search)),
        reading=reading and Reading(*_as_tuples(reading)),
    )


class _Table:
    """What is known of each input, by its key. A large one is a member of the archive, and is read only if needed."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.index = self._member(INDEX)
        if self.index["version"] != VERSION:
            raise InputError(f"{path} has version {self.index['version']}, and this judge reads {VERSION}. Upgrade it.")

    def fact(self, name: str, /, **arguments: Any) -> Any:
        return self.index["inputs"].get(key_of(arguments), _UNKNOWN)[name]

    def input(self, key: str) -> Input:
        arguments: Input = self._values(self.index["inputs"][key]["values"])["input"]
        return arguments

    def answer(self, /, **arguments: Any) -> Any:
        values = self._values(self.fact("values", **arguments))
        if "answer" not in values:
            raise InputError(_NO_ANSWER)
        return values["answer"]

    def picture(self, /, **arguments: Any) -> Picture:
        cells, *others = self.fact("picture", **arguments) or [[[]]]
        return Picture(arguments[cells] if isinstance(cells, str) else cells, *_as_tuples(others))

    def _values(self, stored: dict[str, Any] | str) -> Any:
        return self._member(stored) if isinstance(stored, str) else stored

    def _member(self, name: str) -> Any:
        from zipfile import ZipFile  # slow to import, and no other kata needs it

        with ZipFile(self._path) as archive:
            return json.loads(archive.read(name))


def _signature(fields: dict[str, Any]) -> Signature:
    plain = {name: value for name, value in fields.items() if name != "methods"}
    return Signature(**plain, methods=tuple(map(_signature, fields["methods"])))


def _shape(fields: dict[str, Any], table: _Table) -> Shape:
    keys = dict(fields["keys"])

    def build(step: int) -> Input:
        """Between two stored steps, it is the smaller one's input."""
        return table.input(keys[max((each for each in keys if each <= step), default=min(keys))])

    name, steps, title, thorough_steps, counted_steps = _as_tuples(fields["declared"])
    return Shape(name, build, steps, title, thorough_steps, counted_steps)


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value
