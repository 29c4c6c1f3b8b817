"""Rewrites a solution so that it counts its own work, line by line.

Each helper that is called here is one of `OperationCounter.helpers` in child/counter.py, and hands back the value that
the plain code would have had.
"""

import ast
from collections.abc import Sequence
from typing import Any

from judge.languages.python.reading.syntax import Comprehension
from judge.languages.python.rewriting.instruments import as_read, helper_call, helper_statement
from judge.languages.python.rewriting.output import output_code
from judge.languages.source import Module
from judge.languages.trees import nodes_in
from judge.runners.runner import Measure

_Loop = ast.For | ast.AsyncFor | ast.While
_BUILDS = (ast.Add, ast.Mult, ast.BitOr, ast.BitXor, ast.LShift, ast.RShift)
_FREE_METHODS = ("append", "add", "popleft")
_FREE_FUNCTIONS = ("range", "len", "abs")


def add_counting(module: ast.Module, measure: Measure) -> None:
    if measure == "work":
        _WorkCounter(output_code(module), _free_calls(module)).visit(module)
    else:
        (_CallCounter() if measure == "depth" else _TurnCounter()).visit(module)


class _CallCounter(ast.NodeTransformer):
    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.AST:
        self.generic_visit(node)
        node.body.insert(0, helper_statement("enter", node))
        return node

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        self.generic_visit(node)
        node.body = ast.BoolOp(ast.And(), [helper_call("enter", node), node.body])
        return node


class _TurnCounter(_CallCounter):
    def visit_loop(self, node: _Loop) -> ast.AST:
        self.generic_visit(node)
        node.body.insert(0, helper_statement("tick", node))
        return node

    visit_For = visit_AsyncFor = visit_While = visit_loop

    def visit_turns(self, node: Comprehension) -> ast.AST:
        self.generic_visit(node)
        for clause in node.generators:
            clause.ifs.insert(0, helper_call("tick", clause.target))
        return node

    visit_ListComp = visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_turns


class _WorkCounter(_TurnCounter):
    def __init__(self, uncounted: set[ast.AST], free_calls: set[str]) -> None:
        self._uncounted = uncounted
        self._free_calls = free_calls

    def visit(self, node: ast.AST) -> Any:
        return node if node in self._uncounted else super().visit(node)

    def visit_match_case(self, node: ast.match_case) -> ast.AST:
        pattern, node.pattern = node.pattern, ast.MatchAs()  # a pattern may hold no calls
        self.generic_visit(node)
        node.pattern = pattern
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        is_free = getattr(node.func, "attr", "") in _FREE_METHODS or ast.unparse(node.func) in self._free_calls
        self.generic_visit(node)
        if not is_free:
            node.func = helper_call("spy", node, node.func)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        if len(node.ops) > 1:
            return node
        operator, sides = node.ops[0], (node.left, node.comparators[0])
        if isinstance(operator, ast.In | ast.NotIn):
            call = helper_call("contains", node, *sides)
        elif isinstance(operator, ast.Eq | ast.NotEq) and not any(map(_is_small, sides)):
            call = helper_call("equal", node, *sides)
        else:
            return node
        return ast.UnaryOp(ast.Not(), call) if isinstance(operator, ast.NotIn | ast.NotEq) else call

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.Add | ast.Sub) and (_is_number(node.left) or _is_number(node.right)):
            return node
        if isinstance(node.op, ast.Sub):
            return helper_call("subtract", node, node.left, node.right)
        if isinstance(node.op, ast.Mod) and not _is_number(node.right):
            return helper_call("text", node, node)
        if isinstance(node.op, ast.BitAnd):
            return helper_call("intersect", node, node.left, node.right)
        return helper_call("built", node, node) if isinstance(node.op, _BUILDS) else node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST | list[ast.stmt]:
        target = as_read(node.target)
        self.generic_visit(node)
        if _is_number(node.value) or not isinstance(node.op, _BUILDS):
            return node
        node.value = helper_call("built", node, node.value)
        is_variable = ast.Constant(isinstance(target, ast.Name))
        return [node, helper_statement("rebuilt", node, target, is_variable)] if target else node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        for piece in node.values:
            if isinstance(piece, ast.FormattedValue):
                self._visit_field(piece)
        return helper_call("text", node, node)

    def _visit_field(self, field: ast.FormattedValue) -> None:
        """Counts within an f-string's field. Its format must stay a plain f-string, with any fields of its own."""
        field.value = self.visit(field.value)
        for piece in getattr(field.format_spec, "values", ()):
            if isinstance(piece, ast.FormattedValue):
                self._visit_field(piece)

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        own_hashes = [each for each in node.body if getattr(each, "name", "") == "__hash__"]
        self.generic_visit(node)
        if own_hashes:
            node.decorator_list.insert(0, helper_call("compares", own_hashes[0]))
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        copies = isinstance(node.slice, ast.Slice) and isinstance(node.ctx, ast.Load)
        if copies and ast.unparse(node.slice) == ":":
            return helper_call("copied", node, node)
        return helper_call("shifted" if hasattr(node, "drops_front") else "built", node, node) if copies else node

    def visit_Assign(self, node: ast.Assign) -> ast.AST | list[ast.stmt]:
        assigned = {ast.unparse(each) for target in node.targets for each in getattr(target, "elts", [target])}
        for value in getattr(node.value, "elts", [node.value]):  # q = q[1:], and cell, q = q[0], q[1:]
            if _is_tail(value) and ast.unparse(value.value) in assigned:
                value.drops_front = True
        source = as_read(node.value)
        unpacks_tail = source and f"*{ast.unparse(source)}" in assigned  # cell, *q = q
        self.generic_visit(node)
        if any(isinstance(each, ast.Subscript) and isinstance(each.slice, ast.Slice) for each in node.targets):
            node.value = helper_call("built", node, node.value)
        if _inserts(node.targets[0]):
            _watch_shift(node.targets[0])
        return [helper_statement("shifted", node, source), node] if source and unpacks_tail else node

    def visit_Delete(self, node: ast.Delete) -> ast.AST:
        self.generic_visit(node)
        for target in node.targets:
            _watch_shift(target)
        return node

    def visit_Starred(self, node: ast.Starred) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Load):
            node.value = helper_call("consumed", node, node.value)
        return node

    def visit_Dict(self, node: ast.Dict) -> ast.AST:
        self.generic_visit(node)
        return helper_call("built", node, node) if None in node.keys else node  # {**seen}

    def visit_YieldFrom(self, node: ast.YieldFrom) -> ast.AST:
        self.generic_visit(node)
        node.value = helper_call("passed_on", node, node.value)
        return node


def _free_calls(module: ast.Module) -> set[str]:
    """What costs nothing to call, as it is written. The file's own functions count their work themselves."""
    methods = {each for owner in nodes_in(module, ast.ClassDef) for each in owner.body}
    own = {f"self.{each.name}" if each in methods else each.name for each in nodes_in(module, ast.FunctionDef)}
    return {*_FREE_FUNCTIONS, *own}


def _is_number(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, int | float)


def _is_small(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant | ast.Tuple | ast.List)


def _is_tail(node: ast.expr) -> bool:
    return isinstance(node, ast.Subscript) and ast.unparse(node.slice) in ("1:", f"1:len({ast.unparse(node.value)})")


def _inserts(target: ast.expr) -> bool:
    """Whether a target is an empty slice, as in `items[:0] = more` or `items[i:i] = more`."""
    span = target.slice if isinstance(target, ast.Subscript) else None
    if not isinstance(span, ast.Slice) or not span.upper:
        return False
    return ast.unparse(span.upper) == (ast.unparse(span.lower) if span.lower else "0")


def _watch_shift(target: ast.expr) -> None:
    if isinstance(target, ast.Subscript) and (items := as_read(target.value)):
        if not isinstance(target.slice, ast.Slice):
            target.slice = helper_call("shifted_at", target, items, target.slice)
        elif target.slice.upper:
            target.slice.upper = helper_call("shifted_at", target, items, target.slice.upper)


def numpy_line(statements: Sequence[ast.stmt], modules: Sequence[Module]) -> int | None:
    """The first line that uses NumPy, whose work cannot be counted: it does in one call what would be a loop."""
    lines = [*_numpy_lines(statements), *(each.line for each in modules if _numpy_lines(each.statements))]
    return min(lines, default=None)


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
    return [node.lineno for node in nodes_in(module, ast.Name) if node.id in names and node not in printing]
