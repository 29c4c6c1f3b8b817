"""Finds the words that a unified diff changes, so that a page can mark them."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import Literal, NamedTuple

_HEADER_LINES = 2  # that name the files


class DiffLine(NamedTuple):
    kind: Literal["header", "same", "removed", "added"]
    pieces: Sequence[tuple[str, bool]]  # of its text, each with whether it is what changed


def marked_diff(lines: Sequence[str]) -> Iterator[DiffLine]:
    yield from (DiffLine("header", [(line, False)]) for line in lines[:_HEADER_LINES])
    for is_change, run in groupby(lines[_HEADER_LINES:], lambda line: line.startswith(("-", "+"))):
        if is_change:
            yield from _changed(list(run))
        else:
            yield from (DiffLine("header" if line.startswith("@") else "same", [(line, False)]) for line in run)


def _changed(run: list[str]) -> Iterator[DiffLine]:
    """Where as many lines go as come, each is compared with its counterpart. Otherwise whole lines are the change."""
    removed, added = ([line for line in run if line[0] == sign] for sign in "-+")
    if len(removed) != len(added):
        yield from (DiffLine("removed" if line[0] == "-" else "added", [(line, False)]) for line in run)
        return
    pairs = [_compared(old, new) for old, new in zip(removed, added, strict=True)]
    yield from (old for old, _ in pairs)
    yield from (new for _, new in pairs)


def _compared(old: str, new: str) -> tuple[DiffLine, DiffLine]:
    before, after = (re.findall(r"\w+|[<>=!]=|.", line[1:]) for line in (old, new))
    going, coming = [("-", False)], [("+", False)]
    for tag, start, end, new_start, new_end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        going.append(("".join(before[start:end]), tag != "equal"))
        coming.append(("".join(after[new_start:new_end]), tag != "equal"))
    return DiffLine("removed", going), DiffLine("added", coming)
