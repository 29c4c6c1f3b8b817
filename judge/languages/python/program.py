"""Compiles a Source into what the child loads, plain or instrumented."""

import __future__

import ast
import copy
import marshal
import random
import re
import warnings

from judge.languages.python.child.names import FILENAME
from judge.languages.python.rewriting.counters import add_counting
from judge.languages.python.rewriting.hopping import add_hopping
from judge.languages.python.rewriting.watchers import find_frontiers, watch_frontiers, watch_stores
from judge.languages.source import Source
from judge.runners.runner import Measure

_RANDOM_NAMES = {"random", *random.__all__}


def compile_program(source: Source, measure: Measure = "nothing", hopping: bool = False) -> bytes:
    counting = measure in ("work", "depth", "trace")
    module = ast.Module(list(source.statements), [])
    names = {node.id for node in ast.walk(module) if isinstance(node, ast.Name)}
    if counting or hopping:
        module = copy.deepcopy(module)
        frontiers = find_frontiers(module) if measure in ("depth", "trace") else {}
        if counting:
            add_counting(module, calls_only=measure == "depth")
        watch_frontiers(frontiers)
        if measure == "trace":
            watch_stores(module)
        if hopping:
            add_hopping(module)
        ast.fix_missing_locations(module)
    return marshal.dumps(
        {
            # One by one, so that a statement that fails does not take the rest with it.
            "statements": [(node.lineno, _compile(node)) for node in module.body],
            "entry": source.entry.path,
            "entry_statement": max(node.lineno for node in module.body if node.lineno <= source.entry.line),
            "call": source.entry.call,
            "counting": counting,
            "hopping": hopping,
            "free_names": names - _bound_names(source),
            "uses_pprint": any("pprint" in line for line in source.lines),
            "uses_random": bool(names & _RANDOM_NAMES),
        }
    )


def uses_threads(source: Source) -> bool:
    return bool(re.search(r"threading|_thread|concurrent|asyncio", "\n".join(source.lines)))


def _bound_names(source: Source) -> set[str]:
    """Names that the file surely gives a meaning itself. A variable may still be a library's name in another scope."""
    nodes = [node for statement in source.statements for node in ast.walk(statement)]
    names = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    names |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    names |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    return names - {"mean", "median", "mode", "variance", "stdev"}


def _compile(statement: ast.stmt) -> object:
    # Annotations are never evaluated: `List[...]` with a wrong import is no reason to fail.
    flags = __future__.annotations.compiler_flag
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return compile(ast.Module([statement], []), FILENAME, "exec", flags, dont_inherit=True)
