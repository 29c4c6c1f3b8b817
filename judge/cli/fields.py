"""Turns `--network` into a field, and a file into a board, for the commands that know Minesweeper."""

import os
import re
from pathlib import Path

from judge.mines.board_files import Saved, read_saved, saved_from
from judge.mines.foreign_boards import is_mbf, mbf_fields
from judge.mines.networks import SIZES, Network, listed_network, named_network
from judge.model.errors import InputError
from judge.sources.text import decode, read_bytes, read_text

HELP = f"{', '.join(SIZES)}, or a file that lists edges."
_OTHER_NAMES = {"hex": "hexagonal", "cube": "3d", "3-d": "3d", "preferential-attachment": "preferential"}


def board_bytes(file: str, megabytes: int) -> bytes:
    """A game ID may stand in place of a file's name."""
    is_game_id = re.match(r"(https?://\S*#)?\d+(x\d+)?\w*[:#]", file) and not os.path.exists(file)  # noqa: PTH110
    return file.encode(errors="replace") if is_game_id else read_bytes(Path(file), megabytes)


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


def saved_board(data: bytes, name: str, mines: int | None = None) -> Saved:
    if is_mbf(data) or name.lower().endswith(".mbf"):
        is_hex = re.fullmatch(rb"\s*(?:[0-9A-Fa-f]{2}\s+)+[0-9A-Fa-f]{2}\s*", data)  # as it is shared in a message
        return saved_from(mbf_fields(bytes.fromhex(data.decode()) if is_hex else data), mines)
    return read_saved(decode(data, name), mines)


def parse_size(text: str | None) -> tuple[int, ...] | None:
    if text is None:
        return None
    if not re.fullmatch(r"[0-9]{1,9}(x[0-9]{1,9}){0,2}", text.lower()):
        raise InputError(f"--size {text} should be like 16x30: rows, then columns.")
    return tuple(map(int, text.lower().split("x")))
