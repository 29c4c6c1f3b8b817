"""`judge show`."""

import click
from rich.console import Console
from rich.markdown import Markdown

from judge.catalog import load_problem
from judge.cli import options


@click.command("show")
@options.problem_argument
def command(problem_name: str) -> None:
    """Show a kata's statement, examples and limits."""
    statement = load_problem(problem_name).statement.read_text(encoding="utf-8")
    console = Console()
    console.print(Markdown(statement, code_theme="ansi_dark"), width=min(console.width, 100))
