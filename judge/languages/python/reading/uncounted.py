"""Finds work that the counter cannot see."""

import ast
from collections.abc import Sequence

from judge.languages.python.rewriting.output import output_code
from judge.languages.source import Module
from judge.model.report import Note


def uncounted(statements: Sequence[ast.stmt], modules: Sequence[Module]) -> Note | None:
    """NumPy does in one call, or one operator, what would be a loop."""
    lines = [*_numpy_lines(statements), *(each.line for each in modules if _numpy_lines(each.statements))]
    return Note("NumPy's work cannot be counted", min(lines)) if lines else None


def _numpy_lines(statements: Sequence[ast.stmt]) -> list[int]:
    module, names = ast.Module(list(statements), []), set()
    for node in ast.walk(module):
        if isinstance(node, ast.Import):
            names |= {each.asname or "numpy" for each in node.names if each.name.partition(".")[0] == "numpy"}
        elif isinstance(node, ast.ImportFrom) and (node.module or "").partition(".")[0] == "numpy":
            if node.names[0].name == "*":
                return [node.lineno]
            names |= {each.asname or each.name for each in node.names}
    if not names:
        return []
    printing = {node for code in output_code(module) for node in ast.walk(code)}
    uses = (node for node in ast.walk(module) if isinstance(node, ast.Name) and node not in printing)
    return [node.lineno for node in uses if node.id in names]
