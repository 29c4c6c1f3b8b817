"""Rewrites a solution so that the result of any one of its tests can be turned round."""

import ast

from judge.languages.python.rewriting.nodes import helper_call


def add_switches(module: ast.Module) -> None:
    for node in list(ast.walk(module)):  # outer tests first, so that each is quoted as it was written
        if isinstance(node, ast.If | ast.IfExp):
            node.test = _switched(node.test)
        elif isinstance(node, ast.comprehension):
            node.ifs = [_switched(test) for test in node.ifs]


def _switched(test: ast.expr) -> ast.expr:
    """Each part of an `and` or an `or` is a test of its own."""
    if isinstance(test, ast.BoolOp):
        test.values = [_switched(each) for each in test.values]
        return test
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        test.operand = _switched(test.operand)
        return test
    return helper_call("tested", test, ast.Constant(ast.unparse(test)), test)
