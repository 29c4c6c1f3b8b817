"""The `judge` command. `program.py` finds the module that holds each subcommand."""

import gc
import io
import os
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import NoReturn

_RUN_CODE = ("run", "compare", "trace", "verify", "play")


def main() -> NoReturn:
    gc.set_threshold(1_000_000)  # a run builds many small lists, and next to no cycles
    sys.setswitchinterval(0.0005)  # or each reply of a child would wait 5 ms for a thread that is busy
    _mend_streams()
    with ExitStack() as cleanup:
        if sys.argv[1:2] and sys.argv[1] in _RUN_CODE:  # the children start up while the rest is imported
            from judge.languages import kept_warm

            cleanup.enter_context(kept_warm())
        from judge.cli.program import run

        run()


def _mend_streams() -> None:
    """Opens closed streams on the null device, or the next file or pipe would take their number."""
    has_output = sys.stdout is not None
    for name in "stdin", "stdout", "stderr":
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, Path(os.devnull).open("r+"))  # noqa: SIM115
        elif name != "stdin" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if not has_output:
        print("judge: Standard output is closed, so there is nowhere to print the result.", file=sys.stderr)
        sys.exit(2)
