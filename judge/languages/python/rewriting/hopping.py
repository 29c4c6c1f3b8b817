"""Wraps each function so that deep recursion moves to a new thread. See child/hops.py for why."""

import ast

from judge.languages.python.child.names import PREFIX


def add_hopping(module: ast.Module) -> None:
    _Hopper().visit(module)


class _Hopper(ast.NodeTransformer):
    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.FunctionDef:
        self.generic_visit(node)
        node.decorator_list.append(ast.Name(f"{PREFIX}hop", ast.Load()))
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.expr:
        self.generic_visit(node)
        return ast.copy_location(ast.Call(ast.Name(f"{PREFIX}hop", ast.Load()), [node], []), node)
