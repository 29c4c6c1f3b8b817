"""Tells which kata a file is an attempt at, from the methods that it defines."""

from collections.abc import Sequence
from pathlib import Path

from judge import catalog
from judge.languages.register import language_of
from judge.languages.source import NothingToRun
from judge.model.errors import InputError
from judge.model.problem import Problem
from judge.sources.solution_file import read_solution


def problem_of(text: str, file: str, name: str | None) -> Problem:
    default, language = catalog.load_problem(name), language_of(text, file)
    method = default.signature.method
    # The usual file settles it at a glance, and no other kata need be imported.
    if name or (language.defines(text, method) and text.count(method) <= 1):
        return default
    mentioned = [each for each in catalog.ladder() if language.defines(text, each.signature.method)]
    if not mentioned:
        return default
    try:
        signatures = language.attempted(text, file, [each.signature for each in mentioned])
    except NothingToRun:  # it does not compile, whichever kata it is for
        return default if default in mentioned else mentioned[-1]
    attempted = [each for each in mentioned if each.signature in signatures]
    if default in attempted or not attempted:
        return default
    if len(attempted) > 1:
        names = " or ".join(each.name for each in attempted)
        raise InputError(f"{file} attempts more than one kata. Choose with --problem {names}.")
    return attempted[0]


def common_problem(files: Sequence[str], name: str | None) -> Problem:
    """For several files at once. The name of a reference goes along with the others."""
    paths = [] if name else [Path(file) for file in files if Path(file).is_file()]
    found = list(dict.fromkeys(problem_of(read_solution(path), str(path), None) for path in paths))
    if len(found) > 1:
        names = ", ".join(each.name for each in found)
        raise InputError(f"These files are for different katas: {names}. Choose one with --problem.")
    return found[0] if found else catalog.load_problem(name)
