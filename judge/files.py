"""Where and how the judge writes files."""

import os
import tempfile
from pathlib import Path

from judge.model.errors import InputError


def cache_folder() -> Path:
    """For what can be lost without harm. Raises OSError if there is no such place."""
    try:
        base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache"
    except RuntimeError as error:
        raise OSError(error) from None
    folder = Path(base, "minejudge")
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def write_whole(path: Path, text: str, encoding: str = "utf-8") -> None:
    """The file is left as it was, or holds all of the text. It is never half written."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".minejudge-") as scratch:
            draft = Path(scratch, "draft")
            draft.write_bytes(text.encode(encoding, errors="backslashreplace"))
            draft.replace(path)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None
