"""A submission, ready to run."""

import ast
from dataclasses import dataclass
from typing import Literal

from judge.model.report import Note


@dataclass(frozen=True)
class Entry:
    """A function that could be the solution."""

    path: tuple[str, ...]  # the classes around it, then its own name
    line: int
    # "method" is called on a new instance, and "function" as it is. "loose" has `self` but no class.
    call: Literal["method", "function", "loose"]

    @property
    def name(self) -> str:
        return ".".join(self.path)


@dataclass(frozen=True)
class Source:
    name: str
    lines: tuple[str, ...]
    # The top-level statements to run. Their line numbers are those of the user's file.
    statements: tuple[ast.stmt, ...]
    entry: Entry
    notes: tuple[Note, ...]
    language: str = "python"
    text: str = ""  # for a compiler, in place of the statements


class NothingToRun(Exception):
    """The file was read, and gets its verdict without being run."""

    def __init__(
        self,
        verdict: Literal["compile_error", "not_started"],
        message: str,
        line: int | None = None,
        lines: tuple[str, ...] = (),
    ) -> None:
        super().__init__(message)
        self.verdict = verdict
        self.message = message
        self.line = line
        self.lines = lines
