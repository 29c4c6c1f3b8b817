"""Gathers the judge and a kata as files, for a site or an autograder to take elsewhere."""

import ast
import io
import zipfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

from judge import catalog
from judge.files import temporary_folder, write_whole
from judge.model.errors import InputError
from judge.model.problem import Problem

Files = dict[str, bytes]  # by their paths
_Result = TypeVar("_Result")

PACKAGE = Path(__file__).parent
_BESIDE_THE_CODE = ("statement.md", "coaching.toml", catalog.HARD_CASES, "mistakes/*.py", "data/**/[!.]*")


class Library(NamedTuple):
    """One that a kata imports, and where it does."""

    name: str
    importer: Path
    line: int


def paths_in(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts]


def read_files(paths: Iterable[Path], folder: Path, prefix: str) -> Files:
    """The files, each named by its path from the folder, under the prefix."""
    return {f"{prefix}/{path.relative_to(folder).as_posix()}": path.read_bytes() for path in paths}


def zipped(files: Files, comment: bytes = b"") -> bytes:
    """A zip with no dates, so that the same files give the same bytes. A script in it can be run."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.comment = comment
        for name in sorted(files):
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, or the mode would not be read
            member.external_attr = (0o100755 if files[name].startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, files[name], zipfile.ZIP_DEFLATED)
    return data.getvalue()


def paths_of_kata(problem: Problem, references: str) -> list[Path]:
    """The files of a teacher's own kata, with the references that fit a pattern. Hand-ins or marks there stay out."""
    patterns = (*_BESIDE_THE_CODE, f"solutions/{references}")
    others = (path for pattern in patterns for path in problem.folder.glob(pattern) if path.is_file())
    return sorted({*_imported_modules(problem.folder), *others, *filter(None, [problem.trusted_file])})


def libraries_of_kata(problem: Problem) -> Iterator[Library]:
    for path in sorted(_imported_modules(problem.folder)):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (Library(each.name, path, node.lineno) for each in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield Library(node.module or "", path, node.lineno)


def try_on_copy(problem: Problem, files: Files, address: str, job: Callable[[Problem], _Result], where: str) -> _Result:
    """Does a job with the kata that lies at `address` among the files, so that a missing one shows now."""
    with temporary_folder() as scratch:
        for name, data in files.items():
            write_whole(Path(scratch, name), data)
        copy = Path(scratch, address).resolve()
        try:
            return job(catalog.load_problem(str(copy)))
        except Exception as error:  # most likely in the kata's own code
            cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
            raise InputError(
                f"{problem.name} cannot go {where}: {cause.replace(str(copy), str(problem.folder))} "
                "(Files that a kata reads must be in its folder data/. `judge verify` checks the rest.)"
            ) from None


def _imported_modules(folder: Path) -> set[Path]:
    """problem.py, and all of the kata's own modules that it leads to."""
    found: set[Path] = set()
    waiting = [folder / "problem.py"]
    while waiting:
        path = waiting.pop()
        if path not in found and path.is_file() and path.is_relative_to(folder):
            found.add(path)
            waiting += _imports_of(path)
    return found


def _imports_of(path: Path) -> Iterator[Path]:
    """Each file that a module's relative imports may mean."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.level:
            package = path.parents[node.level - 1]
            for name in node.module.split(".") if node.module else ():
                package /= name
                yield from _files_of_module(package)
            for each in node.names:
                yield from _files_of_module(package / each.name)


def _files_of_module(path: Path) -> tuple[Path, Path]:
    return path.with_suffix(".py"), path / "__init__.py"
