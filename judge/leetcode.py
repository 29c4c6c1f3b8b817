"""The names by which people know a kata from LeetCode, and the kata that a name is meant for."""

import difflib
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from judge.model.errors import InputError
from judge.sources.text import read_toml

_ADDRESS = re.compile(r"/problems/([^/?#]+)")


class Listing(NamedTuple):
    number: int
    title: str
    difficulty: str


def listing_in(folder: Path) -> Listing | None:
    """How LeetCode lists the kata in this folder, which is one that ships."""
    fields = read_toml(folder / "coaching.toml").get("leetcode")
    return Listing(**fields) if fields else None


def kata_meant(typed: str, listings: Mapping[str, Listing | None]) -> str:
    """The kata for a number, a title, a pasted address, or the start of a name or title. Raises InputError."""
    katas = {name: name for name in listings}
    numbered: dict[str, str] = {}
    for name, listing in listings.items():
        if listing:
            katas[_slug(listing.title)] = name
            numbered |= dict.fromkeys([str(listing.number), _slug(f"{listing.number} {listing.title}")], name)

    address = _ADDRESS.search(typed) if ".com/" in typed or "://" in typed else None
    wanted = _slug(address[1] if address else typed)
    is_a_path = not address and bool(re.search(r"[/\\]|^\.", typed))
    if not is_a_path and wanted in katas | numbered:
        return (katas | numbered)[wanted]
    may_be_a_start = not (is_a_path or address) and re.search("[a-z]", wanted)
    begun = sorted({name for each, name in katas.items() if may_be_a_start and each.startswith(wanted)})
    if len(begun) == 1:
        return begun[0]
    if begun:
        raise InputError(f"{typed!r} is the start of several katas' names or titles: {', '.join(begun)}.")

    missing = f"There is no problem named {typed!r}."
    if near := difflib.get_close_matches(wanted, katas, 1):
        raise InputError(f"{missing} Did you mean {katas[near[0]]}? `judge list` shows them all.")
    raise InputError(f"{missing} Give a folder with a problem.py, or one of: {', '.join(listings)}.")


def _slug(text: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", text.lower()))
