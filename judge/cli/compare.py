"""`judge compare`."""

import json
from pathlib import Path

import click
from rich.console import Console

from judge.checks.suite import Suite
from judge.cli import options, pages
from judge.detection import common_problem
from judge.studies.compare import compare
from judge.studies.entrants import entrants
from judge.views.comparison import print_comparison
from judge.views.studies_json import comparison_json


@click.command("compare")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@options.as_json
@options.html
@options.seed
@options.entry
@options.problem
def command(
    files: tuple[str, ...], as_json: bool, html: Path | None, seed: int, entry: str | None, problem_name: str | None
) -> None:
    """Put solutions side by side.

    A file that holds several implementations is compared with itself.
    """
    pages.check_target(html, files)
    problem = common_problem(files, problem_name, entry)
    comparison = compare(entrants(files, problem, entry), Suite(problem, seed))
    if html:
        from judge.views.comparison_page import comparison_page

        pages.save(html, comparison_page(comparison))
    if as_json:
        print(json.dumps(comparison_json(comparison)))
    else:
        print_comparison(Console(), comparison)
