"""Finds problems, with their references, mistakes and hints: those that ship, and a teacher's own."""

import ast
import importlib
import os
import re
import sys
import traceback
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from itertools import count
from pathlib import Path
from typing import NamedTuple

from judge.model.errors import InputError
from judge.model.problem import Problem
from judge.sources.text import read_text

DEFAULT_PROBLEM = "minesweeper"
HARD_CASES = "hard_cases.json.gz"  # in a kata's folder
_MOST_MEGABYTES = 20  # a statement may hold its pictures

# A wheel carries problems/ and solutions/ inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
ROOT = _PACKAGE if (_PACKAGE / "problems").is_dir() else _PACKAGE.parent


def problem_names() -> list[str]:
    return sorted(path.parent.name.replace("_", "-") for path in (ROOT / "problems").glob("*/problem.py"))


def ladder() -> list[Problem]:
    return sorted(map(load_problem, problem_names()), key=lambda problem: problem.rung)


def load_problem(name: str | None = None) -> Problem:
    """Loads a problem that ships by any name that people know it by, or another by the path of its folder."""
    name = name or DEFAULT_PROBLEM
    if name.replace("_", "-") in problem_names():
        return _shipped(name.replace("-", "_"))
    if os.path.isfile(Path(name, "problem.py")):  # noqa: PTH113 - a pasted address may be too long for a path
        return _own(Path(name).resolve())
    from judge.leetcode import kata_meant, listing_in  # a kata's own name never needs them

    listings = {each: listing_in(ROOT / "problems" / each.replace("-", "_")) for each in problem_names()}
    return load_problem(kata_meant(name, listings))


def is_shipped(problem: Problem) -> bool:
    return problem.folder.parent == ROOT / "problems"


def address(problem: Problem) -> str:
    """What to give `load_problem`, or --problem, for this problem."""
    return problem.name if is_shipped(problem) else str(problem.folder)


@cache
def _shipped(folder: str) -> Problem:
    _add_package("judge.problems", ROOT / "problems")
    problem: Problem = importlib.import_module(f"judge.problems.{folder}.problem").PROBLEM
    return replace(problem, folder=ROOT / "problems" / folder)


class _Loaded(NamedTuple):
    problem: Problem
    files: dict[Path, bytes | None]  # that it was made from


_own_katas: dict[Path, _Loaded] = {}
_package_numbers = count()


def _own(folder: Path) -> Problem:
    """A teacher's own kata, loaded again whenever its files have changed, as they do during work in a notebook."""
    loaded = _own_katas.get(folder)
    if not loaded or loaded.files != _contents(loaded.files):
        loaded = _own_katas[folder] = _load_own(folder)
    return loaded.problem


def _load_own(folder: Path) -> _Loaded:
    package = f"_kata_{next(_package_numbers)}"
    _add_package(package, folder)
    importlib.invalidate_caches()
    # Python would take its own compiled copy for current after an edit within the same second.
    was_off, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        problem = getattr(importlib.import_module(f"{package}.problem"), "PROBLEM", None)
    except Exception as error:
        frames = [each for each in traceback.extract_tb(error.__traceback__) if each.filename.startswith(str(folder))]
        place = f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else folder / "problem.py"
        raise InputError(f"{place} does not load: {type(error).__name__}: {error}") from None
    finally:
        sys.dont_write_bytecode = was_off
    if not isinstance(problem, Problem):
        raise InputError(f"{folder / 'problem.py'} must set PROBLEM to a judge.Problem.")
    modules = [module for name, module in list(sys.modules.items()) if name.startswith(f"{package}.")]
    files = [*(Path(module.__file__) for module in modules if module.__file__), *folder.glob("data/**/*")]
    problem = replace(problem.working_on_copies(), folder=folder)
    if problem.trusted_file:
        files += [problem.trusted_file, *references_folder(problem).glob("*.*")]
    return _Loaded(problem, _contents(files))


def own_files(problem: Problem) -> list[Path]:
    """The files that a teacher's own kata was made from."""
    return sorted(_own_katas[problem.folder].files)


def _contents(files: Iterable[Path]) -> dict[Path, bytes | None]:
    return {path: path.read_bytes() if path.is_file() else None for path in files}


def _add_package(name: str, folder: Path) -> None:
    if name not in sys.modules:
        spec = ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = [str(folder)]
        sys.modules[name] = module_from_spec(spec)


def references_folder(problem: Problem) -> Path:
    return ROOT / "solutions" / problem.folder.name if is_shipped(problem) else problem.folder / "solutions"


def is_reference(path: Path, problem: Problem) -> bool:
    return path.resolve().parent == references_folder(problem).resolve()


def references(problem: Problem, suffixes: Sequence[str] = (".py",)) -> dict[str, Path]:
    """The references in one language, by name. The one that `problem.reference` names comes first."""
    paths = [path for suffix in suffixes for path in references_folder(problem).glob(f"*{suffix}")]
    paths.sort(key=lambda path: (path.stem != problem.reference, path))
    return {path.stem: path for path in paths}


def find_solution(name: str, problem: Problem) -> Path:
    """The file of that name or, if there is none, the reference of that name."""
    path = Path(name)
    if path.is_file() or path.name != name:
        return path
    known = references(problem)
    if path.stem in known:
        if (reference := known[path.stem].with_suffix(path.suffix or ".py")).is_file():  # in any language
            return reference
        raise InputError(f"{name} does not exist, and the reference {path.stem} is not written in that language.")
    if path.suffix or path.is_dir() or path.is_fifo() or path.is_symlink():
        return path
    message = (
        f"{name} does not exist, and is not a reference of {problem.name}, which has {', '.join(known) or 'none'}."
    )
    if owners := [each.name for each in ladder() if name in references(each)]:
        message += f" For that of {owners[0]}, add --problem {owners[0]}."
    raise InputError(message)


def statement(problem: Problem) -> str:
    return read_text(problem.folder / "statement.md", _MOST_MEGABYTES)


@dataclass(frozen=True)
class Mistake:
    """A solution with a known bug, from a kata's folder mistakes/."""

    name: str
    text: str

    @property
    def explanation(self) -> str:
        return " ".join((ast.get_docstring(ast.parse(self.text)) or "").split())

    @property
    def verdict(self) -> str | None:
        declared = re.search(r"^# verdict: *(\w+)", self.text, re.MULTILINE)
        return declared[1] if declared else None


def gallery(problem: Problem) -> dict[str, Mistake]:
    paths = sorted((problem.folder / "mistakes").glob("*.py"))
    mistakes = (Mistake(path.stem.replace("_", "-"), read_text(path, _MOST_MEGABYTES)) for path in paths)
    return {each.name: each for each in mistakes}
