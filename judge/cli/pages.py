"""Saves the file that `--html` or `--svg` asks for."""

from collections.abc import Sequence
from pathlib import Path

import click

from judge.files import write_whole
from judge.model.errors import InputError
from judge.views.text import inert


def check_target(out: Path | None, inputs: Sequence[str | None], kind: str = "html") -> None:
    """`--html mine.py`, with the page's name forgotten, must not cost anyone their solution."""
    if not out or not out.is_file():
        return
    is_input = any(name and Path(name).exists() and out.samefile(name) for name in inputs)
    if is_input or (out.suffix.lower() not in (f".{kind}", ".htm") and out.stat().st_size):
        raise InputError(f"--{kind} would overwrite {out}. Give it a name that ends in .{kind}.")


def save(out: Path, page: str) -> None:
    write_whole(out, page.encode(errors="backslashreplace"))
    click.echo(f"Wrote {inert(str(out))}", err=True)
