"""Reads a small TOML file, such as a rubric."""

import re
import tomllib
from pathlib import Path
from typing import Any

from judge.model.errors import InputError
from judge.sources.text import read_text

# Far more than any such file needs. tomllib takes quadratic time over a dotted key, and recurses into brackets.
_ABSURD = re.compile(r"""(?m)^[ \t\[]*(?:[\w"' -]{1,200}\.){50}|^[^#\n=]{0,200}=[ \t]*[-+]?\w{100}""")


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path, 1)
    if absurd := _ABSURD.search(text):
        line = text.count("\n", 0, absurd.start()) + 1
        raise InputError(f"{path}: line {line} has a key or a number that is far too long.")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InputError(f"{path} is nested too deeply.") from None
    except ValueError as error:
        raise InputError(f"{path} is not valid TOML: {str(error)[:200]}.") from None
