"""Reads a user's own case: LeetCode's test-case text, JSON, or a plain grid with a line for the rest."""

import ast
import json
import re
from pathlib import Path
from typing import Any

from judge.model.errors import InputError
from judge.model.problem import Problem, Signature
from judge.model.value_types import Input, Misfit
from judge.sources.text import read_text

MAX_MEGABYTES = 1


def read_case(path: Path, problem: Problem) -> list[Input]:
    """The case, after any that must run before it."""
    try:
        inputs = _parse(read_text(path, MAX_MEGABYTES), problem.signature)
    except Misfit as error:
        raise InputError(f"{path} is not a case: {error}.") from None
    for arguments in inputs:
        too_large = f"its size is above {problem.largest:,}"
        if objection := problem.objection(**arguments) or (problem.size(**arguments) > problem.largest and too_large):
            raise InputError(f"{path} is outside the problem's contract: {objection}.")
    return inputs


def case_text(arguments: Input, previous: Input | None) -> str:
    """The JSON that `read_case` reads back."""
    return json.dumps(arguments | ({"previous_input": previous} if previous else {})) + "\n"


def _parse(text: str, signature: Signature) -> list[Input]:
    text = (
        re.sub(r"(?m)^\s*(#|//|```).*", "", text).translate(str.maketrans("\u201c\u201d\u2018\u2019", "\"\"''")).strip()
    )
    if not text:
        raise Misfit("it is empty")
    if text.startswith("{"):
        return _from_object(_literal(text), signature)
    if re.search(r"\[\s*\[", text) or not signature.starts_with_grid:
        return [_typed(_bracketed_values(text, signature), signature)]
    return [_typed(_plain_values(text, signature), signature)]


def _from_object(fields: Any, signature: Signature) -> list[Input]:
    if not isinstance(fields, dict):
        raise Misfit("it is not a JSON object")
    previous = fields.get("previous_input")
    fields = fields["input"] if isinstance(fields.get("input"), dict) else fields
    if missing := [name for name in signature.parameters if name not in fields]:
        raise Misfit(f'it has no "{missing[0]}"')
    earlier = _from_object(previous, signature) if previous else []
    return [*earlier, _typed([fields[name] for name in signature.parameters], signature)]


def _bracketed_values(text: str, signature: Signature) -> list[Any]:
    """Values one after another, with or without `Input:` and `name =` before them."""
    text = re.split(r"(?im)^\s*(?:output|expected)\b", text)[0]
    text = re.sub(rf"(?i)^input:?|\b(?:{'|'.join(signature.parameters)})\s*[=:]", "", text)
    values, depth, start = [], 0, 0
    for token in re.finditer(r"[\[\]]|-?\d+|true|false|\"[^\"]*\"|'[^']*'", text):
        start = start if depth else token.start()
        depth += {"[": 1, "]": -1}.get(token[0], 0)
        if depth <= 0:
            values.append(_literal(text[start : token.end()]))
    if depth:
        raise Misfit("a bracket is not closed")
    if (
        len(values) == 1 < len(signature.parameters)
        and isinstance(values[0], list)
        and re.match(r"\s*\[\s*\[\s*\[", text)
    ):
        return values[0]  # the arguments as one JSON list
    return values


def _plain_values(text: str, signature: Signature) -> list[Any]:
    """Rows of cells, and one line, before or after them, with the numbers for any other parameters."""
    (grid_name, grid_type), *others = signature.parameter_types.items()
    lines = [line.strip() for line in text.split("\n") if line.strip(" \t,;")]
    lines = [line for line in lines if not re.fullmatch(rf"(?i){grid_name}\s*[=:]?", line)]
    rest: list[Any] = []
    if others:
        named = [line for line in lines if re.match(rf"(?i)\W*(click|{'|'.join(dict(others))})\b", line)]
        numbers_line = (named or lines or [""])[-1]
        if not named and (
            len(lines) < 2 or not re.fullmatch(r"[\[(]?\s*-?\d+([\s,;]+-?\d+)+[\s,;]*[\])]?", numbers_line)
        ):
            example = f"{others[0][0]} 0 0" if len(others) == 1 else " ".join(f"{name} 0" for name, _ in others)
            raise Misfit(f'it needs a line such as "{example}" after the rows')
        del lines[len(lines) - 1 - lines[::-1].index(numbers_line)]
        numbers = [int(number) for number in re.findall(r"-?\d{1,9}", numbers_line)]
        rest = [numbers] if others[0][1].item else numbers
    spaced = grid_type.scalar == "int" and any(re.search(r"\d[\s,;]+\d", line) for line in lines)
    cell = r"[^\s,;|\"']+" if spaced else r"[^\s,;|\"']"
    return [[re.findall(cell, line) for line in lines], *rest]


def _literal(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as json_error:
        try:
            return ast.literal_eval(text.strip())  # as Python prints it, with single quotes
        except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            raise Misfit(f"it is not valid JSON ({json_error})") from None


def _typed(values: list[Any], signature: Signature) -> Input:
    types = signature.parameter_types
    if len(values) != len(types):
        held = "1 value" if len(values) == 1 else f"{len(values)} values"
        raise Misfit(f"it should hold {' and '.join(types)}, but holds {held}")
    return {name: types[name].conformed(value, name) for name, value in zip(types, values, strict=True)}
