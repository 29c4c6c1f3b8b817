"""Packs the zip that Gradescope takes as an autograder: the judge, a kata, a rubric, and the scripts in scripts/."""

import shlex
import sys
import zipfile
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from judge import catalog
from judge.checks.suite import Suite
from judge.languages.language import Language
from judge.languages.register import language_of
from judge.model.errors import InputError
from judge.model.problem import Problem
from judge.packing import PACKAGE, Files, libraries_of_kata, paths_in, paths_of_kata, read_files, try_on_copy, zipped

_SOURCE = "/autograder/source"  # where Gradescope unpacks the zip
_COMMENT = b"minejudge autograder"


def autograder_zip(problem: Problem, rubric: bytes | None, taken: Sequence[Language], flags: Sequence[str]) -> bytes:
    """`taken` are the languages in which students may answer, and `flags` go to the command `autograde`."""
    if problem.reading and problem.reading.is_unsettled:
        raise InputError(
            f"Settle each TO DO in {problem.folder / 'problem.py'} first, or wrong hand-ins may get no score."
        )
    files, address = _judge_files(), problem.name
    if not catalog.is_shipped(problem):
        files |= _kata_files(problem, f"kata/{problem.folder.name}")
        address = f"{_SOURCE}/kata/{problem.folder.name}"
    options = ["--problem", address, *(f"--language={each.name}" for each in taken), *flags]
    if rubric:
        files["rubric.toml"] = rubric
        options += ["--rubric", f"{_SOURCE}/rubric.toml"]

    trusted = [language_of("", problem.trusted_file.name)] if problem.trusted_file else []
    packages = sorted({package for each in (*taken, *trusted) for package in each.debian_packages})
    files["requirements.txt"] = "".join(f"{each}\n" for each in _requirements(problem)).encode()
    files["setup.sh"] = _script("setup.sh", "PACKAGES", packages)
    files["run_autograder"] = _script("run_autograder", "OPTIONS", options)
    return zipped(files, _COMMENT)


def is_autograder_zip(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == _COMMENT
    except (OSError, zipfile.BadZipFile):
        return False


def _judge_files() -> Files:
    """The package as a wheel installs it, also if it is run from a checkout."""
    files = read_files(paths_in(PACKAGE), PACKAGE, "judge")
    for folder in *(catalog.ROOT / "problems").glob("*/"), *(catalog.ROOT / "solutions").glob("*/"):
        files |= read_files(paths_in(folder), folder, f"judge/{folder.parent.name}/{folder.name}")
    return files


def _kata_files(problem: Problem, address: str) -> Files:
    files = read_files(paths_of_kata(problem, references="[!.]*"), problem.folder, address)
    try_on_copy(problem, files, address, lambda copy: Suite(copy, 0).cases, "to Gradescope")
    return files


def _requirements(problem: Problem) -> list[str]:
    """What the judge needs, and any other library that the kata imports."""
    own = [each for each in metadata.requires("minejudge") or () if "extra ==" not in each]
    imported = {each.name.partition(".")[0] for each in libraries_of_kata(problem)} - {
        "judge",
        *sys.stdlib_module_names,
    }
    providers = metadata.packages_distributions()
    return [*own, *sorted({name for each in imported for name in providers.get(each, ())})]


def _script(name: str, gap: str, words: Sequence[str]) -> bytes:
    text = (Path(__file__).parent / "scripts" / name).read_text("utf-8")
    return text.replace(gap, shlex.join(words)).encode()
