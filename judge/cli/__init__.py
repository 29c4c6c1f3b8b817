"""The `judge` command: finds the subcommand, and turns whatever ends it into an exit status."""

import gc
import importlib
import io
import json
import os
import signal
import sys
import traceback
from itertools import pairwise
from typing import NoReturn

import click

from judge.mines.field import BoardError
from judge.model.errors import InputError
from judge.views.text import inert

# Each is a module of this package with a `command`. Only the one that is used is imported.
COMMANDS = ("run", "compare", "trace", "list", "show", "new", "hint", "grade", "board", "solve", "play", "verify")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"judge.cli.{cmd_name}").command
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="minejudge")
def _judge() -> None:
    """Judge a Minesweeper solution: is it right, does it survive large boards, and is it O(M*N)?

    Start with: judge run bfs
    """


def main() -> NoReturn:
    gc.set_threshold(100_000)  # a run builds many small lists, and next to no cycles
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))  # so that children are ended
    try:
        status = _judge.main(prog_name="judge", standalone_mode=False)
        gc.freeze()  # nothing is gained by collecting on the way out
        sys.exit(status)
    except click.Abort:
        sys.exit(130)
    except click.ClickException as error:
        if not _wants_json():
            error.show()
            sys.exit(2)
        _fail(2, error.format_message())
    except (InputError, BoardError) as error:
        _fail(2, str(error))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except Exception as error:
        traceback.print_exc()
        _fail(3, f"The judge itself failed, which says nothing of your solution: {error!r}")


def _wants_json() -> bool:
    """Asked of the raw arguments, since they may be too wrong to parse."""
    words = sys.argv[1:]
    return "--json" in words or "--format=json" in words or ("--format", "json") in pairwise(words)


def _fail(status: int, message: str) -> NoReturn:
    if _wants_json():
        print(json.dumps({"schema": 1, "error": message}))
    else:
        print("judge:", inert(message).replace("\n", "\\n"), file=sys.stderr)
    sys.exit(status)
