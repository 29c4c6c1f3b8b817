"""Rewrites a solution so that the cells that it changes can be watched."""

import ast

from judge.languages.python.child.names import PREFIX
from judge.languages.python.rewriting.nodes import helper_call

_CHANGE_A_SET = ("add", "remove", "discard")


def watch_stores(module: ast.Module) -> None:
    for node in list(ast.walk(module)):
        if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store):
            node.value = helper_call("into", node, node.value)
        elif isinstance(node, ast.Call):
            method = node.func
            if isinstance(method, ast.Call) and ast.unparse(method.func) == f"{PREFIX}spy":  # counting came first
                method = method.args[-1]
            if isinstance(method, ast.Attribute) and method.attr in _CHANGE_A_SET:
                method.value = helper_call("into", node, method.value)
