"""Joins a solution with the classes that it uses from the files beside it."""

import re
from dataclasses import replace

from judge.languages.compiled.outline import Grammar, Outline
from judge.languages.source import Source
from judge.sources.solution_file import Beside

_MOST_FILES = 30
_IMPORT = re.compile(r"\bimport\s[\w\s.*]+;")


def with_helpers(source: Source, grammar: Grammar, beside: Beside) -> Source | None:
    """Each of those files becomes one more line, which a report shows as the file's name."""
    imports: list[str] = []
    helpers: dict[str, str] = {}
    unread = [source.text]
    seen = {name for each in Outline(source.text, grammar).definitions for name in each.names}
    while unread and len(helpers) < _MOST_FILES:
        names = sorted(set(re.findall(r"\b[A-Z]\w{0,60}\b", unread.pop())) - seen)
        seen.update(names)
        for name in names:
            text = beside(f"{name}.java")
            if text and text != "\n".join(source.lines):
                code = Outline(text, grammar).on_one_line()
                imports += _IMPORT.findall(code)
                helpers[name] = _IMPORT.sub("", code)
                unread.append(code)
    if not helpers:
        return None
    text = "\n".join(["".join(imports) + source.text, *helpers.values()])
    return replace(source, text=text, lines=(*source.lines, *(f"(in {name}.java)" for name in helpers)))
