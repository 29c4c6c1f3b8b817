"""Rewrites a solution so that the cells that it changes can be watched."""

import ast

from judge.languages.python.child.names import PREFIX
from judge.languages.python.rewriting.nodes import helper_call

_CHANGE_A_SET = ("add", "remove", "discard")


def pairs_have_column_first(module: ast.Module) -> bool:
    """As in `seen.add((x, y))` beside `grid[y][x]`."""
    cells, pairs = set(), []
    for node in ast.walk(module):
        if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript):
            cells.add((ast.unparse(node.value.slice), ast.unparse(node.slice)))
        elif isinstance(node, ast.Tuple) and len(node.elts) == 2:
            pairs.append(tuple(map(ast.unparse, node.elts)))
    return sum(pair[::-1] in cells for pair in pairs) > sum(pair in cells for pair in pairs)


def watch_stores(module: ast.Module, column_first: bool) -> None:
    for node in list(ast.walk(module)):
        if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store):
            node.value = helper_call("into", node, node.value, ast.Constant(column_first))
        elif isinstance(node, ast.Call):
            method = node.func
            if isinstance(method, ast.Call) and ast.unparse(method.func) == f"{PREFIX}spy":  # counting came first
                method = method.args[-1]
            if isinstance(method, ast.Attribute) and method.attr in _CHANGE_A_SET:
                method.value = helper_call("into", node, method.value, ast.Constant(column_first))
