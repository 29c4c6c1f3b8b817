"""`judge play`."""

import contextlib
import threading
import webbrowser

import click

from judge import catalog
from judge.cli import fields, options
from judge.model.errors import InputError
from judge.play.learner import Learner
from judge.play.table import Table


@click.command("play")
@click.option("--with", "solution", metavar="FILE", help="Let this solution's updateBoard make every reveal.")
@options.entry
@click.option("--network", metavar="NAME", help=f"Start on this network: {fields.HELP}")
@click.option("--seed", type=click.IntRange(0), metavar="N", help="Deal the same boards each time.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="[default: any free one]")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(
    solution: str | None, entry: str | None, network: str | None, seed: int | None, port: int, no_browser: bool
) -> None:
    """Play Minesweeper in the browser, on grids and networks."""
    try:
        from judge.play.server import open_server
    except ImportError:
        raise InputError('The game needs Flask. In a clone of minejudge, run: pip install ".[play]"') from None
    if solution and network:
        raise InputError("updateBoard plays on grids, so --with cannot be used with --network.")
    with contextlib.ExitStack() as cleanup:
        learner = None
        if solution:
            problem = catalog.load_problem("minesweeper")
            learner = cleanup.enter_context(
                contextlib.closing(Learner(catalog.find_solution(solution, problem), entry, problem))
            )
        server = open_server(Table(learner, fields.network(network) if network else None, seed), port)
        address = f"http://127.0.0.1:{server.port}/"
        click.echo(f"Play at {address} (Ctrl-C stops)")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.serve_forever()
