"""Finds the imports that may make a right solution fail in a browser."""

import ast
import importlib.util
import sys

from judge.languages.python.child.names import NAMED_PACKAGES, NOT_IN_BROWSER
from judge.languages.source import Source

_WITH_32_BITS = ("ctypes", "struct")  # C's `long` is half as wide there


def unfit_modules(source: Source) -> list[str]:
    """Those that it needs, and that are missing here or work otherwise than for the command."""
    module = ast.Module(list(source.statements), [])
    used = {node.id for node in ast.walk(module) if isinstance(node, ast.Name)} | {"*"}
    needed: set[str] = set()
    for node in ast.walk(module):
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        # One that fails at the top level is passed over, and does harm only if a name that it gives is used.
        if node in module.body and not any((each.asname or _top(each.name)) in used for each in node.names):
            continue
        names = [node.module or ""] if isinstance(node, ast.ImportFrom) else [each.name for each in node.names]
        needed.update(map(_top, names))
    return sorted(filter(_is_unfit, needed & {*sys.stdlib_module_names, *NAMED_PACKAGES}))


def _top(name: str) -> str:
    return name.partition(".")[0]


def _is_unfit(name: str) -> bool:
    if name in NAMED_PACKAGES:
        return name != "sortedcontainers"  # the child has that one
    try:
        return name in (*NOT_IN_BROWSER, *_WITH_32_BITS) or not importlib.util.find_spec(name)
    except (ImportError, ValueError):
        return True
