"""Finds the functions in a file, and chooses the one to judge."""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from judge.languages.source import Entry
from judge.model.errors import InputError, MissingEntry, UnclearEntry
from judge.model.report import Note
from judge.model.signature import Signature

Def = ast.FunctionDef | ast.AsyncFunctionDef


@dataclass(frozen=True)
class Candidate:
    entry: Entry
    node: ast.stmt
    # The statements around it, outermost first. For an inherited method, that is the heir.
    owners: tuple[ast.stmt, ...]
    # Those that must be given, and how many may be. None where that cannot be seen.
    parameters: tuple[str, ...] | None = None
    most_arguments: int | None = None
    forgot_self: bool = False

    def takes(self, signature: Signature) -> bool:
        count = len(signature.parameters)
        return len(self.parameters or ()) <= count and (self.most_arguments is None or count <= self.most_arguments)

    def would_run(self, signature: Signature) -> bool:
        """Whether it can be called as the kata's method is, on an instance that is made without arguments."""
        owner = self.owners[-1] if self.owners and self.entry.call == "method" else None
        for node in owner.body if isinstance(owner, ast.ClassDef) else ():
            if isinstance(node, Def) and node.name == "__init__" and len(_required(node)) > 1:
                return False
        return self.takes(signature) and not self.is_empty and not self.entry.path[-1].startswith("__")

    @property
    def is_empty(self) -> bool:
        is_heir = isinstance(self.node, ast.ClassDef) and bool(self.node.bases)
        return isinstance(self.node, Def | ast.ClassDef) and not is_heir and _does_nothing(self.node)


def find_candidates(statements: Sequence[ast.stmt], signature: Signature) -> list[Candidate]:
    found: list[Candidate] = []
    _search(statements, (), (), signature, found)
    return found


def implementations(candidates: list[Candidate], signature: Signature) -> list[Candidate]:
    """The candidates whose names say that they solve the problem, such as `update_board_bfs`."""
    wanted = _folded(signature.method)
    variant = re.compile(rf"{wanted}(?!.*(helper|util|inner|aux))")
    return [
        each
        for each in candidates
        if _folded(each.entry.path[-1]) == wanted
        or (variant.match(_folded(each.entry.path[-1])) and each.parameters is not None and each.takes(signature))
    ]


def choose(
    candidates: list[Candidate], signature: Signature, marked: range, wanted: str | None
) -> tuple[Candidate, list[Note]]:
    chosen = _named(candidates, signature, wanted) if wanted else _likeliest(candidates, signature, marked)
    entry, notes = chosen.entry, []
    others = (each for each in implementations(candidates, signature) if each.node is not chosen.node)
    rivals = [each for each in others if each.would_run(signature)]
    if rivals and not wanted:
        message = f"Judged the {entry.name} on this line. For another, use --entry {_listed(rivals, candidates)}."
        notes.append(Note(message, entry.line))
    elif not wanted and any(_replaces(each, chosen) for each in candidates):
        message = f"Judged this {entry.name}: a later class of the same name has no such method, or an empty one."
        notes.append(Note(message, entry.line))
    if chosen.forgot_self:
        notes.append(Note(f"{entry.name} has no `self` parameter, which LeetCode needs.", entry.line))
    if entry.path[-1] != signature.method and not wanted:
        notes.append(Note(f"On LeetCode, {entry.path[-1]} must be named {signature.method}.", entry.line))
    return chosen, notes


def selector(candidate: Candidate, candidates: list[Candidate]) -> str:
    """What to give --entry: the name, with the line where the name is not enough."""
    entry = candidate.entry
    shared = Counter(each.entry.name for each in candidates)[entry.name] > 1
    return f"{entry.name}:{entry.line}" if shared else entry.name


def _likeliest(candidates: list[Candidate], signature: Signature, marked: range) -> Candidate:
    pool = implementations(candidates, signature)
    if not pool:
        fitting = [each for each in candidates if each.would_run(signature)]
        advice = f"Write one that takes {' and '.join(signature.parameters)}."
        if fitting:
            advice = f"Rename yours, or choose it with --entry {_listed(fitting, candidates)}."
        guess = selector(fitting[0], candidates) if len(fitting) == 1 else None
        raise MissingEntry(f"There is no function named {signature.method}.", advice, guess)
    for preferred in (
        [each for each in pool if not each.is_empty],
        [each for each in pool if each.would_run(signature)],
        [each for each in pool if each.entry.line in marked],
        [each for each in pool if _folded(each.entry.path[-1]) == _folded(signature.method)],
        [each for each in pool if each.entry.path[-2:-1] == ("Solution",)],
        [each for each in pool if each.entry.path[-1] == signature.method],
    ):
        pool = [each for each in pool if each in preferred] or pool
    if len({each.entry.name for each in pool}) > 1 and not pool[-1].is_empty:
        raise UnclearEntry(
            "It is unclear which function to judge.",
            f"Choose with --entry {_listed(pool, candidates)}.",
            selector(pool[-1], candidates),
        )
    return pool[-1]


def _named(candidates: list[Candidate], signature: Signature, wanted: str) -> Candidate:
    name, _, line = wanted.partition(":")
    matches = [
        each for each in candidates if f".{each.entry.name}".endswith(f".{name}") and line in ("", str(each.entry.line))
    ]
    matches = [each for each in matches if each.entry.name == name] or matches
    # A class stands for its solving method.
    matches = matches or [each for each in implementations(candidates, signature) if name in each.entry.path]
    names = {each.entry.name for each in matches}
    if len(names) == 1 and matches[-1].takes(signature):
        return matches[-1]
    if len(names) > 1:
        cause = "fits several functions"
    else:
        cause = f"does not take {' and '.join(signature.parameters)}" if matches else "is not in the file"
    fitting = [each for each in (matches if len(names) > 1 else candidates) if each.would_run(signature)]
    choices = f" Choose {_listed(fitting, candidates)}." if fitting else ""
    raise InputError(f"--entry {wanted} {cause}.{choices}")


def _listed(some: list[Candidate], candidates: list[Candidate]) -> str:
    names = [selector(each, candidates) for each in some[:8]]
    return " or ".join(names) + (f" (or {len(some) - 8} more)" if len(some) > 8 else "")


def _replaces(other: Candidate, chosen: Candidate) -> bool:
    same_class_name = other.entry.path[:-1] == chosen.entry.path[:-1] != ()
    return same_class_name and other.owners != chosen.owners and other.entry.line > chosen.entry.line


def _search(
    statements: Sequence[ast.stmt],
    path: tuple[str, ...],
    owners: tuple[ast.stmt, ...],
    signature: Signature,
    found: list[Candidate],
    local: bool = False,
) -> None:
    for node in statements:
        if isinstance(node, ast.ClassDef):
            inherited = list(_inherited(node, (*path, node.name), (*owners, node), signature, found))
            before = len(found)
            _search(node.body, (*path, node.name), (*owners, node), signature, found)
            own = {each.entry.path for each in found[before:]}
            found += [each for each in inherited if each.entry.path not in own]
        elif isinstance(node, Def):
            if not local:
                found.append(_function(node, path, owners, signature))
            if not path:  # a class inside main() counts, but a function's inner helpers do not
                _search(node.body, path, (*owners, node), signature, found, local=True)
        elif isinstance(node, ast.Assign) and not local:
            for target in node.targets:
                if isinstance(target, ast.Name) and target.id == signature.method:
                    entry = Entry((*path, target.id), node.lineno, "method" if path else "function")
                    found.append(Candidate(entry, node, owners))
        elif isinstance(node, ast.If | ast.Try | ast.With):
            _search(node.body, path, (*owners, node), signature, found, local)


def _inherited(
    heir: ast.ClassDef,
    path: tuple[str, ...],
    owners: tuple[ast.stmt, ...],
    signature: Signature,
    found: list[Candidate],
) -> Iterator[Candidate]:
    bases = {base.id for base in heir.bases if isinstance(base, ast.Name)}
    for each in found:
        *classes, name = each.entry.path
        if classes and classes[-1] in bases and _folded(name) == _folded(signature.method):
            entry = Entry((*path, name), heir.lineno, each.entry.call)
            yield replace(each, entry=entry, owners=owners)


def _function(node: Def, path: tuple[str, ...], owners: tuple[ast.stmt, ...], signature: Signature) -> Candidate:
    required = _required(node)
    has_self = required[:1] in (("self",), ("cls",))
    is_static = any(isinstance(each, ast.Name) and each.id == "staticmethod" for each in node.decorator_list)
    looks_bare = not has_self and len(required) == len(signature.parameters) and not node.args.vararg
    forgot_self = bool(path) and not is_static and looks_bare
    entry = Entry((*path, node.name), node.lineno, "method" if path else "loose")
    if is_static or forgot_self or not (path or has_self):
        entry = replace(entry, call="function")
    given = 0 if entry.call == "function" else 1  # the instance
    most = None if node.args.vararg else len(node.args.posonlyargs + node.args.args) - given
    return Candidate(entry, node, owners, required[given:], most, forgot_self)


def _required(node: Def) -> tuple[str, ...]:
    names = tuple(argument.arg for argument in node.args.posonlyargs + node.args.args)
    return names[: len(names) - len(node.args.defaults)]


def _does_nothing(node: ast.stmt) -> bool:
    if isinstance(node, Def | ast.ClassDef):
        return all(map(_does_nothing, node.body))
    if isinstance(node, ast.Raise):
        return node.exc is not None and ast.unparse(node.exc).startswith("NotImplemented")
    return isinstance(node, ast.Pass) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))


def _folded(name: str) -> str:
    return name.replace("_", "").lower()
