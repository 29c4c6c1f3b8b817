"""Options that several commands share."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from judge.catalog import DEFAULT_PROBLEM
from judge.languages.register import languages


class Amount(click.FloatRange):
    """A number above zero."""

    def __init__(self, unit: str) -> None:
        super().__init__(0, 1e6, min_open=True)
        self.name = unit

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        amount: float = super().convert(value, param, ctx)
        if math.isnan(amount):
            self.fail("nan is not a number.", param, ctx)
        return amount


def language(help_text: str, multiple: bool = False) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """The option --language. It is a function, so that only the commands that take it import every language."""
    names = {name for each in languages() for name in (each.name, each.title.lower())}
    choice = click.Choice(sorted(names), case_sensitive=False)
    return click.option("--language", type=choice, multiple=multiple, help=help_text)


as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
problem = click.option(
    "--problem", "problem_name", metavar="NAME", help="A kata or a folder.  [default: told from the file]"
)
statement = click.option(
    "--statement", type=click.Path(path_type=Path), metavar="FILE", help="The problem's examples and constraints."
)
seed = click.option("--seed", type=int, default=0, metavar="N", help="Draw other random cases.")
case = click.option("--case", "case_file", metavar="FILE", help="Use a file of your own cases.")
entry = click.option("--entry", metavar="NAME", help="The function to judge, such as Solver.solve.")
html = click.option("--html", type=click.Path(path_type=Path), metavar="OUT", help="Write a self-contained page.")
problem_argument = click.argument("problem_name", metavar="[PROBLEM]", default=DEFAULT_PROBLEM)
rubric = click.option("--rubric", type=click.Path(path_type=Path), metavar="FILE", help="Your own points, in TOML.")
trust = click.option("--trust", is_flag=True, help="Give marks even where the code cannot be confined.")
