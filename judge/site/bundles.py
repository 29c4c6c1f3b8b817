"""Packs the Python that a browser runs: the judge with its katas, and the child."""

from collections.abc import Iterable, Iterator, Sequence
from importlib import metadata
from pathlib import Path

from judge import catalog
from judge.languages.browser import BROWSER_PACKAGES, folders_of
from judge.model.problem import Problem
from judge.packing import PACKAGE, Files, paths_in, read_files, zipped

# By the name that is imported, each with the name of its distribution. All are plain Python, or can do without C.
JUDGE_LIBRARIES = {
    "chardet": "chardet",
    "jinja2": "jinja2",
    "markupsafe": "markupsafe",
    "markdown_it": "markdown-it-py",
    "mdurl": "mdurl",
    "platformdirs": "platformdirs",
}

_LEFT_OUT = ("cli/", "classroom/", "play/", "problems/", "solutions/", "site/static/", "site/npm/")


def judge_bundle(problems: Sequence[Problem], own_files: Files) -> bytes:
    needed = (path for path in paths_in(PACKAGE) if not path.relative_to(PACKAGE).as_posix().startswith(_LEFT_OUT))
    files = read_files(needed, PACKAGE, "judge")
    for problem in filter(catalog.is_shipped, problems):
        folders = {"problems": problem.folder, "solutions": catalog.references_folder(problem)}
        for kind, folder in folders.items():
            files |= _read(folder, f"judge/{kind}/{problem.folder.name}", (".py", ".md", ".toml", ".gz"))
    return zipped(files | own_files | _libraries(JUDGE_LIBRARIES))


def child_bundle() -> bytes:
    child = _read(PACKAGE / "languages" / "python" / "child", "_judge_child", (".py",))
    return zipped(child | _libraries(BROWSER_PACKAGES))


def licences() -> Iterator[tuple[str, str]]:
    """The title and the text of the licence of each library that is packed."""
    for name in "minejudge", *JUDGE_LIBRARIES.values(), *BROWSER_PACKAGES:
        distribution = metadata.distribution(name)
        files = [each for each in distribution.files or () if each.name.upper().startswith("LICENSE")]
        yield f"{name} {distribution.version}", "\n".join(each.read_text("utf-8") for each in files)


def _libraries(names: Iterable[str]) -> Files:
    files: Files = {}
    for name, folder in folders_of(names).items():
        files |= _read(folder, name, (".py", ".bin"))  # chardet's models are .bin
    return files


def _read(folder: Path, prefix: str, suffixes: tuple[str, ...]) -> Files:
    return read_files((path for path in paths_in(folder) if path.name.endswith(suffixes)), folder, prefix)
