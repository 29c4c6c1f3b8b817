"""Where and how the judge writes files."""

import os
import tempfile
from pathlib import Path

import platformdirs

from judge.model.errors import InputError


def cache_folder() -> Path:
    """For what can be lost without harm. Raises OSError if there is no such place."""
    folder = platformdirs.user_cache_path("minejudge", appauthor=False, opinion=False)
    if not folder.is_absolute():
        raise OSError("there is no home folder")
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def data_folder() -> Path:
    """For what the user would miss. It may not exist yet. Raises OSError if there is no such place."""
    folder = platformdirs.user_data_path("minejudge", appauthor=False)
    if not folder.is_absolute():
        raise OSError("there is no home folder")
    return folder


def read_cached(name: str) -> str:
    """Also from where the first release kept its cache, which on macOS is another folder. Raises OSError."""
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/.cache")  # noqa: PTH111
    path = cache_folder() / name
    return (path if path.exists() else Path(base, "minejudge", name)).read_text(encoding="utf-8")


def write_whole(path: Path, data: bytes) -> None:
    """The file is left as it was, or holds all of the data. It is never half written."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".minejudge-") as scratch:
            draft = Path(scratch, "draft")
            draft.write_bytes(data)
            draft.replace(path)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None
