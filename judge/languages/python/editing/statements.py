"""Edits that change what a statement is, or supply one that is missing."""

import ast
import re
from collections.abc import Iterator

from judge.languages.edits import Edit
from judge.languages.python.editing.code import Code
from judge.languages.python.editing.names import Names

_JUMPS = ("continue", "break", "return")
_Jump = ast.Return | ast.Break | ast.Continue | ast.Raise


def kinds(code: Code, node: ast.stmt) -> Iterator[Edit]:
    start = code.span(node)[0]
    if isinstance(node, ast.Break | ast.Continue | ast.Pass) or (isinstance(node, ast.Return) and not node.value):
        for other in *_JUMPS, *_returns(code, node):
            yield code.put(1 if other in _JUMPS else 2, node, other)
    elif isinstance(node, ast.Return) and node.value:
        yield code.edit(1, ((start, code.outer_span(node.value)[0]), ""))
        yield from (code.put(2, node, other) for other in (*_JUMPS, *_returns(code, node)))
    elif isinstance(node, ast.Expr):
        yield from _lost_value(code, node)
    elif isinstance(node, ast.AugAssign):
        for other, oddness in {"=": 1, "+=": 1, "-=": 1, "|=": 2, "&=": 2}.items():
            yield code.between(oddness, node.target, node.value, other)
    elif isinstance(node, ast.Assign):
        for other in "+=", "|=", "-=":
            yield code.between(2, node.targets[-1], node.value, other)
        if isinstance(node.value, ast.UnaryOp) and isinstance(node.value.op, ast.UAdd | ast.USub):  # =+ for +=
            yield code.between(1, node.targets[-1], node.value.operand, f"{code.of(node.value)[0]}=")
        if isinstance(node.value, ast.Call):
            yield code.put(3, node, code.of(node.value))
    elif isinstance(node, ast.If | ast.While):
        keyword = re.split(r"\W", code.of(node))[0]
        for other in {"if": ("while", "elif"), "elif": ("if",), "while": ("if",)}.get(keyword, ()):
            yield code.edit(2, ((start, start + len(keyword)), other))


def missing(code: Code, names: Names, owner: ast.AST, block: list[ast.stmt]) -> Iterator[Edit]:
    last = block[-1]
    if isinstance(owner, ast.Module | ast.ClassDef):
        return
    if not isinstance(last, _Jump):
        at_the_end = isinstance(owner, ast.FunctionDef)
        for text in _returns(code, last):
            yield from _after(code, 1 if at_the_end else 2, last, text)
        for text in [f"return {name}" for name in names.visible(last)] if at_the_end else _JUMPS:
            yield from _after(code, 2, last, text)
    if isinstance(owner, ast.While):
        for name in sorted({each.id for each in ast.walk(owner.test) if isinstance(each, ast.Name)}):
            for text in f"{name} += 1", f"{name} -= 1", *(f"{name} = {other}" for other in names.visible(last)):
                yield from _after(code, 3, last, text)
    if isinstance(owner, ast.FunctionDef):
        outer = names.visible(owner)
        for each in ast.walk(owner):
            if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store) and each.id in outer:
                yield from _before(code, 2, block[0], f"nonlocal {each.id}", line=each.lineno)
    if isinstance(owner, ast.If):
        yield from _missing_marks(code, names, owner, block)


def _missing_marks(code: Code, names: Names, guard: ast.If, block: list[ast.stmt]) -> Iterator[Edit]:
    """A test of whether something was seen, with nothing that then marks it so."""
    marks = []
    values = [*map(repr, dict.fromkeys((*code.clues.values, *code.literals, True))), *names.visible(guard)]
    for node in ast.walk(guard.test):
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn):
            seen, item = code.of(node.comparators[0]), code.of(node.left)
            marks += [(2, f"{seen}.add({item})"), (2, f"{seen}.append({item})")]
        elif isinstance(node, ast.Subscript) and not isinstance(code.parents[node], ast.Subscript):
            marks += [(3, f"{code.of(node)} = {value}") for value in values if len(value) < 12]
    for oddness, text in marks:
        if isinstance(block[-1], _Jump) and len(block) == 1:
            yield from _after(code, oddness, guard, text)
        else:
            yield from _before(code, oddness, block[0], text)
    counters = [name for name in names.visible(guard) if "int" in code.clues.types.get(name, ())]
    for name in counters:
        yield from _after(code, 4, block[-1], f"{name} += 1")


def _lost_value(code: Code, node: ast.Expr) -> Iterator[Edit]:
    """An expression whose value goes nowhere."""
    value, start = node.value, code.span(node)[0]
    yield code.edit(2, ((start, start), "return "))
    if isinstance(value, ast.Compare) and len(value.ops) == 1:
        yield code.between(1, value.left, value.comparators[0], "=")
    elif isinstance(value, ast.BinOp):
        yield code.edit(1, ((start, start), f"{code.of(value.left)} = "))
    elif isinstance(value, ast.Call):
        subjects = [*value.args[:1], *([value.func.value] if isinstance(value.func, ast.Attribute) else [])]
        for subject in subjects:
            if isinstance(subject, ast.Name) and subject.id != "self":
                yield code.edit(3, ((start, start), f"{subject.id} = "))


def _returns(code: Code, node: ast.stmt) -> list[str]:
    """Like those that the function has elsewhere, or of its first argument."""
    function = next((each for each in code.around(node) if isinstance(each, ast.FunctionDef)), None)
    if not function:
        return []
    found = [code.of(each) for each in ast.walk(function) if isinstance(each, ast.Return) and each.value]
    first = [f"return {each.arg}" for each in function.args.args if each.arg != "self"][:1]
    return list(dict.fromkeys([*found, *first, "return 0"]))


def _after(code: Code, oddness: int, node: ast.stmt, text: str) -> Iterator[Edit]:
    if (margin := code.margin(node)) is not None:
        end = code.whole_lines(node, node)[1] - 1
        yield code.edit(oddness, ((end, end), f"\n{margin}{text}"))
    elif not hasattr(node, "body"):
        end = code.span(node)[1]
        yield code.edit(oddness, ((end, end), f"; {text}"))


def _before(code: Code, oddness: int, node: ast.stmt, text: str, line: int | None = None) -> Iterator[Edit]:
    start, margin = code.span(node)[0], code.margin(node)
    yield code.edit(oddness, ((start, start), f"{text}; " if margin is None else f"{text}\n{margin}"), line=line)
