"""Finds the problems, reference solutions and mistake galleries that ship with the judge."""

import ast
import importlib
import sys
from dataclasses import dataclass
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path

from judge.errors import InputError
from judge.problem import Problem

DEFAULT_PROBLEM = "minesweeper"

# A wheel carries problems/ and solutions/ inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
ROOT = _PACKAGE if (_PACKAGE / "problems").is_dir() else _PACKAGE.parent


def problem_names() -> list[str]:
    return sorted(path.parent.name for path in (ROOT / "problems").glob("*/problem.py"))


def load_problem(name: str = DEFAULT_PROBLEM) -> Problem:
    if name not in problem_names():
        raise InputError(f"There is no problem named {name!r}. Choose from: {', '.join(problem_names())}.")
    if "judge.problems" not in sys.modules:
        spec = ModuleSpec("judge.problems", None, is_package=True)
        spec.submodule_search_locations = [str(ROOT / "problems")]
        sys.modules[spec.name] = module_from_spec(spec)
    problem: Problem = importlib.import_module(f"judge.problems.{name}.problem").PROBLEM
    return problem


def references(problem: Problem) -> dict[str, Path]:
    return {path.stem: path for path in sorted((ROOT / "solutions" / problem.name).glob("*.py"))}


def find_solution(name: str, problem: Problem) -> Path:
    """The file of that name or, if there is none, the reference of that name."""
    path = Path(name)
    known = references(problem)
    return known[name] if name in known and not path.is_file() else path


def explain_mistake(problem: Problem, mistake: str) -> str:
    """The docstring of the mistake's file in the gallery, as one paragraph."""
    path = problem.folder / "mistakes" / f"{mistake.replace('-', '_')}.py"
    return " ".join((ast.get_docstring(ast.parse(path.read_bytes())) or "").split())


@dataclass(frozen=True)
class Coaching:
    hints: list[str]
    # Questions for a mock interview, by the kind of result that they follow.
    follow_ups: dict[str, list[str]]


def load_coaching(problem: Problem) -> Coaching:
    import tomllib

    fields = tomllib.loads((problem.folder / "coaching.toml").read_text(encoding="utf-8"))
    return Coaching([hint.strip() for hint in fields["hints"]], fields.get("follow_ups", {}))
