"""Compiles a Source into what the child loads: plain, instrumented or edited."""

import __future__

import ast
import copy
import marshal
import random
import re
import sys
import threading
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from judge.languages.edits import Edit
from judge.languages.python.child.names import FILENAME
from judge.languages.python.reading import python2
from judge.languages.python.reading.syntax import deep_trees
from judge.languages.python.rewriting.counters import add_counting
from judge.languages.python.rewriting.frontiers import find_frontiers, watch_frontiers
from judge.languages.python.rewriting.gauges import add_gauges
from judge.languages.python.rewriting.instruments import add_stack_switching
from judge.languages.python.rewriting.recording import add_recording
from judge.languages.python.statement_texts import StatementTexts
from judge.languages.source import Module, Source
from judge.model.report import Note
from judge.runners.runner import Measure, Runner

_COUNTING = ("work", "depth", "trace")
_BY_LINES = ("lines", "coverage")
_CATCHES_ALL = re.compile(r"\bexcept *(BaseException *)?:")
_PARSING = threading.Lock()  # in Python 3.11, two threads that build trees at once can raise SystemError
_RANDOM_NAMES = {"random", *random.__all__}


class Rewriting(NamedTuple):
    """What is done to the code before it is compiled."""

    measure: Measure = "nothing"
    switches_stacks: bool = False

    @property
    def instruments(self) -> bool:
        return self.measure in (*_COUNTING, "gauges") or self.switches_stacks


@dataclass
class Learnt:
    """What running a solution has shown. All its runners share it."""

    passed_over: dict[int, Note] = field(default_factory=dict)  # the top-level statements that did not end, by line
    saves_stack: bool = False  # in a browser, it needs the built-ins that are written in Python


@dataclass(frozen=True)
class PythonProgram:
    source: Source
    open_runner: Callable[["PythonProgram"], Runner]
    edits: Sequence[Edit] = ()
    learnt: Learnt = field(default_factory=Learnt)
    _compiled: dict[Rewriting, bytes] = field(default_factory=dict)

    def runner(self) -> Runner:
        return self.open_runner(self)

    def with_edits(self, edits: Sequence[Edit]) -> "PythonProgram":
        return replace(self, edits=edits)

    def compiled(self, rewriting: Rewriting) -> bytes:
        if rewriting not in self._compiled:
            self._compiled[rewriting] = compile_program(self.source, rewriting)
        return self._compiled[rewriting]

    def changed_by(self, edit: int, rewriting: Rewriting) -> dict[int, object]:
        """By its line, each top-level statement that the edit changes, read and rewritten as the original is."""
        changed = self._texts.edited(self.edits[edit])
        return {line: self._prepared(text, rewriting) for line, text in changed.items()}

    def _prepared(self, text: str, rewriting: Rewriting) -> object:
        """Code, or the text if nothing in it is to be rewritten: that compiles three times as fast as its tree."""
        is_python_2 = self.source.dialect == "python2" and python2.may_differ(text)
        if not (is_python_2 or rewriting.instruments or _CATCHES_ALL.search(text)):
            return text
        try:
            with _PARSING, warnings.catch_warnings(action="ignore"):
                statements = ast.parse(text).body
            with deep_trees():
                statements = self._translator.translated(statements) if is_python_2 else statements
                return _compile(_rewrite(statements, rewriting))
        except SyntaxError:  # the child finds the same
            return text

    @cached_property
    def _texts(self) -> StatementTexts:
        return StatementTexts(self.source)

    @cached_property
    def _translator(self) -> python2.Translator:
        return python2.Translator(self.source.statements)


@deep_trees()
def compile_program(source: Source, rewriting: Rewriting) -> bytes:
    statements = _rewritten(source.statements, rewriting)
    everything = ast.Module([*source.statements, *(node for each in source.modules for node in each.statements)], [])
    names = {node.id for node in ast.walk(everything) if isinstance(node, ast.Name)}
    return marshal.dumps(
        {
            # One by one, so that a statement that fails does not take the rest with it.
            "statements": [(node.lineno, _compile([node]), _may_not_end(node)) for node in statements],
            "modules": {each.name: (each.is_package, _module_code(each, rewriting)) for each in source.modules},
            "entry": source.entry.path,
            "entry_statement": _entry_statement(source),
            "call": source.entry.call,
            "in_place": source.signature.in_place_index,
            "any_order": source.signature.any_order,
            "silent_methods": [each.method for each in source.signature.methods if each.returns == "none"],
            "is_python_2": source.dialect == "python2",
            "counting": rewriting.measure in _COUNTING,
            "switches_stacks": rewriting.switches_stacks,
            "free_names": names - _bound_names(source),
            "uses_pprint": any("pprint" in line for line in source.lines),
            "uses_random": bool(names & _RANDOM_NAMES),
        }
    )


def _rewritten(statements: Sequence[ast.stmt], rewriting: Rewriting) -> list[ast.stmt]:
    if not rewriting.instruments and rewriting.measure not in _BY_LINES:
        return list(statements)
    # One by one: a class that was lifted out of main() is still inside it too, and would be rewritten twice.
    return _rewrite([copy.deepcopy(each) for each in statements], rewriting)


def _rewrite(statements: list[ast.stmt], rewriting: Rewriting) -> list[ast.stmt]:
    module, measure = ast.Module(statements, []), rewriting.measure
    if measure in _BY_LINES:
        _narrow_bare_excepts(module)
    frontiers = find_frontiers(module) if measure in ("depth", "trace") else {}
    if measure == "gauges":
        add_gauges(module)
    if measure == "trace":
        add_recording(module, frontiers)
    if measure in _COUNTING:
        add_counting(module, measure)
    watch_frontiers(frontiers)
    if rewriting.switches_stacks:
        add_stack_switching(module)
    return ast.fix_missing_locations(module).body


def _narrow_bare_excepts(module: ast.Module) -> None:
    """One would catch the signal that the lines have passed their cap, and that is given only once."""
    for node in ast.walk(module):
        if isinstance(node, ast.ExceptHandler) and (not node.type or ast.unparse(node.type) == "BaseException"):
            node.type = ast.Name("Exception", ast.Load())


def _module_code(module: Module, rewriting: Rewriting) -> object:
    if rewriting.measure not in _COUNTING:  # under its own name, so an error in it is shown at the solution's call
        return _compile(_rewritten(module.statements, rewriting), f"{module.name}.py")
    moved = copy.deepcopy(ast.Module(list(module.statements), []))
    for node in ast.walk(moved):  # its work goes to the line of the import
        if "lineno" in node._attributes:
            vars(node).update(lineno=module.line, end_lineno=module.line, col_offset=0, end_col_offset=0)
    return _compile(_rewrite(moved.body, rewriting))


def _entry_statement(source: Source) -> int:
    return max(node.lineno for node in source.statements if node.lineno <= source.entry.line)


def _may_not_end(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return ast.unparse(statement).split()[1].partition(".")[0] not in sys.stdlib_module_names
    runs = ast.While | ast.For | ast.Call | ast.comprehension
    return not isinstance(statement, ast.FunctionDef) and any(isinstance(node, runs) for node in ast.walk(statement))


def _bound_names(source: Source) -> set[str]:
    """Names that the file surely gives a meaning itself. A variable may still be a library's name in another scope."""
    nodes = [node for statement in source.statements for node in ast.walk(statement)]
    names = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    names |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    names |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    return names - {"mean", "median", "mode", "variance", "stdev"}


def _compile(statements: list[ast.stmt], file: str = FILENAME) -> object:
    # Annotations are never evaluated: `List[...]` with a wrong import is no reason to fail.
    flags = __future__.annotations.compiler_flag
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return compile(ast.Module(statements, []), file, "exec", flags, dont_inherit=True)
