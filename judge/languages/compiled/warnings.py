"""The compiler's warnings, as notes to show beside a failure."""

from collections.abc import Iterable

from judge.languages.source import Source
from judge.model.report import Note, sentence

_MOST = 3


def as_notes(warnings: Iterable[tuple[int, str]], source: Source) -> tuple[Note, ...]:
    """The first few that are for the user's own lines, each cause once."""
    lines: dict[str, int] = {}
    for line, cause in warnings:
        if 0 < line <= len(source.lines):
            lines.setdefault(cause, line)
    first = list(lines.items())[:_MOST]
    return tuple(Note(sentence(f"The compiler warns: {cause}"), line, only_if_rejected=True) for cause, line in first)
