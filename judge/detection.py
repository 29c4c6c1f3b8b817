"""Tells which kata a file is an attempt at, from the methods that it defines."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from judge import catalog
from judge.languages.register import language_of
from judge.languages.source import Function, NothingToRun
from judge.model.errors import InputError
from judge.model.problem import Problem
from judge.model.signature import Signature
from judge.sources.solution_file import read_solution

# A solution to any kata may bear one of these.
_EVERYDAY_NAMES = ("solve",)
_DEMO_NAME = re.compile(r"(?:^|_)(?:main|test|demo)|Main|Test|Demo")  # whole words: "shortest" is no test


def problem_of(text: str, file: str, name: str | None, entry: str | None = None) -> Problem:
    default, language = catalog.load_problem(name), language_of(text, file)
    method = default.signature.method
    # The usual file settles it at a glance, and no other kata need be imported.
    if name or (not entry and language.defines(text, method) and text.count(method) <= 1):
        return default
    mentioned = [each for each in catalog.ladder() if language.defines(text, each.signature.method)]
    try:
        functions = language.functions(text, file, (mentioned or [default])[-1].signature.method)
    except NothingToRun:  # it does not compile, whichever kata it is for
        return default if default in mentioned or not mentioned else mentioned[-1]

    mentioned = [each for each in mentioned if not _is_a_namesake(each, text, functions)]
    classes = {each.name for each in functions if each.entry.call == "class"}
    functions = [each for each in functions if each.entry.call != "class"]
    chosen = [each for each in functions if entry and _is_meant(each, entry)]
    attempted = _attempted(chosen or functions, mentioned, by_entry=bool(chosen))
    if not functions:  # too broken to outline
        attempted = mentioned[:1]
    if not set(attempted) & set(mentioned):  # a solution to another kata may have a helper of such a class's name
        attempted = _asking_for_a_class(classes, functions) or attempted
    if default in attempted or not attempted:
        return default
    if len(attempted) > 1:
        names = " or ".join(each.name for each in attempted)
        raise InputError(f"{file} attempts more than one kata. Choose with --problem {names}.")
    return attempted[0]


def common_problem(files: Sequence[str], name: str | None, entry: str | None) -> Problem:
    """For several files at once. The name of a reference goes along with the others."""
    paths = [] if name else [Path(file) for file in files if Path(file).is_file()]
    found = list(dict.fromkeys(problem_of(read_solution(path), str(path), None, entry) for path in paths))
    if len(found) > 1:
        names = ", ".join(each.name for each in found)
        raise InputError(f"These files are for different katas: {names}. Choose one with --problem.")
    return found[0] if found else catalog.load_problem(name)


def _is_a_namesake(problem: Problem, text: str, functions: list[Function]) -> bool:
    """An everyday name counts only for a starter, or beside the symbols of the kata's grids."""
    method = problem.signature.method
    if method not in _EVERYDAY_NAMES or any(each.name == method and each.is_empty for each in functions):
        return False
    grids = (next(iter(each.values())) for each in problem.teaching_inputs.values())
    symbols = {symbol for grid in grids for row in grid for symbol in row}
    return not symbols & set(re.findall(r"""(?<=['"]).(?=\\?['"])""", text))


def _asking_for_a_class(classes: set[str], functions: list[Function]) -> list[Problem]:
    """By the name of the class, or by those of all its methods."""
    names = {each.name for each in functions}
    return [
        problem
        for problem in catalog.ladder()
        if (methods := {each.method for each in problem.signature.methods[1:]})
        and (problem.signature.method in classes or methods <= names)
    ]


def _is_meant(function: Function, entry: str) -> bool:
    name = entry.partition(":")[0]
    return f".{function.entry.name}".endswith(f".{name}") or name in function.entry.path


def _attempted(functions: list[Function], mentioned: list[Problem], by_entry: bool) -> list[Problem]:
    """A helper may bear the name of another kata's method, so the functions that nothing calls speak first."""
    functions = [each for each in functions if by_entry or not _DEMO_NAME.search(each.name)]
    called = {name for each in functions for name in each.calls if name != each.name}
    outermost = [each for each in functions if each.name not in called]
    begun = [each for each in outermost if not each.is_empty]
    # Several katas take just a `grid`. Without a name to go by, a file keeps the kata that the first release gave it.
    ladder = [each for each in catalog.ladder() if each.version == 1]
    newer = [each for each in catalog.ladder() if each.version > 1]
    clues = [
        _katas(begun, mentioned, _has_its_name),
        _katas(outermost, mentioned, _has_its_name),
        _katas(outermost, ladder, _has_its_parameters),
    ]
    if by_entry:
        clues.append(_katas(outermost, ladder, _has_as_many_parameters))
    # A function that is called may still be the attempt, if its caller is only a wrapper or a demo.
    helpers = [each for each in functions if not any(_fits_default(caller, each) for caller in outermost)]
    by_helper = _katas(helpers, mentioned, _has_its_name)
    if set(by_helper) & set(clues[2]):
        clues.insert(2, [each for each in by_helper if each in clues[2]])
    return next(filter(None, [*clues, by_helper, _katas(outermost, newer, _has_its_parameters)]), [])


def _katas(
    functions: list[Function], problems: list[Problem], fits: Callable[[Function, Signature], bool]
) -> list[Problem]:
    return [problem for problem in problems if any(fits(each, problem.signature) for each in functions)]


def _has_its_name(function: Function, signature: Signature) -> bool:
    folded = function.name.replace("_", "").lower()
    return folded.startswith(signature.method.lower()) and _has_as_many_parameters(function, signature)


def _has_its_parameters(function: Function, signature: Signature) -> bool:
    return function.parameters == tuple(signature.parameters)


def _has_as_many_parameters(function: Function, signature: Signature) -> bool:
    return function.parameters is None or len(function.parameters) == len(signature.parameters)


def _fits_default(caller: Function, helper: Function) -> bool:
    """Whether a method of the same class calls the helper, and could be the usual kata's under another name."""
    same_class = caller.entry.path[:-1] == helper.entry.path[:-1]
    fits = _has_as_many_parameters(caller, catalog.load_problem().signature)
    return same_class and fits and helper.name in caller.calls and helper is not caller
