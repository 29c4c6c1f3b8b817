"""Chooses the class to judge, in a kata that asks for one."""

import ast
from collections.abc import Sequence

from judge.languages.python.reading.entries import Candidate, Def
from judge.languages.source import Entry, NothingToRun
from judge.model.errors import InputError, MissingEntry
from judge.model.report import Note
from judge.model.signature import Signature


def choose(statements: Sequence[ast.stmt], signature: Signature, wanted: str | None) -> tuple[Candidate, list[Note]]:
    found = [
        Candidate(Entry((node.name,), node.lineno, "class"), node, owners=())
        for node in statements
        if isinstance(node, ast.ClassDef)
    ]
    name, _, line = (wanted or signature.method).partition(":")
    named = [each for each in found if each.entry.name == name and line in ("", str(each.entry.line))]
    if named:
        return ([each for each in named if not each.is_empty] or named)[-1], []
    if wanted:
        raise InputError(f"--entry {wanted} is not a class at the top level of the file.")
    methods = {each.method for each in signature.methods[1:]}
    fitting = [each for each in found if methods <= _methods_of(each)]
    if len(fitting) == 1:
        entry = fitting[0].entry
        return fitting[0], [Note(f"The statement calls this class {signature.method}.", entry.line)]
    if found:
        raise MissingEntry(f"There is no class named {signature.method}.", "Rename yours, or choose it with --entry.")
    raise NothingToRun("not_started", f"There is no {signature.method} in this file yet.")


def _methods_of(candidate: Candidate) -> set[str]:
    return {node.name for node in ast.iter_child_nodes(candidate.node) if isinstance(node, Def)}
