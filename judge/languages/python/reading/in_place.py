"""The usual slip in a method that must change its argument."""

import ast

from judge.languages.python.reading.entries import Candidate, Def
from judge.model.report import Note
from judge.model.signature import Signature


def rebinding_notes(chosen: Candidate, signature: Signature) -> list[Note]:
    place, names = signature.in_place_index, chosen.parameters or ()
    if place is None or place >= len(names) or not isinstance(chosen.node, Def):
        return []
    name = names[place]
    for node in ast.walk(chosen.node):
        if isinstance(node, ast.Assign) and name in map(ast.unparse, node.targets):
            message = f"`{name} = ...` only moves the name. To change the caller's list, write `{name}[:] = ...`."
            return [Note(message, node.lineno, only_if_rejected=True)]
    return []
