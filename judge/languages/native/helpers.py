"""Joins a solution with the headers that it includes from beside it, and with the files that implement them."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from judge.languages.compiled.outline import Grammar, Outline
from judge.languages.source import Source
from judge.sources.solution_file import Beside

_MOST_FILES = 30
_INCLUDE = re.compile(r'\s*#\s*include\s*"([\w./-]{1,100})"')


def with_helpers(source: Source, grammar: Grammar, suffixes: tuple[str, ...], beside: Beside) -> Source | None:
    """All their lines are numbered as the solution's #include that leads to them."""
    seen = {"\n".join(source.lines)}
    after: list[str] = []

    def pasted(name: str, number: int) -> list[str]:
        text = beside(name) if len(seen) <= _MOST_FILES else None
        if not text or text in seen:
            return []
        seen.add(text)
        code: list[str] = []
        for line in text.split("\n"):
            if header := _INCLUDE.match(line):
                code += pasted(header[1], number)
        for line in Outline(text, grammar).text_without([]).split("\n"):
            is_continued = bool(code) and code[-1].endswith("\\")
            code += [line] if is_continued else [f"#line {number}", line]
        for suffix in suffixes:
            after.extend(pasted(str(PurePosixPath(name).with_suffix(suffix)), number))
        return code

    joined = []
    for number, (written, line) in enumerate(zip(source.lines, source.text.split("\n"), strict=True), 1):
        header = _INCLUDE.match(written)
        joined += [*pasted(header[1], number), f"#line {number + 1}"] if header else [line]
    return replace(source, text="\n".join([*joined, *after])) if len(seen) > 1 else None
