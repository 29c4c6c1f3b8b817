"""`judge new`."""

import shlex
from pathlib import Path

import click

from judge.catalog import address, load_problem
from judge.cli import options
from judge.languages.register import language_named, language_of, languages
from judge.model.errors import InputError
from judge.views.text import inert

_LANGUAGE_NAMES = {name for each in languages() for name in (each.name, each.title.lower())}


@click.command("new")
@options.problem_argument
@click.option(
    "--language",
    type=click.Choice(sorted(_LANGUAGE_NAMES), case_sensitive=False),
    help="[default: by the ending of FILE, or python]",
)
@click.option("-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="[default: PROBLEM.py]")
def command(problem_name: str, language: str | None, output: Path | None) -> None:
    """Write a starter file. An existing file is never overwritten."""
    problem = load_problem(problem_name)
    chosen = language_named(language) if language else language_of("", str(output))
    path = output or Path(problem.name.replace("-", "_") + chosen.suffixes[0])
    text = chosen.starter(problem)
    if path.exists() or path.is_symlink():
        raise InputError(f"{path} already exists, and was left as it is. Choose another name with -o.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None
    words = [
        "judge",
        "run",
        "--watch",
        str(path),
        *([] if address(problem) == problem.name else ["--problem", problem_name]),
    ]
    click.echo(inert(f"Wrote {path}. Next: {shlex.join(words)}"))
