"""Gets a Java, C++ or C file ready for its compiler, without moving any line."""

import re
from pathlib import PurePath

from judge.languages.compiled.outline import Block, blanked, functions, only_code, outline
from judge.languages.compiled.signatures import SUFFIXES, check_fits
from judge.languages.source import Entry, NothingToRun, Source
from judge.model.errors import InputError, UnclearEntry
from judge.model.problem import Signature
from judge.model.report import Note

_Path = tuple[Block, ...]
_FENCED = re.compile(r"^[ \t]*```.*\n((?s:.*?))^[ \t]*```", re.MULTILINE)
_LOCAL_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*"[^/"][^"\n]*"', re.MULTILINE)
_FOREIGN_IMPORT = re.compile(
    r"^[ \t]*(package\s+[\w.]+|import\s+(static\s+)?(?!javax?\.|static)[\w.*]+)\s*;", re.MULTILINE
)


def language_of(text: str, name: str) -> str:
    """By the file's ending, or else by what it holds."""
    suffix = PurePath(name).suffix.lower()
    by_name = next((language for language, suffixes in SUFFIXES.items() if suffix in suffixes), None)
    if by_name or suffix in (".py", ".ipynb") or re.search(r"\bdef \w+\s*\(", text):
        return by_name or "python"
    if re.search(r"\bvector\s*<|\bpublic\s*:", text):
        return "cpp"
    if re.search(r"\b(char|int)\s*\[\s*\]", text):
        return "java"
    return "c" if re.search(r"\b(char|int)\s*\*\s*\*\s*\w+", text) else "python"


def method_names(text: str) -> list[tuple[str, bool]]:
    """Each function that the file defines, and whether another of them, apart from main, calls it."""
    code = only_code(text)
    found = [path[-1] for path in functions(outline(code))]

    def is_called(name: str) -> bool:
        callers = (each for each in found if _own_name(each) not in (name, "main"))
        return any(re.search(rf"\b{name}\s*\(", code[each.body : each.end]) for each in callers)

    return [(name, is_called(name)) for name in dict.fromkeys(map(_own_name, found[:200]))]


def prepare(text: str, name: str, language: str, signature: Signature, wanted: str | None) -> Source:
    check_fits(signature, language)
    text = _out_of_fences(text, signature.method)
    lines, code = tuple(text.split("\n")), only_code(text)
    blocks = outline(code)
    attempts = _attempts(code, blocks, signature)
    if not attempts:
        if not any(functions(blocks)) and "(" not in code:
            raise NothingToRun("not_started", f"There is no {signature.method} in this file yet.")
        if not re.search(rf"\b{signature.method}\b", code):
            raise UnclearEntry(f"There is no function named {signature.method}.", None)
        # Its braces do not match, which the compiler explains best.
        return Source(name, lines, (), Entry(("Solution", signature.method), 1, "method"), (), language, text)

    chosen = _choose(code, attempts, wanted)
    entry = _entry(code, chosen)
    if _is_empty(code, chosen):
        raise NothingToRun("not_started", f"{entry.name} is still empty.")
    notes = []
    if len(attempts) > 1 and not wanted:
        others = " or ".join(_selector(code, each) for each in attempts if each is not chosen)
        notes.append(Note(f"Judged the {entry.name} on this line. For another, use --entry {others}.", entry.line))
    tests = [path[-1] for path in functions(blocks) if "@Test" in code[path[-1].start : path[-1].body]]
    for block in _in_the_way(blocks, chosen, language) + tests:
        end = code.index(";", block.end) + 1 if code[block.end :].lstrip().startswith(";") else block.end
        text = text[: block.start] + blanked(text[block.start : end]) + text[end:]
    text = (_FOREIGN_IMPORT if language == "java" else _LOCAL_INCLUDE).sub(lambda match: blanked(match[0]), text)
    return Source(name, lines, (), entry, tuple(notes), language, text)


def rival_entries(text: str, signature: Signature) -> list[str]:
    code = only_code(_out_of_fences(text, signature.method))
    begun = [each for each in _attempts(code, outline(code), signature) if not _is_empty(code, each)]
    return [_selector(code, each) for each in begun] if len(begun) > 1 else []


def _out_of_fences(text: str, method: str) -> str:
    fence = next((each for each in reversed([*_FENCED.finditer(text)]) if method in each[1]), None)
    if not fence or re.search(rf"\b{method}\s*\(.*\s*\{{", _FENCED.sub("", text)):
        return text
    return "\n" * text.count("\n", 0, fence.start(1)) + fence[1]


def _attempts(code: str, blocks: list[Block], signature: Signature) -> list[_Path]:
    """A helper may share the method's name, but has other parameters."""
    named = [path for path in functions(blocks) if _own_name(path[-1]) == signature.method and path[-1].end]
    fitting = [
        path for path in named if _count(path[-1]) == len(signature.parameters) or "returnSize" in path[-1].parameters
    ]
    return fitting or named


def _choose(code: str, attempts: list[_Path], wanted: str | None) -> _Path:
    if wanted:
        name, _, line = wanted.partition(":")
        pool = [each for each in attempts if name in (_entry(code, each).name, *_entry(code, each).path)]
        if not (pool := [each for each in pool if line in ("", str(_entry(code, each).line))]):
            choices = " or ".join(_selector(code, each) for each in attempts)
            raise InputError(f"--entry {wanted} is not in the file. Choose {choices}.")
        return pool[-1]
    pool = [each for each in attempts if not _is_empty(code, each)] or attempts
    return ([each for each in pool if "Solution" in _entry(code, each).path] or pool)[-1]


def _in_the_way(blocks: list[Block], chosen: _Path, language: str) -> list[Block]:
    """A main of its own, and the other copies of whatever is defined twice: the copy nearest the solution stays."""
    dropped = [each for each in blocks if each.name == "main" and language != "java"]
    copies: dict[object, list[Block]] = {}
    for block in blocks:
        kinds = re.sub(r"\w+\s*(?=,|$)|\s", "", block.parameters)
        copies.setdefault((block.name, block.is_function, "" if language == "c" else kinds), []).append(block)
    for same in copies.values():
        earlier = [each for each in same if each.start <= chosen[-1].start]
        kept = next((each for each in same if each in chosen), (earlier or same)[-1])
        if language != "c" and kept.is_function and kept not in chosen and same[-1].start > chosen[-1].start:
            kept = next(each for each in same if each.start > chosen[-1].start)  # helpers follow their method
        dropped += [each for each in same if each is not kept and each.end]
    return dropped + (_in_the_way(chosen[0].inside, chosen[1:], language) if len(chosen) > 1 else [])


def _entry(code: str, path: _Path) -> Entry:
    names = tuple(name for block in path for name in block.name.split("::"))
    line = code.count("\n", 0, code.index(path[-1].name, path[-1].start)) + 1
    return Entry(names, line, "method" if len(names) > 1 else "function")


def _selector(code: str, path: _Path) -> str:
    entry = _entry(code, path)
    return f"{entry.name}:{entry.line}"


def _own_name(block: Block) -> str:
    return block.name.rpartition("::")[2]


def _count(function: Block) -> int:
    return re.sub(r"<[^()]*?>", "", function.parameters).count(",") + 1


def _is_empty(code: str, path: _Path) -> bool:
    return not code[path[-1].body + 1 : path[-1].end - 1].strip()
