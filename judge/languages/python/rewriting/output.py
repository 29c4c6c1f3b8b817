"""Finds the code whose only purpose is to print, which is never held against a solution."""

import ast
import re
from collections import Counter

_PRINTS = re.compile(r"print|(pprint\.)?pp(rint)?|(sys\.)?std(out|err)\.(write|flush)|log(ging|ger)?\.(debug|info)")


def output_code(module: ast.Module) -> set[ast.AST]:
    """Prints, and loops and functions that only put together what they print."""
    uses = Counter(node.id for node in ast.walk(module) if isinstance(node, ast.Name))
    found: set[ast.AST] = set()
    for node in ast.walk(module):
        if isinstance(node, ast.FunctionDef) and _only_prints(node.body):
            found.update(node.body)
        elif _is_print(node):
            found.add(node)
        elif isinstance(node, ast.For) and _only_prints(node.body):
            own_uses = Counter(each.id for each in ast.walk(node) if isinstance(each, ast.Name))
            if all(own_uses[name] == uses[name] for name in _assigned(node)):
                found.add(node)
    return found


def _only_prints(body: list[ast.stmt]) -> bool:
    statements = [each for node in body for each in ast.walk(node) if isinstance(each, ast.stmt)]
    return any(map(_is_print, statements)) and all(_is_print(each) or _is_local(each) for each in statements)


def _is_print(node: ast.AST) -> bool:
    call = node.value if isinstance(node, ast.Expr) else node
    call = call.elt if isinstance(call, ast.ListComp) else call
    return isinstance(call, ast.Call) and bool(_PRINTS.fullmatch(ast.unparse(call.func)))


def _is_local(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign | ast.AugAssign):
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        return all(isinstance(target, ast.Name) for target in targets)
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_docstring or isinstance(node, ast.For | ast.If | ast.Pass)


def _assigned(loop: ast.For) -> set[str]:
    assignments = (node for node in ast.walk(loop) if isinstance(node, ast.Assign | ast.AugAssign))
    return {ast.unparse(node.targets[0] if isinstance(node, ast.Assign) else node.target) for node in assignments}
