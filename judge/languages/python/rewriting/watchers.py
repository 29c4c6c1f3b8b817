"""Rewrites a solution so that its queue or stack, and the cells that it changes, can be watched."""

import ast

from judge.languages.python.rewriting.nodes import as_read, helper_call, helper_statement

_Loop = ast.For | ast.While
_TAKES = ("pop", "popleft", "popitem", "get_nowait", "heappop")
_ADDS = ("append", "appendleft", "extend", "add", "update", "insert", "put", "heappush")


def find_frontiers(module: ast.Module) -> dict[_Loop, ast.expr]:
    """For each loop that works off a collection: one that it takes from, or walks along as it grows."""
    frontiers: dict[_Loop, ast.expr] = {}
    for loop in ast.walk(module):
        if isinstance(loop, _Loop):
            taken, grown = _changed_in(loop)
            header = loop.test if isinstance(loop, ast.While) else loop.iter
            named = [node for node in ast.walk(header) if isinstance(node, ast.expr) and as_read(node)]
            grown |= {ast.unparse(node.target) for node in ast.walk(loop) if isinstance(node, ast.AugAssign)}
            if isinstance(loop, ast.While):
                grown |= {ast.unparse(node) for node in ast.walk(loop) if _is_assigned(node)}
            walked = [node for node in named if ast.unparse(node) in grown]
            # In `i < len(q)`, it is q.
            walked.sort(key=lambda node: f"len({ast.unparse(node)})" not in ast.unparse(header))
            candidates = [*taken, *walked] if isinstance(loop, ast.While) else walked
            if candidates and (read := as_read(candidates[0])):
                frontiers[loop] = read
    return frontiers


def watch_frontiers(frontiers: dict[_Loop, ast.expr]) -> None:
    for loop, collection in frontiers.items():
        look = ast.Lambda(ast.arguments([], [], None, [], [], None, []), collection)
        loop.body.insert(0, helper_statement("frontier", loop, look))


def watch_stores(module: ast.Module) -> None:
    for node in list(ast.walk(module)):
        if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store):
            node.value = helper_call("into", node, node.value)
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "add":
            node.func.value = helper_call("into", node, node.func.value)


def _changed_in(loop: _Loop) -> tuple[list[ast.expr], set[str]]:
    taken, grown = [], set()
    for call in ast.walk(loop):
        if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Name | ast.Attribute):
            continue
        name = call.func.id if isinstance(call.func, ast.Name) else call.func.attr
        subjects = call.args[:1] if name.startswith("heap") else [getattr(call.func, "value", call)]
        for subject in filter(as_read, subjects):
            if name in _TAKES or (name == "get" and not call.args):
                taken.append(subject)
            elif name in _ADDS:
                grown.add(ast.unparse(subject))
    return taken, grown


def _is_assigned(node: ast.AST) -> bool:
    return isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store)
