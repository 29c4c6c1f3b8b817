"""In Python 2, `filter`, `map`, `range` and their kin give lists. Finds code that counts on that."""

import ast
from collections import defaultdict
from collections.abc import Iterator

_FUNCTIONS = ("filter", "map", "zip", "range")
_METHODS = ("keys", "values", "items")
_LIST_METHODS = ("append", "extend", "insert", "pop", "remove", "reverse", "sort")


def list_calls(module: ast.Module, own_names: set[str]) -> dict[ast.Call, str]:
    """The calls that would give a list, each with its function's name."""
    found = {}
    for node in ast.walk(module):
        if isinstance(node, ast.Call):
            name = _called(node)
            is_method = isinstance(node.func, ast.Attribute)
            if name not in own_names and name in (_METHODS if is_method else _FUNCTIONS):
                found[node] = name
    return found


def used_as_lists(module: ast.Module, calls: dict[ast.Call, str]) -> dict[str, int]:
    """The functions whose result is used in a way that only Python 2 allows, each with a line."""
    found: dict[str, int] = {}
    if not calls:
        return found
    everywhere = _holders(module, calls, {})
    for scope in module, *(node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)):
        holders = _holders(scope, calls, everywhere)
        for used, allowed in (use for node in ast.walk(scope) for use in _uses(node)):
            name = calls.get(used) if isinstance(used, ast.Call) else None
            name = name or holders.get(_holder(used))
            if name and name not in allowed:
                found.setdefault(name, used.lineno)
    return found


def stays_lazy(module: ast.Module, calls: dict[ast.Call, str]) -> set[ast.expr]:
    """Where a list would change only the cost, or would not do at all."""
    lazy: set[ast.expr] = set()
    for node in ast.walk(module):
        if isinstance(node, ast.For | ast.comprehension) and _called(node.iter) == "range":
            lazy.add(node.iter)
        elif isinstance(node, ast.Compare) and isinstance(node.ops[-1], ast.In | ast.NotIn):
            lazy.add(node.comparators[-1])
        elif isinstance(node, ast.Call) and _called(node) in ("next", "list"):
            lazy.update(node.args[:1])
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitAnd | ast.BitOr | ast.Sub):
            lazy.update((node.left, node.right))
    return lazy & calls.keys()


def _uses(node: ast.AST) -> list[tuple[ast.expr, tuple[str, ...]]]:
    """What this node takes for a list, and the functions whose result would do in Python 3 too."""
    if isinstance(node, ast.Call) and node.args and _called(node) in ("len", "reversed"):
        return [(node.args[0], ("range", *_METHODS))]
    if isinstance(node, ast.Call) and node.args and _called(node) in ("shuffle", "heapify"):
        return [(node.args[0], ())]
    if isinstance(node, ast.Subscript):
        return [(node.value, ("range",) if isinstance(node.ctx, ast.Load) else ())]
    if isinstance(node, ast.Attribute) and node.attr in (*_LIST_METHODS, "count", "index"):
        return [(node.value, () if node.attr in _LIST_METHODS else ("range",))]
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Mult):
        return [(node.left, ()), (node.right, ())]
    if isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Add):
        return [(node.target, ())]
    return []


def _holders(scope: ast.AST, calls: dict[ast.Call, str], known: dict[str, str]) -> dict[str, str]:
    """The variables and functions that never give anything but the result of such a call."""
    given: defaultdict[str, list[str | None]] = defaultdict(list)
    for holder, value in (pair for node in ast.walk(scope) for pair in _bindings(node)):
        name = calls.get(value) if isinstance(value, ast.Call) else None
        given[holder].append(name or (value and known.get(_holder(value))) or None)
    return known | {holder: names[0] for holder, names in given.items() if holder and all(names) and names[0]}


def _bindings(node: ast.AST) -> Iterator[tuple[str, ast.expr | None]]:
    if isinstance(node, ast.FunctionDef):
        yield from ((f"{node.name}()", each.value) for each in ast.walk(node) if isinstance(each, ast.Return))
    elif isinstance(node, ast.arg):
        yield node.arg, None
    elif isinstance(node, ast.For | ast.comprehension):
        yield from ((each.id, None) for each in ast.walk(node.target) if isinstance(each, ast.Name))
    elif isinstance(node, ast.Assign):
        for target in node.targets:
            if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                yield from zip(map(_holder, target.elts), node.value.elts, strict=False)
            elif isinstance(node.value, ast.Lambda):
                yield f"{_holder(target)}()", node.value.body
            else:
                yield _holder(target), node.value


def _holder(node: ast.expr) -> str:
    if isinstance(node, ast.Call):
        return f"{_called(node)}()"
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def _called(node: ast.expr) -> str:
    return _holder(node.func) if isinstance(node, ast.Call) else ""
