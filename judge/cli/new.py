"""`judge new`."""

import shlex
from pathlib import Path

import click

from judge.catalog import address, load_problem
from judge.cli import options
from judge.errors import InputError
from judge.sources.python.starter import starter
from judge.views.text import inert


@click.command("new")
@options.problem_argument
@click.option("--language", type=click.Choice(["python"], case_sensitive=False), default="python", show_default=True)
@click.option("-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="[default: PROBLEM.py]")
def command(problem_name: str, language: str, output: Path | None) -> None:
    """Write a starter file. An existing file is never overwritten."""
    problem = load_problem(problem_name)
    path = output or Path(f"{problem.name.replace('-', '_')}.py")
    if path.exists() or path.is_symlink():
        raise InputError(f"{path} already exists, and was left as it is. Choose another name with -o.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(starter(problem))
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
