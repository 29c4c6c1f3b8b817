"""The `judge` command: one module for each subcommand, and `program.py` to find it."""

import gc
import sys
from contextlib import ExitStack
from typing import NoReturn

from judge.cli.streams import mend_streams

_RUN_CODE = ("run", "compare", "trace", "verify", "play")


def main() -> NoReturn:
    gc.set_threshold(1_000_000)  # a run builds many small lists, and next to no cycles
    mend_streams()
    with ExitStack() as cleanup:
        if sys.argv[1:2] and sys.argv[1] in _RUN_CODE:  # the children start up while the rest is imported
            from judge.languages.warm import kept_warm

            cleanup.enter_context(kept_warm())
        from judge.cli.program import run

        run()
