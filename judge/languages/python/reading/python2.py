"""Runs Python 2 code that differs from Python 3 only in names."""

import ast
from collections.abc import Sequence

from judge.model.report import Note

_NAMES = {
    "xrange": "range",
    "unicode": "str",
    "basestring": "str",
    "unichr": "chr",
    "long": "int",
    "izip": "zip",
    "imap": "map",
    "ifilter": "filter",
    "izip_longest": "zip_longest",
    "maxint": "maxsize",
}
_MODULES = {"Queue": "queue", "__builtin__": "builtins", "cStringIO": "io", "StringIO": "io", "sets": "builtins"}
_METHODS = {"iteritems": "items", "iterkeys": "keys", "itervalues": "values", "has_key": "__contains__"}


def modernise(statements: Sequence[ast.stmt]) -> tuple[list[ast.stmt], list[Note]]:
    module = ast.Module(list(statements), [])
    renamer = _Renamer(_own_names(module))
    renamer.visit(module)
    if not renamer.renamed:
        return module.body, []
    names = ", ".join(sorted(renamer.renamed))
    note = Note(f"This is Python 2 ({names}). It was run with Python 3's names.", min(renamer.renamed.values()))
    return ast.fix_missing_locations(module).body, [note]


def _own_names(module: ast.Module) -> set[str]:
    """Names that the file defines itself, and that therefore mean what the file says."""
    names = set()
    for node in ast.walk(module):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            names.add(node.attr)
    return names


class _Renamer(ast.NodeTransformer):
    def __init__(self, own_names: set[str]) -> None:
        self.own_names = own_names
        self.renamed: dict[str, int] = {}

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id in _NAMES and node.id not in self.own_names:
            self.renamed.setdefault(node.id, node.lineno)
            return self._stand_in(node, _NAMES[node.id])
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.value, ast.Name) and node.value.id in ("itertools", "sys") and node.attr in _NAMES:
            self.renamed.setdefault(node.attr, node.lineno)
            return self._stand_in(node, _NAMES[node.attr])
        if node.attr in _METHODS and node.attr not in self.own_names:
            self.renamed.setdefault(node.attr, node.lineno)
            node.attr = _METHODS[node.attr]
        return node

    def visit_Import(self, node: ast.Import) -> ast.Import:
        for alias in node.names:
            if alias.name in _MODULES:
                self.renamed.setdefault(alias.name, node.lineno)
                alias.name, alias.asname = _MODULES[alias.name], alias.asname or alias.name
        return node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt:
        if node.module in _MODULES:
            self.renamed.setdefault(node.module, node.lineno)
            if node.module == "sets":
                node.names = [ast.alias("set", alias.asname or alias.name) for alias in node.names]
            node.module = _MODULES[node.module]
        elif node.module in ("itertools", "sys"):
            # Each use is renamed, so the old name needs no import.
            node.names = [alias for alias in node.names if alias.name not in _NAMES]
        return node if node.names else ast.copy_location(ast.Pass(), node)

    @staticmethod
    def _stand_in(node: ast.expr, name: str) -> ast.expr:
        """By way of its module, because Python 2 code is free to call a variable `range` or `map`."""
        module = {"zip_longest": "itertools", "maxsize": "sys"}.get(name, "builtins")
        return ast.copy_location(ast.Attribute(ast.Name(module, ast.Load()), name, ast.Load()), node)
