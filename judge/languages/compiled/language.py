"""Gets a file ready for its compiler, without moving any line."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from itertools import pairwise

from judge.languages.compiled.outline import Definition, Grammar, Nesting, Outline, functions, tokens
from judge.languages.language import Language
from judge.languages.source import Entry, NothingToRun, Source
from judge.model.errors import InputError, UnclearEntry
from judge.model.problem import Signature
from judge.model.report import Note

_FENCED = re.compile(r"^[ \t]*```.*\n((?s:.*?))^[ \t]*```", re.MULTILINE)


class CompiledLanguage(Language):
    compiled = True
    measures = ("time", "work", "depth")
    debug = None
    grammar: Grammar
    has_overloads = True

    @abstractmethod
    def parameters(self, signature: Signature) -> list[str]:
        """As LeetCode declares them."""

    def check_fits(self, signature: Signature) -> None:
        for each in *signature.parameter_types.values(), signature.return_type:
            if each.item and each.item.item:
                raise InputError(
                    f"This kata is for Python only: its type {each} does not fit the driver for {self.title}."
                )

    def defines(self, text: str, method: str) -> bool:
        return bool(re.search(rf"\b{method}\s*\(", text))

    def attempted(self, text: str, file: str, signatures: Sequence[Signature]) -> list[Signature]:
        defined, called = set(), set()
        for *_, function in functions(Outline(text, self.grammar).definitions):
            name = function.names[-1]
            defined.add(name)
            if name != "main":
                called |= {word for word, after in pairwise(tokens(function.body)) if after == "(" and word != name}
        return [each for each in signatures if each.method in defined - called] or [signatures[0]]

    def rival_entries(self, text: str, file: str, signature: Signature) -> list[str]:
        outline = Outline(_out_of_fences(text, signature.method), self.grammar)
        return [_selector(each) for each in self._attempts(outline, signature) if not _is_empty(each)]

    def read(self, text: str, file: str, signature: Signature, entry: str | None) -> Source:
        self.check_fits(signature)
        text = _out_of_fences(text, signature.method)
        lines, outline = tuple(text.split("\n")), Outline(text, self.grammar)
        attempts = self._attempts(outline, signature)
        if not attempts:
            words = set(tokens(outline.root))
            if "(" not in words:
                raise NothingToRun("not_started", f"There is no {signature.method} in this file yet.")
            if signature.method not in words:
                raise UnclearEntry(f"There is no function named {signature.method}.")
            # It is too broken to outline, which the compiler explains best.
            return Source(self.name, lines, Entry(("Solution", signature.method), 1, "method"), text=text)

        chosen = _named(attempts, entry) if entry else _likeliest(attempts)
        found = _entry(chosen)
        if _is_empty(chosen):
            raise NothingToRun("not_started", f"{found.name} is still empty.")
        notes = []
        if len(attempts) > 1 and not entry:
            others = " or ".join(_selector(each) for each in attempts if each is not chosen)
            notes.append(Note(f"Judged the {found.name} on this line. For another, use --entry {others}.", found.line))
        text = outline.text_without(self._spare_copies(outline.definitions, chosen))
        return Source(self.name, lines, found, tuple(notes), text=text)

    def _attempts(self, outline: Outline, signature: Signature) -> list[Nesting]:
        """A helper may share the method's name, but has other parameters."""
        named = [each for each in functions(outline.definitions) if each[-1].names[-1] == signature.method]
        return [each for each in named if len(each[-1].parameters or ()) == len(self.parameters(signature))] or named

    def _spare_copies(self, definitions: Sequence[Definition], chosen: Nesting) -> list[Definition]:
        """Of whatever is defined twice, all but the copy that goes with the solution."""
        copies: dict[object, list[Definition]] = {}
        for each in definitions:
            overload = (each.parameters, each.qualifiers) if self.has_overloads else None
            if each.node.type != "namespace_definition":  # a namespace may be opened again
                copies.setdefault((each.names, each.parameters is None, overload), []).append(each)
        spare = self._spare_copies(chosen[0].inside, chosen[1:]) if len(chosen) > 1 else []
        for same in copies.values():
            earlier = [each for each in same if each.node.start_byte <= chosen[-1].node.start_byte]
            later = same[len(earlier) :]
            if chosen[0] in same:
                kept = chosen[0]
            elif later and self.has_overloads and same[0].parameters is not None:
                kept = later[0]  # helpers follow their method
            else:
                kept = (earlier or later)[-1]
            spare += [each for each in same if each is not kept]
        return spare


def _out_of_fences(text: str, method: str) -> str:
    fences = [each for each in _FENCED.finditer(text) if method in each[1]]
    if not fences or re.search(rf"\b{method}\s*\(.*\s*\{{", _FENCED.sub("", text)):
        return text
    return "\n" * text.count("\n", 0, fences[-1].start(1)) + fences[-1][1]


def _named(attempts: list[Nesting], wanted: str) -> Nesting:
    name, _, line = wanted.partition(":")
    for each in reversed(attempts):
        entry = _entry(each)
        if name in (entry.name, *entry.path) and line in ("", str(entry.line)):
            return each
    raise InputError(f"--entry {wanted} is not in the file. Choose {' or '.join(map(_selector, attempts))}.")


def _likeliest(attempts: list[Nesting]) -> Nesting:
    begun = [each for each in attempts if not _is_empty(each)] or attempts
    in_solution = [each for each in begun if "Solution" in _entry(each).path] or begun
    return in_solution[-1]


def _entry(nesting: Nesting) -> Entry:
    names = tuple(name for definition in nesting for name in definition.names)
    return Entry(names, nesting[-1].line, "method" if len(names) > 1 else "function")


def _selector(nesting: Nesting) -> str:
    return f"{_entry(nesting).name}:{nesting[-1].line}"


def _is_empty(nesting: Nesting) -> bool:
    return list(tokens(nesting[-1].body)) == ["{", "}"]
