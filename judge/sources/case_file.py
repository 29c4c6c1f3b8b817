"""Reads a user's own cases: LeetCode's test-case text, JSON, or a plain grid with a line for the rest."""

import ast
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from judge.model.errors import InputError
from judge.model.problem import Problem
from judge.model.signature import Signature
from judge.model.value_types import Input, Misfit
from judge.sources.plain_grids import plain_cases
from judge.sources.text import read_text

MAX_MEGABYTES = 20  # a replay may need thousands of earlier inputs

# A case to judge, after any inputs that must run before it.
OwnCase = list[Input]

_NUMBER = r"-?\d+(?:\.\d+)?"
_TOKEN = re.compile(rf"[\[\]]|{_NUMBER}|true|false|\"[^\"]*\"|'[^']*'")
_COMMENT = re.compile(r"(?m)^[ \t]*(#|//|```).*")
_STRAIGHT_QUOTES = str.maketrans("\u201c\u201d\u2018\u2019", "\"\"''")


def read_cases(path: Path, problem: Problem) -> list[OwnCase]:
    """Every case in the file. If one cannot be used, none is."""
    cases = parse_cases(read_text(path, MAX_MEGABYTES), str(path), problem.signature)
    check_contract(cases, str(path), problem)
    return cases


def parse_cases(text: str, name: str, signature: Signature) -> list[OwnCase]:
    try:
        return _parse(text, signature)
    except Misfit as error:
        raise InputError(f"{name} is not a case: {error}.") from None
    except RecursionError:
        raise InputError(f"{name} is not a case: it is nested too deeply.") from None


def check_contract(cases: list[OwnCase], name: str, problem: Problem) -> None:
    for number, case in enumerate(cases, 1):
        for arguments in case:
            objection = problem.objection(**arguments)
            if not objection and problem.size(**arguments) > problem.largest:
                objection = f"its size is above {problem.largest:,}"
            if objection:
                which = f"Case {number} of {name}" if len(cases) > 1 else name
                raise InputError(f"{which} is outside the problem's contract: {objection}.")


def read_one_case(path: Path, problem: Problem) -> OwnCase:
    cases = read_cases(path, problem)
    if len(cases) > 1:
        raise InputError(f"{path} holds {len(cases):,} cases, and this command takes one.")
    return cases[0]


def case_text(arguments: Input, history: Sequence[Input]) -> str:
    """The JSON that `read_cases` reads back."""
    fields = dict(arguments)
    if history:
        fields["previous_input"] = history[-1]
    if len(history) > 1:
        fields["earlier_inputs"] = history[:-1]
    return json.dumps(fields, separators=(",", ":")) + "\n"


def _parse(text: str, signature: Signature) -> list[OwnCase]:
    text = _COMMENT.sub("", text).translate(_STRAIGHT_QUOTES).strip()
    if not text:
        raise Misfit("it is empty")
    if text.lstrip("[ \t\n").startswith("{"):
        return [_from_object(each, signature) for each in _objects(text)]
    if re.search(r"\[\s*\[", text) or not signature.starts_with_grid:
        return [[signature.conformed(values)] for values in _bracketed_cases(text, signature)]
    return [[signature.conformed(values)] for values in plain_cases(text, signature)]


def _objects(text: str) -> list[Any]:
    """One object, a list of them, or one on each line."""
    try:
        value = _literal(text)
    except Misfit:
        lines = [line for line in text.split("\n") if line.strip()]
        if not all(line.lstrip().startswith("{") for line in lines):
            raise
        return [_literal(line.rstrip(", ")) for line in lines]
    return list(value) if isinstance(value, list | tuple) else [value]


def _from_object(fields: Any, signature: Signature) -> OwnCase:
    if not isinstance(fields, dict):
        raise Misfit("it is not a JSON object")
    earlier = fields.get("earlier_inputs") or []
    if not isinstance(earlier, list):
        raise Misfit('"earlier_inputs" is not a list')
    before = [*earlier, fields["previous_input"]] if fields.get("previous_input") else earlier
    fields = fields["input"] if isinstance(fields.get("input"), dict) else fields
    if missing := [name for name in signature.parameters if name not in fields]:
        raise Misfit(f'it has no "{missing[0]}"')
    history = [arguments for each in before for arguments in _from_object(each, signature)]
    return [*history, signature.conformed([fields[name] for name in signature.parameters])]


def _bracketed_cases(text: str, signature: Signature) -> list[list[Any]]:
    """Values one after another, with or without `Input:` and `name =` before them, and `Output:` after."""
    text = re.sub(r"(?im)^[ \t]*(?:example|case|test)[ \t]*\d+[ \t]*:?", "", text)
    cases, count = [], len(signature.parameters)
    for part in re.split(r"(?im)^[ \t]*input\b:?", text):
        given, *after = re.split(r"(?im)^[ \t]*(?:output|expected)\b", part)
        if len(after) > 2 or any(len(_values(re.split("(?i)explanation", each)[0])) > 1 for each in after):
            raise Misfit('something follows an output: start each case with "Input:"')
        values = _values(re.sub(rf"(?i)\b(?:{'|'.join(signature.parameters)})[ \t]*[=:]", "", given))
        first_levels = next(iter(signature.parameter_types.values())).levels
        while values and all(_levels(each) > max(first_levels, 1) for each in values):
            values = [value for each in values for value in each]  # arguments, or cases, as one JSON list
        if len(values) % count:
            return [values]  # to be refused for its count
        cases += [values[start : start + count] for start in range(0, len(values), count)]
    return cases or [[]]


def _values(text: str) -> list[Any]:
    values, depth, start = [], 0, 0
    for token in _TOKEN.finditer(text):
        start = start if depth else token.start()
        depth += {"[": 1, "]": -1}.get(token[0], 0)
        if depth <= 0:
            values.append(_literal(text[start : token.end()]))
    if depth:
        raise Misfit("a bracket is not closed")
    return values


def _levels(value: Any) -> int:
    return 1 + _levels(value[0]) if isinstance(value, list) and value else int(value == [])


def _literal(text: str) -> Any:
    if re.search(r"(?<![\w\"'])(\d|0[xob])\w{100}", text):
        raise Misfit("a number in it is far too long")
    try:
        return json.loads(text)
    except ValueError as json_error:
        try:
            return ast.literal_eval(text.strip())  # as Python prints it, with single quotes
        except (ValueError, TypeError, SyntaxError, MemoryError):
            raise Misfit(f"it is not valid JSON ({json_error})") from None
