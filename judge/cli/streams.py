"""Makes the standard streams safe to use, however the command was started."""

import io
import os
import sys
from pathlib import Path


def mend_streams() -> None:
    """A closed stream leaves its number free, and the next file or pipe would take its place."""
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
