"""Takes a submission through each step, from bytes to a Source."""

import re
from pathlib import Path

from judge.languages.compiled import prepare
from judge.languages.python.reading import entries, python2, top_level
from judge.languages.python.reading.document import definition_of, read_document
from judge.languages.source import NothingToRun, Source
from judge.model.problem import Signature
from judge.sources.blocks import is_notebook
from judge.sources.text import MEGABYTE, decode, read_bytes, too_large

MAX_MEGABYTES = 1
MAX_NOTEBOOK_MEGABYTES = 20  # notebooks carry their pictures


def read_solution(path: Path) -> str:
    return solution_text(read_bytes(path, megabytes_for(path.name)), str(path))


def megabytes_for(name: str) -> int:
    return MAX_NOTEBOOK_MEGABYTES if name.lower().endswith(".ipynb") else MAX_MEGABYTES


def solution_text(data: bytes, name: str) -> str:
    text = decode(data, name)
    if len(data) > MAX_MEGABYTES * MEGABYTE and not is_notebook(text):
        raise too_large(name, MAX_MEGABYTES)
    return text


def load_source(text: str, name: str, signature: Signature, entry: str | None = None) -> Source:
    """Raises NothingToRun for a file that does not compile, or that holds no attempt yet."""
    if (language := prepare.language_of(text, name)) != "python":
        return prepare.prepare(text, name, language, signature, entry)
    document = read_document(text, name, signature.method)
    candidates = entries.find_candidates(document.statements, signature)
    if not candidates:
        raise NothingToRun("not_started", f"There is no {signature.method} in this file yet.")
    chosen, entry_notes = entries.choose(candidates, signature, document.marked, entry)
    if chosen.is_empty:
        raise NothingToRun("not_started", f"{chosen.entry.name} is still empty.")
    statements, demo_notes = top_level.statements_to_run(document.statements, chosen, document.is_note)
    statements, python2_notes = python2.modernise(statements)
    notes = (*document.notes, *entry_notes, *demo_notes, *python2_notes)
    return Source(name, document.lines, tuple(statements), chosen.entry, notes)


def rival_entries(text: str, name: str, signature: Signature) -> list[str]:
    """What to give as `entry` for each implementation in the file, or nothing if there is only one."""
    if prepare.language_of(text, name) != "python":
        return prepare.rival_entries(text, signature)
    try:
        candidates = entries.find_candidates(read_document(text, name, signature.method).statements, signature)
    except NothingToRun:
        return []
    rivals = [each for each in entries.implementations(candidates, signature) if not each.is_empty]
    return [entries.selector(each, candidates) for each in rivals] if len(rivals) > 1 else []


def defines(text: str, name: str, method: str) -> bool:
    if prepare.language_of(text, name) == "python":
        return bool(definition_of(method).search(text))
    return bool(re.search(rf"\b{method}\s*\(", text))
