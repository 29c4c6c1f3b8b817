"""`judge show`."""

import click
from rich.console import Console
from rich.markdown import Markdown

from judge import catalog
from judge.cli import options
from judge.views.text import inert


@click.command("show")
@options.problem_argument
def command(problem_name: str) -> None:
    """Show a kata's statement, examples and limits."""
    statement = inert(catalog.statement(catalog.load_problem(problem_name)))
    console = Console()
    console.print(Markdown(statement, code_theme="ansi_dark"), width=min(console.width, 100))
