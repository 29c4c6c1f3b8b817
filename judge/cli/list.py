"""`judge list`."""

import json

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from judge import catalog
from judge.cli import options
from judge.views.as_json import SCHEMA


@click.command("list")
@options.as_json
def command(as_json: bool) -> None:
    """List the katas, easiest first."""
    problems = catalog.ladder()
    if as_json:
        entries = [
            {
                "name": each.name,
                "title": each.title,
                "method": each.signature.method,
                "teaches": each.teaches,
                "references": [*catalog.references(each)],
            }
            for each in problems
        ]
        print(json.dumps({"schema": SCHEMA, "problems": entries}))
        return
    table = Table("", "kata", "method", "teaches", box=None, pad_edge=False)
    for each in problems:
        table.add_row(*map(Text, (str(each.rung), each.name, each.signature.method, each.teaches)))
    Console().print(table, "\nNext: `judge show KATA` for the statement, `judge new KATA` for a file.", highlight=False)
