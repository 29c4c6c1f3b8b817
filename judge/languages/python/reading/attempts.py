"""Lists a file's functions, for telling its kata and for comparing it with itself."""

import ast

from judge.languages.python.reading.document import Document, read_document
from judge.languages.python.reading.entries import Def, find_candidates, implementations, selector
from judge.languages.source import Entry, Function
from judge.model.signature import Signature


def functions(text: str, file: str, method: str) -> list[Function]:
    found, statements = [], read_document(text, file, method).statements
    for each in find_candidates(statements, Signature(method, {}, "int")):
        called = (node.func for node in ast.walk(each.node) if isinstance(node, ast.Call))
        calls = frozenset(getattr(node, "attr", None) or getattr(node, "id", "") for node in called)
        parameters = each.parameters
        if isinstance(each.node, Def) and each.entry.call == "method" and each.node.args.args:
            first = each.node.args.args[0].arg
            parameters = parameters if first in ("self", "cls") else (first, *(parameters or ()))  # it forgot self
        found.append(Function(each.entry, parameters, calls, each.is_empty))
    for node in statements:
        if isinstance(node, ast.ClassDef):  # it has no parameters to go by, and calls nothing when it is defined
            found.append(Function(Entry((node.name,), node.lineno, "class"), None, frozenset(), is_empty=False))
    return found


def rival_entries(text: str, file: str, signature: Signature) -> list[str]:
    candidates = find_candidates(read_document(text, file, signature.method).statements, signature)
    return [selector(each, candidates) for each in implementations(candidates, signature) if each.would_run(signature)]


def is_begun(document: Document, signature: Signature) -> bool:
    if signature.methods:
        return any(isinstance(node, ast.ClassDef) for node in document.statements)
    return any(each.would_run(signature) for each in find_candidates(document.statements, signature))
