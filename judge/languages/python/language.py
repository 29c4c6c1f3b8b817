"""Python, as the register sees it."""

import re
import shlex
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import get_args

from judge.cache import identify_package
from judge.catalog import is_shipped
from judge.languages.edits import Clues, Edit
from judge.languages.entries import Outline
from judge.languages.headers import Header
from judge.languages.language import Capabilities, Language, Program
from judge.languages.python.child.names import NAMED_PACKAGES, RECURSION_LIMIT
from judge.languages.python.program import PythonProgram
from judge.languages.python.reading import python2, top_level
from judge.languages.python.reading.document import definition_of, read_document
from judge.languages.python.reading.headers import headers_in
from judge.languages.python.reading.modules import modules_beside
from judge.languages.python.reading.outline import Place, notes_on, outline_of
from judge.languages.python.reading.skeleton import skeleton
from judge.languages.python.reading.syntax import deep_trees
from judge.languages.python.rewriting.counters import numpy_line
from judge.languages.python.rewriting.output import without_output
from judge.languages.python.runner import PythonRunner, debug
from judge.languages.source import CodeInProse, Source
from judge.model.problem import Problem
from judge.model.signature import Signature
from judge.model.value_types import Input, ValueType
from judge.runners.budget import Budget
from judge.runners.runner import Measure
from judge.sources.solution_file import Beside

_ANNOTATIONS = {"char": "str", "long": "int", "none": "None", "any": "object"}


class Python(Language):
    name = "python"
    title = "Python"
    suffixes = (".py", ".ipynb")
    debian_packages = ()
    capabilities = Capabilities(
        measures=get_args(Measure),
        stacks=("default", "own", "deep"),
        recursion_limit=RECURSION_LIMIT,
        is_fast=False,
        starts_quickly=True,
        needs_warm_up=False,
        can_overrun=False,
        weighs_each_allocation=True,
        builds_slowly=False,
    )
    debug: Callable[[Source, Problem, Sequence[Input]], None] | None = staticmethod(debug)
    skeleton = staticmethod(skeleton)
    without_output = staticmethod(without_output)

    def edits(self, source: Source, clues: Clues) -> list[Edit]:
        from judge.languages.python.editing import edits_of  # only a failure needs it

        return edits_of(source, clues)

    def version(self) -> str:
        return f"Python {sys.version.split()[0]}"

    def toolchain(self) -> object:
        return [identify_package(name) for name in NAMED_PACKAGES]

    def looks_like(self, text: str) -> bool:
        return bool(re.search(r"\bdef \w+\s*\(", text))

    def defines(self, text: str, method: str) -> bool:
        return bool(definition_of(method).search(text))

    def outline(self, text: str, file: str, signature: Signature) -> Outline[Place]:
        return outline_of(read_document(text, file, signature.method), signature)

    def headers(self, text: str, file: str) -> list[Header]:
        return list(headers_in(read_document(text, file, "").statements))

    def read(self, text: str, file: str, signature: Signature, entry: str | None, beside: Beside) -> Source:
        document = read_document(text, file, signature.method)
        outline = outline_of(document, signature)
        is_begun = outline.classes if signature.methods else any(each.would_run for each in outline.functions)
        if document.is_also_in_prose and not is_begun:
            cause = f"{signature.method} is in a Markdown cell, which never runs. Make that cell a code cell."
            raise CodeInProse("not_started", cause)
        chosen, entry_notes = outline.choose(entry, asks=True)
        entry_notes += notes_on(chosen, outline, signature, was_named=bool(entry))
        with deep_trees():
            statements, demo_notes = top_level.statements_to_run(document.statements, chosen, document.is_note)
            statements, python2_notes = python2.modernise(statements)
            modules = modules_beside(statements, beside)
            uncounted_line = numpy_line(statements, modules)
        return Source(
            language=self.name,
            lines=document.lines,
            entry=chosen.entry,
            signature=signature,
            notes=(*document.notes, *entry_notes, *demo_notes, *python2_notes),
            statements=tuple(statements),
            modules=tuple(modules),
            dialect="python2" if python2_notes else "",
            numpy_line=uncounted_line,
        )

    def starter(self, problem: Problem) -> str:
        # A starter is handed out, so it holds no more of a path than the folder's name.
        kata = problem.name if is_shipped(problem) else shlex.quote("./" + " ".join(problem.folder.name.split()))
        comment = f"# `judge show {kata}` prints the statement, and `judge hint {kata}` gives a nudge."
        if not is_shipped(problem):
            comment += "\n# That is with the kata's folder beside this file. `judge run` needs it too, after --problem."
        return f"{comment}\n\n\n{empty_solution(problem.signature)}"

    def build(self, source: Source, problem: Problem, budget: Budget) -> Program:
        return PythonProgram(source, partial(PythonRunner, problem.size, budget))


def empty_solution(signature: Signature) -> str:
    if signature.methods:
        constructor, *methods = signature.methods
        stubs = [_stub("__init__", constructor), *(_stub(each.method, each) for each in methods)]
        return f"class {signature.method}:\n" + "\n".join(stubs)
    return f"class Solution:\n{_stub(signature.method, signature)}"


def _stub(name: str, signature: Signature) -> str:
    parameters = "".join(f", {name}: {_annotation(each)}" for name, each in signature.parameter_types.items())
    returns = "None" if signature.in_place else _annotation(signature.answer_type)
    return f"    def {name}(self{parameters}) -> {returns}:\n        pass\n"


def _annotation(value_type: ValueType) -> str:
    scalar = _ANNOTATIONS.get(value_type.scalar, value_type.scalar)
    return "list[" * value_type.levels + scalar + "]" * value_type.levels
