"""A command, written so that it can be pasted into this system's shell."""

import os
import re
import shlex
from collections.abc import Sequence


def command_line(words: Sequence[str]) -> str:
    if os.name != "nt":
        return shlex.join(words)
    # Double quotes keep & ( ) ; and spaces as text both in cmd and in PowerShell.
    return " ".join(word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"' for word in words)
