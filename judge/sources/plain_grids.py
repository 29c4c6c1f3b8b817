"""Cases as plain grids: rows of cells, and a line before or after them with the numbers for any other parameters."""

import re
from itertools import accumulate, pairwise
from typing import Any

from judge.model.signature import Signature
from judge.model.value_types import Misfit

_NUMBERS_ALONE = re.compile(r"[\[(]?[ \t]*-?[\d.]+([ \t,;]+-?[\d.]+)+[ \t,;]*[\])]?")


def plain_cases(text: str, signature: Signature) -> list[list[Any]]:
    """The values of each case, still as texts."""
    grid_name, *others = signature.parameters
    blocks: list[list[str]] = [[]]
    for line in map(str.strip, text.split("\n")):
        if line.strip(",; \t") and not re.fullmatch(rf"(?i){grid_name}[ \t]*[=:]?", line):
            blocks[-1].append(line)
        elif blocks[-1]:
            blocks.append([])
    blocks = [block for block in blocks if block]
    lines = [line for block in blocks for line in block]
    if not others:
        is_double_spaced = all(len(block) == 1 for block in blocks)
        return [[_rows(block, signature)] for block in ([lines] if is_double_spaced else blocks)]

    is_named = re.compile(rf"(?i)\W*(click|{'|'.join(others)})\b.").match
    if any(map(is_named, lines)):
        marks = [index for index, line in enumerate(lines) if is_named(line)]
    else:  # a line of numbers ends a case. It can be told from a row only if it ends a block, or the file
        ends = [end - 1 for end in accumulate(map(len, blocks))]
        marks = [index for index in ends if index and _NUMBERS_ALONE.fullmatch(lines[index])]
        if len(marks) < len(blocks) or min(map(len, blocks), default=0) < 2:
            marks = [index for index in marks if index == len(lines) - 1]
    if not marks:
        example = f"{others[0]} 0 0" if len(others) == 1 else " ".join(f"{name} 0" for name in others)
        if _ends_in_text(signature):
            example = f"{others[0]} ABC"
        raise Misfit(f'it needs a line such as "{example}" after the rows')
    if marks[0] == 0:
        grids = [lines[start + 1 : end] for start, end in pairwise([*marks, len(lines)])]
    elif marks[-1] == len(lines) - 1:
        grids = [lines[start + 1 : end] for start, end in pairwise([-1, *marks])]
    else:
        raise Misfit(f"the rows after its last line of numbers have no {others[0]}")
    return [[_rows(grid, signature), *_others(lines[mark], signature)] for grid, mark in zip(grids, marks, strict=True)]


def _rows(lines: list[str], signature: Signature) -> list[list[str]]:
    holds_numbers = next(iter(signature.parameter_types.values())).scalar == "int"
    spaced = holds_numbers and any(re.search(r"\d[\s,;]+\d", line) for line in lines)
    cell = r"[^\s,;|\"']+" if spaced else r"\d\.0+(?!\d)|[^\s,;|\"']"
    return [re.findall(cell, line) for line in lines]


def _ends_in_text(signature: Signature) -> bool:
    return [each.kind for each in signature.parameter_types.values()][1:] == ["str"]


def _others(line: str, signature: Signature) -> list[Any]:
    if _ends_in_text(signature):
        return [re.sub(r"^\W*\w+[\s=:,;]*", "", line).strip(" \t,;\"'")]
    numbers = re.findall(r"-?\d+(?:\.\d+)?", line)
    _, second, *_ = signature.parameter_types.values()
    return [numbers] if second.item else numbers
