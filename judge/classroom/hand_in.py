"""Reads one student's files."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from judge.catalog import ladder, load_problem
from judge.classroom.delivery import Handed, unzipped
from judge.languages.register import language_of, languages
from judge.model.errors import InputError
from judge.sources.solution_file import megabytes_for, solution_text
from judge.sources.web_page import code_in_page

MAX_FILES_PER_STUDENT = 30


class HandIn(NamedTuple):
    texts: dict[str, str]  # by path, the latest first
    notes: tuple[str, ...]  # on the files that cannot be used

    @property
    def contents(self) -> str:
        """A digest that does not depend on the files' names."""
        return hashlib.sha256(ascii(sorted(self.texts.values())).encode()).hexdigest()


def read_hand_in(files: Sequence[Handed]) -> HandIn:
    opened: list[Handed] = []
    texts, notes = {}, []
    for handed in files:
        try:
            opened += unzipped(handed) if handed.path.lower().endswith(".zip") else [handed]
        except InputError as error:
            notes.append(str(error))
    if len(opened) > MAX_FILES_PER_STUDENT:
        notes.append(f"Only {MAX_FILES_PER_STUDENT} of {len(opened):,} files were looked at, code first.")
        code = tuple(suffix for language in languages() for suffix in language.suffixes)
        opened.sort(key=lambda handed: (not handed.path.endswith(code), len(handed.parts)))
    for handed in opened[:MAX_FILES_PER_STUDENT]:
        try:
            texts[handed.path] = _text(handed)
        except InputError as error:
            notes.append(str(error))
    return HandIn(texts, tuple(notes) if files else ("No file was handed in.",))


def is_attempt(problem: str | None, handed: Handed) -> bool:
    """At that kata, or else at any. It is told at a glance, and nothing is parsed."""
    methods = [each.signature.method for each in ([load_problem(problem)] if problem else ladder())]
    texts = read_hand_in([handed]).texts.items()
    return any(language_of(text, name).defines(text, method) for name, text in texts for method in methods)


def _text(handed: Handed) -> str:
    assert handed.read
    text = solution_text(handed.read(megabytes_for(handed.path)), handed.path)
    if not handed.path.lower().endswith((".html", ".htm")):
        return text
    if not (code := code_in_page(text)):
        raise InputError(f"{handed.path} is a text or link entry with no code in it.")
    return code
