"""Tells the functions that attempt a kata from their helpers."""

import ast
import re
from collections.abc import Sequence

from judge.languages.python.reading.document import read_document
from judge.languages.python.reading.entries import Candidate, find_candidates, implementations, selector
from judge.model.problem import Signature


def attempted(text: str, file: str, signatures: Sequence[Signature]) -> list[Signature]:
    """A helper may bear the name of another kata's method. It has other parameters, or the file calls it."""
    statements = read_document(text, file, signatures[-1].method).statements
    attempts: list[tuple[Signature, Candidate]] = []
    for signature in signatures:
        for each in implementations(find_candidates(statements, signature), signature):
            if each.arguments in (None, len(signature.parameters)):
                attempts.append((signature, each))
    functions = [each for each in find_candidates(statements, signatures[0]) if not _is_demo(each)]
    outermost = [(signature, each) for signature, each in attempts if not _is_called(each, functions)] or attempts
    begun = [(signature, each) for signature, each in outermost if not each.is_empty] or outermost
    return [signature for signature, _ in begun]


def rival_entries(text: str, file: str, signature: Signature) -> list[str]:
    candidates = find_candidates(read_document(text, file, signature.method).statements, signature)
    return [selector(each, candidates) for each in implementations(candidates, signature) if not each.is_empty]


def _is_demo(function: Candidate) -> bool:
    return bool(re.search("main|test|demo", function.entry.name, re.IGNORECASE))


def _is_called(candidate: Candidate, functions: list[Candidate]) -> bool:
    name = candidate.entry.path[-1]
    return any(
        isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] == name
        for function in functions
        if function.entry.path[-1] != name
        for node in ast.walk(function.node)
    )
