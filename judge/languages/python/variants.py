"""Cuts an edited solution down to the pieces that the child must compile again: mostly, one function."""

import ast
import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from judge.languages.edits import Change, Edit
from judge.languages.python.editing.code import first_line
from judge.languages.source import Source

_BARE_EXCEPT = re.compile(r"\bexcept *(?:BaseException *)?:")


class _Unit(NamedTuple):
    start: int
    end: int
    statement: int  # the first line of the top-level statement that it is, or is in
    function: tuple[str, int] | None  # its name and first line, as its code object has them
    head: str  # what must stand above it for it to compile


class Variants:
    def __init__(self, source: Source) -> None:
        self._text = "\n".join(source.lines)
        self._starts = [0, *accumulate(len(line) + 1 for line in source.lines)]
        self._functions: list[_Unit] = []
        self._statements: list[_Unit] = []
        for statement in source.statements:
            head = "if True:\n" if statement.col_offset else ""
            self._statements.append(_Unit(*self._span(first_line(statement), statement), statement.lineno, None, head))
            in_class = isinstance(statement, ast.ClassDef)
            for node in statement.body if isinstance(statement, ast.ClassDef) else [statement]:
                if isinstance(node, ast.FunctionDef) and node.body[0].lineno > node.lineno:
                    own_head = f"class {getattr(statement, 'name', '')}:\n" if in_class else head
                    function = (node.name, first_line(node))
                    self._functions.append(_Unit(*self._span(node.lineno, node), statement.lineno, function, own_head))

    def pieces(self, changes: Sequence[Change]) -> list[tuple[int, tuple[str, int] | None, str]]:
        """For each unit that changes: its statement, its function, and its new text."""
        units = [self._unit(each, self._functions) for each in changes]
        if not all(units) or any(
            self._is_in_header(unit, each) for unit, each in zip(units, changes, strict=True) if unit
        ):
            units = [self._unit(each, self._statements) for each in changes]
        pieces = []
        for unit in dict.fromkeys(filter(None, units)):
            own = [each for each, other in zip(changes, units, strict=True) if other is unit]
            moved = tuple(Change(start - unit.start, end - unit.start, text) for start, end, text in own)
            text = Edit(moved, (), 0).applied(self._text[unit.start : unit.end])
            # It must not catch the signal that its work has passed the cap.
            pieces.append((unit.statement, unit.function, unit.head + _BARE_EXCEPT.sub("except Exception:", text)))
        return pieces

    def _span(self, first: int, node: ast.stmt) -> tuple[int, int]:
        return self._starts[first - 1], self._starts[node.end_lineno or first]

    def _is_in_header(self, unit: _Unit, change: Change) -> bool:
        """Defaults belong to the statement around a function."""
        return change.start < self._text.find("\n", unit.start)

    @staticmethod
    def _unit(change: Change, units: list[_Unit]) -> _Unit | None:
        return next((each for each in units if each.start <= change.start < each.end and change.end <= each.end), None)
