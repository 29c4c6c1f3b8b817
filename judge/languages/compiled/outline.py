"""Finds the classes and functions in Java, C++ or C by their braces. The compiler does the real parsing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

_NOT_CODE = re.compile(
    r"//.*|/\*(?s:.*?)\*/|\"(?:\\.|[^\"\\\n])*\"|'(?:\\.[^'\n]{0,5}|[^'\\\n])'|^[ \t]*#(?:\\\n|.)*", re.M
)
_CLASS = re.compile(r"\b(?:class|struct|namespace)\s+(\w+)[^()=]*$")
_FUNCTION = re.compile(r"((?:\w+::)*\w+)\s*\(([^=]*)\)\s*(?:const|override|noexcept|throws[\w\s,.]*|->[^()]*)?\s*$")
_MOST_HEADER = 600


@dataclass
class Block:
    name: str
    is_function: bool
    parameters: str
    start: int  # of its header
    body: int  # of its opening brace
    end: int = 0
    inside: list["Block"] = field(default_factory=list)


def blanked(text: str) -> str:
    """Spaces in place of all but the line ends, so that every line keeps its number."""
    return re.sub(r"[^\n]", " ", text)


def only_code(text: str) -> str:
    return _NOT_CODE.sub(lambda match: blanked(match[0]), text)


def outline(code: str) -> list[Block]:
    top = Block("", False, "", 0, 0)
    path: list[Block | None] = [top]
    start = 0
    for mark in re.finditer(r"[{};]|\b(?:public|private|protected)\s*:", code):
        owner = path[-1]
        if mark[0] == "{":
            block = _block(code, start, mark.start()) if owner and not owner.is_function else None
            if owner and block:
                owner.inside.append(block)
            path.append(block)
        elif mark[0] == "}" and len(path) > 1 and (closed := path.pop()):
            closed.end = mark.end()
        start = mark.end()
    return top.inside


def functions(blocks: list[Block], around: tuple[Block, ...] = ()) -> Iterator[tuple[Block, ...]]:
    """Each function, after the classes around it."""
    for block in blocks:
        yield from [(*around, block)] if block.is_function else functions(block.inside, (*around, block))


def _block(code: str, start: int, brace: int) -> Block | None:
    text = code[start:brace]
    start += len(text) - len(text.lstrip())
    text = re.sub(r"@\w+(\([^()]*\))?", "", text.strip()[-_MOST_HEADER:])  # Java's annotations
    if found := _FUNCTION.search(text):
        return Block(found[1], True, found[2], start, brace)
    found = _CLASS.search(text)
    return Block(found[1], False, "", start, brace) if found else None
