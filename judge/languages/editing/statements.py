"""Edits that change what a statement is, or where it stands."""

import ast
import re
from collections.abc import Iterator

from judge.languages.editing.code import Code, StatementBlock
from judge.languages.edits import UNNATURAL, Edit
from judge.languages.trees import nodes_in

_JUMPS = ("continue", "break", "return")


def wrong_jump(code: Code, node: ast.Break | ast.Continue | ast.Pass | ast.Return) -> Iterator[Edit]:
    """A jump is of the wrong kind, or a value is returned that should only be worked out.

    for a in grid: break    ->  for a in grid: continue
    """
    if isinstance(node, ast.Return) and node.value:
        keyword = (code.span(node)[0], code.outer_span(node.value)[0])
        yield code.edit(1 if nodes_in(node, ast.Call) else UNNATURAL, (keyword, ""))
        yield from (code.put(2, node, other) for other in (*jumps(code, node), *returns(code, node)))
        return
    for other in *jumps(code, node), *returns(code, node):
        if other != "continue" or not _ends_a_turn(code, node):  # there, to drop it says the same more plainly
            yield code.put(1 if other in _JUMPS else 2, node, other)


def wrong_assignment(code: Code, node: ast.Assign | ast.AugAssign) -> Iterator[Edit]:
    """An assignment adds where it should replace, or the other way round.

    a = b    ->  a += b
    """
    if isinstance(node, ast.AugAssign):
        for other, cost in {"=": 1, "+=": 1, "-=": 1, "|=": 2, "&=": 2}.items():
            yield code.between(cost, node.target, node.value, other)
        return
    for other in "+=", "|=", "-=":
        yield code.between(2, node.targets[-1], node.value, other)
    if isinstance(node.value, ast.UnaryOp) and isinstance(node.value.op, ast.UAdd | ast.USub):  # =+ for +=
        yield code.between(1, node.targets[-1], node.value.operand, f"{code.of(node.value)[0]}=")
    if isinstance(node.value, ast.Call):
        yield code.put(3, node, code.of(node.value))


def wrong_keyword(code: Code, node: ast.If | ast.While) -> Iterator[Edit]:
    """An `if` stands for a loop, or for a part of the `if` before it; or the other way round.

    if a: f(b)    ->  while a: f(b)
    """
    start, keyword = code.span(node)[0], re.split(r"\W", code.of(node))[0]
    if isinstance(node, ast.If) and code.is_in_a_chain(node):
        yield code.edit(2, ((code.text.rfind("el", 0, start + 2), start + len(keyword)), "if"))
        return
    block = next((each.statements for each in code.blocks(code.parents[node]) if node in each.statements), [node])
    follows_an_if = node is not block[0] and isinstance(block[block.index(node) - 1], ast.If)
    others = {"if": ["while"] if not node.orelse else [], "while": ["if"]}.get(keyword, [])
    for other in (*others, code.spelt("elif")) if keyword == "if" and follows_an_if else others:
        yield code.edit(2, ((start, start + len(keyword)), other))


def lost_value(code: Code, node: ast.Expr) -> Iterator[Edit]:
    """The value of an expression goes nowhere.

    a == 0    ->  a = 0
    """
    value, start = node.value, code.span(node)[0]
    yield code.edit(1 if isinstance(value, ast.Name) else 2, ((start, start), "return "))
    if isinstance(value, ast.Compare) and len(value.ops) == 1:
        yield code.between(1, value.left, value.comparators[0], "=")
    elif isinstance(value, ast.BinOp):
        yield code.edit(1, ((start, start), f"{code.of(value.left)} = "))
    elif isinstance(value, ast.Call):
        subjects = [*value.args[:1], *([value.func.value] if isinstance(value.func, ast.Attribute) else [])]
        for subject in subjects:
            if isinstance(subject, ast.Name) and subject.id != "self":
                yield code.edit(3, ((start, start), f"{subject.id} = "))


def early_return(code: Code, node: ast.Return) -> Iterator[Edit]:
    """A loop returns its first result, where it should go on until one is true.

    for a in grid:    ->  for a in grid:
      return f(a)           if f(a):
                              return True
    """
    if isinstance(node.value, ast.Call | ast.Compare) and loop_around(code, node):
        yield code.put(2, node, code.guard(code.of(node.value), f"return {code.literal(True)}", node))


def misplaced(code: Code, place: StatementBlock) -> Iterator[Edit]:
    """A statement belongs at another place, or nowhere.

    f(a)    ->  f(b)
    f(b)        f(a)
    """
    block = place.statements
    for index, node in enumerate(block):
        if isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef):
            continue
        is_jump = isinstance(node, ast.Break | ast.Continue | ast.Return)
        yield from code.removal(3 if not is_jump else 1 if _ends_a_turn(code, node) else 2, node)
        for other in range(max(0, index - 4), index):
            yield from code.moved(2 if other == index - 1 else 3, node, block[other])
        for other in range(index + 3, min(len(block), index + 6)):
            yield from code.moved(3, node, block[other])
        body = [each for each in getattr(node, "body", []) if each in code.parents]  # a print is never edited
        for each in body[:3] if len(body) > 1 else ():  # it should be done once, before or after
            if not hasattr(each, "body"):
                yield from code.moved(2, each, node)
                yield from moved_after(code, 2, each, node) if each is not body[-1] else ()
        if not is_jump and not hasattr(node, "body"):
            yield from _into_a_later_block(code, node, block[index + 1 :])


def _into_a_later_block(code: Code, node: ast.stmt, later: list[ast.stmt]) -> Iterator[Edit]:
    """Such as a count that should start again in each turn, or in each call."""
    for owner in (each for other in later for each in ast.walk(other) if each in code.parents):
        if isinstance(owner, ast.For | ast.While | ast.If | ast.FunctionDef) and owner.body:
            yield from code.moved(3 if isinstance(owner, ast.If) else 2, node, owner.body[0])
            loops = (each for each in owner.body[1:] if isinstance(each, ast.For | ast.While))
            yield from (edit for loop in loops for edit in code.moved(3, node, loop))


def moved_after(code: Code, cost: int, node: ast.stmt, other: ast.stmt) -> Iterator[Edit]:
    if node.lineno == node.end_lineno:
        for gone, added in zip(code.removal(cost, node), code.after(cost, other, code.of(node)), strict=False):
            yield gone._replace(changes=(*gone.changes, *added.changes))


def loop_around(code: Code, node: ast.AST) -> ast.For | ast.While | None:
    holder = next((each for each in code.around(node) if isinstance(each, ast.For | ast.While | ast.FunctionDef)), None)
    return None if isinstance(holder, ast.FunctionDef) else holder


def jumps(code: Code, node: ast.stmt) -> tuple[str, ...]:
    """The jumps with no value that could stand here."""
    return _JUMPS if loop_around(code, node) else ("return",)


def _ends_a_turn(code: Code, node: ast.stmt) -> bool:
    """Whether a statement is the last of a loop, and not the only one of its block."""
    loop = loop_around(code, node)
    is_alone = [node] in (getattr(code.parents[node], "body", None), getattr(code.parents[node], "orelse", None))
    return bool(loop and loop.body[-1].end_lineno == node.end_lineno and not is_alone and code.margin(node))


def returns(code: Code, node: ast.stmt) -> list[str]:
    """The return statements that could stand here: the function's others, and one of its first argument."""
    function = next((each for each in code.around(node) if isinstance(each, ast.FunctionDef)), None)
    if not function:
        return []
    found = [code.of(each) for each in nodes_in(function, ast.Return) if each.value]
    first = [f"return {each.arg}" for each in function.args.args if each.arg != "self"][:1]
    return list(dict.fromkeys([*found, *first, "return 0"]))
