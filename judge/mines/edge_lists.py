"""Reads a list of edges, as a text editor or a spreadsheet saves it."""

import csv
import io
import re
import unicodedata

from judge.mines.field import BoardError

_HEADERS = (("source", "target"), ("from", "to"), ("node1", "node2"), ("src", "dst"))
_ARROW = re.compile(r"\s+(?:--|->|<->|-)\s+")


def read_edges(text: str) -> list[tuple[str, ...]]:
    """Two names for each edge, or one for a node on its own. Further columns are ignored."""
    text = unicodedata.normalize("NFC", text)  # é may be one character or two, and is one name either way
    text = re.sub(r"(?m) \{.*\}$", "", text)  # the attributes that networkx writes
    lines = [
        line for line in text.split("\n") if line.strip(" \t,;") and not line.lstrip(' "').startswith(("#", "```"))
    ]
    rows = [[cell.strip() for cell in row] for row in _rows(lines)]
    filled = [
        column for column in range(max(map(len, rows), default=0)) if any(any(row[column : column + 1]) for row in rows)
    ]
    columns = filled[:2]
    for index, row in enumerate(rows):
        lowered = [cell.lower() for cell in row]
        if header := next((names for names in _HEADERS if set(names) <= set(lowered)), None):
            columns = [lowered.index(name) for name in header]
            rows = [each for each in rows[index:] if each != row]  # what stands above a header is a title
            break
    edges = [tuple(row[column] for column in columns if column < len(row) and row[column]) for row in rows]
    if not any(edges):
        raise BoardError("The edge list is empty: it needs two names on each line.")
    return edges


def _rows(lines: list[str]) -> list[list[str]]:
    separator = max("\t;,", key=lambda each: sum(each in line for line in lines))
    if lines and lines[0].lower().startswith("sep="):  # Excel's hint
        separator = lines.pop(0)[4:5] or separator
    if any(separator in line for line in lines):
        try:
            return list(
                csv.reader(io.StringIO("\n".join(lines)), delimiter=separator, skipinitialspace=True, strict=True)
            )
        except csv.Error as error:
            raise BoardError(f"The edge list cannot be read: {error}.") from None
    if any(map(_ARROW.search, lines)):
        return [*map(_ARROW.split, lines)]
    for line in lines:
        if not all(re.fullmatch(r"[-+.\de]+|weight", word) for word in line.split()[2:]):
            raise BoardError(
                f"The line {line.strip()!r} has more than two words. Separate the names by a tab or a comma."
            )
    return [line.split() for line in lines]
