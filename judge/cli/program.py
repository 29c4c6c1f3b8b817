"""Finds the subcommand, and turns whatever ends it into an exit status."""

import errno
import gc
import json
import os
import pkgutil
import signal
import sys
import traceback
from itertools import pairwise
from typing import NoReturn

import click

from judge.model.errors import CannotJudge, InputError, MissingEntry
from judge.views.text import clipped, one_line

# The module in this package that has each command, as NAME_command. Only the module that is used is imported.
_COMMANDS = {
    "run": "run",
    "compare": "studies",
    "trace": "studies",
    "list": "practice",
    "show": "katas",
    "new": "katas",
    "hint": "practice",
    "history": "practice",
    "grade": "grade",
    "export": "export",
    "autograde": "scoring",
    "board": "boards",
    "solve": "boards",
    "play": "browser",
    "site": "browser",
    "verify": "katas",
}
_READER_IS_GONE = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)
_OWN_KATA = "A kata of your own cannot be told from the file: give its folder with --problem."
_FOR_GRADERS = ("junit", "gradescope")
_LONGEST_MESSAGE = 1000
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = pkgutil.resolve_name(f"judge.cli.{_COMMANDS[cmd_name]}:{cmd_name}_command")
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="minejudge")
def _judge() -> None:
    """Judge a solution to Minesweeper or another grid kata: is it right, safe on large boards, and O(M*N)?

    Start with: judge run bfs
    """


def run() -> NoReturn:
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))  # so that children are ended
    try:
        status = _judge.main(prog_name="judge", standalone_mode=False)
        sys.stdout.flush()  # a full disk may show only now
        gc.freeze()  # nothing is gained by collecting on the way out
        sys.exit(status)
    except click.Abort:
        sys.exit(130)
    except click.ClickException as error:
        if _wanted_format() not in ("json", *_FOR_GRADERS):
            error.show()
            sys.exit(2)
        _fail(2, error.format_message())
    except MissingEntry as error:
        is_chosen = any(word.startswith("--problem") for word in sys.argv)
        _fail(2, str(error) if is_chosen else f"{error} {_OWN_KATA}")
    except InputError as error:
        _fail(2, str(error))
    except CannotJudge as reason:
        _fail(3, f"Nothing was judged. {reason}")
    except OSError as error:
        if error.errno in _READER_IS_GONE and not error.filename:
            _drop_output()
            sys.exit(1)
        if error.errno in _NO_ROOM:
            _fail(2, f"{error.filename or 'The output'} cannot be written: {error.strerror}.")
        if "No usable temporary directory" in str(error):  # tempfile gives no other sign
            _fail(2, "No temporary folder can be written in. Make room, or set TMPDIR.")
        _own_fault(error)
    except Exception as error:
        from judge.mines import BoardError  # most commands never load that library

        if isinstance(error, BoardError):
            _fail(2, str(error))
        _own_fault(error)


def _drop_output() -> None:
    """Sends standard output to the null device, or Python would flush it again as it ends, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _own_fault(error: Exception) -> NoReturn:
    traceback.print_exc()
    _fail(3, f"The judge itself failed, which says nothing of your solution: {error!r}")


def _wanted_format() -> str | None:
    """Reads the format from the raw arguments, since they may be too wrong to parse."""
    words = [part for word in sys.argv[1:] for part in (word.split("=", 1) if word.startswith("--") else [word])]
    if words[:1] == ["autograde"]:
        return "gradescope"
    return "json" if "--json" in sys.argv[1:] else dict(pairwise(words)).get("--format")


def _fail(status: int, message: str) -> NoReturn:
    message = clipped(message, _LONGEST_MESSAGE)  # it may quote a line of any length
    try:
        form = _wanted_format()
        if form == "json":
            print(json.dumps({"schema": 1, "error": message}), flush=True)
            sys.exit(status)
        if form in _FOR_GRADERS:
            from judge.cli.formats import refusal

            print(refusal(form, message))
        sys.stdout.flush()
    except OSError:
        _drop_output()
    print("judge:", one_line(message), file=sys.stderr)
    sys.exit(status)
