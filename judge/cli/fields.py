"""Turns `--network` into a field, for `judge board` and `judge play`."""

import re
from pathlib import Path

from judge.mines.networks import SIZES, Network, listed_network, named_network
from judge.model.errors import InputError
from judge.sources.text import read_text

HELP = f"{', '.join(SIZES)}, or a file that lists edges."
_OTHER_NAMES = {"hex": "hexagonal", "cube": "3d", "3-d": "3d", "preferential-attachment": "preferential"}


def known_name(name: str) -> str | None:
    name = _OTHER_NAMES.get(name.lower(), name.lower())
    return name if name in SIZES else None


def network(name: str, size: tuple[int, ...] | None = None, seed: int = 0) -> Network:
    if known := known_name(name):
        return named_network(known, size, seed)
    if not Path(name).exists():
        raise InputError(f"{name} is no file, and no network. Choose from: {HELP}")
    if size:
        raise InputError("--size does not apply to a list of edges.")
    return listed_network(Path(name).name, read_text(Path(name), 1))


def parse_size(text: str | None) -> tuple[int, ...] | None:
    if text is None:
        return None
    if not re.fullmatch(r"[0-9]{1,9}(x[0-9]{1,9}){0,2}", text.lower()):
        raise InputError(f"--size {text} should be like 16x30: rows, then columns.")
    return tuple(map(int, text.lower().split("x")))
