"""Reads the file of a solution, within the limits on its size."""

from pathlib import Path

from judge.sources.blocks import is_notebook
from judge.sources.text import MEGABYTE, decode, read_bytes, too_large

MAX_MEGABYTES = 1
MAX_NOTEBOOK_MEGABYTES = 20  # notebooks carry their pictures


def read_solution(path: Path) -> str:
    return solution_text(read_bytes(path, megabytes_for(path.name)), str(path))


def megabytes_for(name: str) -> int:
    return MAX_NOTEBOOK_MEGABYTES if name.lower().endswith(".ipynb") else MAX_MEGABYTES


def solution_text(data: bytes, name: str) -> str:
    text = decode(data, name)
    if len(data) > MAX_MEGABYTES * MEGABYTE and not is_notebook(text):
        raise too_large(name, MAX_MEGABYTES)
    return text
