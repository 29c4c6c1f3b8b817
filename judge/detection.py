"""Tells which kata a file is an attempt at, from the methods that it defines."""

import ast
import re
from collections.abc import Sequence
from pathlib import Path

from judge import catalog
from judge.languages.compiled.prepare import language_of, method_names
from judge.languages.python.reading.document import read_document
from judge.languages.python.reading.entries import Candidate, find_candidates, implementations
from judge.languages.source import NothingToRun
from judge.model.errors import InputError
from judge.model.problem import Problem
from judge.sources.solution_file import defines, read_solution


def problem_of(text: str, file: str, name: str | None) -> Problem:
    default = catalog.load_problem(name)
    method = default.signature.method
    # The usual file settles it at a glance, and no other kata need be imported.
    if name or (defines(text, file, method) and len(re.findall(method, text)) <= 1):
        return default
    mentioned = [each for each in catalog.ladder() if defines(text, file, each.signature.method)]
    if not mentioned:
        return default
    try:
        attempted = _attempted(text, file, mentioned)
    except NothingToRun:  # it does not compile, whichever kata it is for
        return default if default in mentioned else mentioned[-1]
    if default in attempted or not attempted:
        return default
    if len(attempted) > 1:
        names = " or ".join(each.name for each in attempted)
        raise InputError(f"{file} attempts more than one kata. Choose with --problem {names}.")
    return attempted[0]


def common_problem(files: Sequence[str], name: str | None) -> Problem:
    """For several files at once. The name of a reference goes along with the others."""
    paths = [] if name else [Path(file) for file in files if Path(file).is_file()]
    found = {each.name: each for each in (problem_of(read_solution(path), str(path), None) for path in paths)}
    if len(found) > 1:
        raise InputError(f"These files are for different katas: {', '.join(found)}. Choose one with --problem.")
    return next(iter(found.values()), None) or catalog.load_problem(name)


def _attempted(text: str, file: str, mentioned: list[Problem]) -> list[Problem]:
    """A helper may bear the name of another kata's method. It has other parameters, or the file calls it."""
    if language_of(text, file) != "python":
        called = dict(method_names(text))
        return [each for each in mentioned if called.get(each.signature.method) is False] or mentioned[:1]
    statements = read_document(text, file, mentioned[-1].signature.method).statements
    attempts: list[tuple[Problem, Candidate]] = []
    for problem in mentioned:
        signature = problem.signature
        for each in implementations(find_candidates(statements, signature), signature):
            if each.arguments in (None, len(signature.parameters)):
                attempts.append((problem, each))
    functions = [each for each in find_candidates(statements, mentioned[0].signature) if not _is_demo(each)]
    outermost = [(problem, each) for problem, each in attempts if not _is_called(each, functions)] or attempts
    begun = [(problem, each) for problem, each in outermost if not each.is_empty] or outermost
    return [problem for problem in mentioned if any(problem is each for each, _ in begun)]


def _is_demo(function: Candidate) -> bool:
    return bool(re.search("main|test|demo", function.entry.name, re.IGNORECASE))


def _is_called(candidate: Candidate, functions: list[Candidate]) -> bool:
    name = candidate.entry.path[-1]
    return any(
        isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] == name
        for function in functions
        if function.entry.path[-1] != name
        for node in ast.walk(function.node)
    )
