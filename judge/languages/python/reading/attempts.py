"""Lists a file's functions, for telling its kata and for comparing it with itself."""

import ast

from judge.languages.python.reading.document import read_document
from judge.languages.python.reading.entries import Def, find_candidates, implementations, selector
from judge.languages.source import Function
from judge.model.problem import Signature


def functions(text: str, file: str, method: str) -> list[Function]:
    found = []
    for each in find_candidates(read_document(text, file, method).statements, Signature(method, {}, "int")):
        called = (node.func for node in ast.walk(each.node) if isinstance(node, ast.Call))
        calls = frozenset(getattr(node, "attr", None) or getattr(node, "id", "") for node in called)
        parameters = each.parameters
        if isinstance(each.node, Def) and each.entry.call == "method" and each.node.args.args:
            first = each.node.args.args[0].arg
            parameters = parameters if first in ("self", "cls") else (first, *(parameters or ()))  # it forgot self
        found.append(Function(each.entry, parameters, calls, each.is_empty))
    return found


def rival_entries(text: str, file: str, signature: Signature) -> list[str]:
    candidates = find_candidates(read_document(text, file, signature.method).statements, signature)
    return [selector(each, candidates) for each in implementations(candidates, signature) if each.would_run(signature)]
