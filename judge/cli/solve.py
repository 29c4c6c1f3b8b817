"""`judge solve`."""

import json
import shutil
import sys

import click

from judge.cli import fields, options
from judge.mines.board_files import cell_at
from judge.mines.solving import solve
from judge.model.errors import InputError
from judge.sources.text import MEGABYTE, too_large
from judge.views.mines import solution_json, solution_text


@click.command("solve")
@click.argument("file")
@click.option("--mines", type=click.IntRange(0), metavar="N", help="The total, for a position that does not tell it.")
@click.option("--first-click", metavar="R,C", help="Where to start on a whole board.")
@options.as_json
def command(file: str, mines: int | None, first_click: str | None, as_json: bool) -> None:
    """Say what is sure in a position or on a whole board, and why.

    FILE is a plain grid, JSON, .mbf, .mine, or a game ID of Simon Tatham's Mines; - is standard input.
    """
    data = _standard_input() if file == "-" else fields.board_bytes(file, 1)
    saved = fields.saved_board(data, "The input" if file == "-" else file, mines)
    if first_click and saved.mine_set is None:
        raise InputError("--first-click needs a whole board, with its mines.")
    solution = solve(saved, cell_at(saved.position.field, first_click) if first_click else None)
    width = min(shutil.get_terminal_size().columns, 100)
    click.echo(json.dumps(solution_json(solution)) if as_json else solution_text(solution, width))


def _standard_input() -> bytes:
    data = sys.stdin.buffer.read(MEGABYTE + 1)
    if len(data) > MEGABYTE:
        raise too_large("The input", 1)
    return data
