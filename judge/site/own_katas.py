"""Picks the files of a teacher's own kata that the site needs, and checks that a browser can load them."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

from judge.model.errors import InputError
from judge.model.problem import Problem
from judge.site.bundles import JUDGE_LIBRARIES

_FOLDERS = ("mistakes", "solutions", "data")
_TEXTS = ("statement.md", "coaching.toml")
_MOST_MEGABYTES = 8
# Hypothesis is only for --thorough, so desk.py gives a kata something in its place.
_IMPORTABLE = {*sys.stdlib_module_names, *JUDGE_LIBRARIES, "judge", "hypothesis"}


def address_in_site(problem: Problem) -> str:
    return f"own/{problem.folder.name}"


def files_of(problem: Problem) -> dict[str, bytes]:
    """Not all that is in its folder: hand-ins or marks may lie there too, and a site is public."""
    paths = sorted(_chosen(problem.folder))
    if sum(path.stat().st_size for path in paths) > _MOST_MEGABYTES << 20:
        raise InputError(f"{problem.folder} is too large for the site: the limit is {_MOST_MEGABYTES} MB.")
    for path in paths:
        if path.suffix == ".py" and path.relative_to(problem.folder).parts[0] not in _FOLDERS:
            _check_imports(path)
    prefix = address_in_site(problem)
    return {f"{prefix}/{path.relative_to(problem.folder).as_posix()}": path.read_bytes() for path in paths}


def _chosen(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if path.is_file() and (path.suffix == ".py" or path.name in _TEXTS):
            yield path
        elif path.name == "data":
            yield from (each for each in path.rglob("*") if each.is_file() and not each.name.startswith("."))
        elif path.name in _FOLDERS:
            yield from path.glob("*.py")
        elif (path / "__init__.py").is_file():
            yield from path.rglob("*.py")


def _check_imports(path: Path) -> None:
    try:
        module = ast.parse(path.read_bytes())
    except (SyntaxError, ValueError):  # then the kata does not use it, or it would not have loaded
        return
    for node in ast.walk(module):
        if isinstance(node, ast.Import):
            names = [each.name for each in node.names]
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names = [node.module or ""]
        else:
            continue
        for name in names:
            if name.partition(".")[0] not in _IMPORTABLE:
                raise InputError(
                    f"{path}, line {node.lineno}, imports {name}. On the site, a kata has only Python's own library."
                )
