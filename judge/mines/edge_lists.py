"""Reads a list of edges, as a text editor or a spreadsheet saves it."""

import csv
import io

from judge.mines.field import BoardError

_HEADERS = ({"source", "target"}, {"from", "to"}, {"node1", "node2"}, {"src", "dst"})


def read_edges(text: str) -> list[tuple[str, ...]]:
    """Two names for each edge, or one for a node on its own. Further columns are ignored."""
    lines = [line for line in text.split("\n") if line.strip(" \t,;") and not line.lstrip(' "').startswith("#")]
    separator = max("\t;,", key=lambda each: sum(each in line for line in lines))
    if lines and lines[0].lower().startswith("sep="):  # Excel's hint
        separator = lines.pop(0)[4:5] or separator
    if any(separator in line for line in lines):
        try:
            rows = list(
                csv.reader(io.StringIO("\n".join(lines)), delimiter=separator, skipinitialspace=True, strict=True)
            )
        except csv.Error as error:
            raise BoardError(f"The edge list cannot be read: {error}.") from None
    else:
        rows = [line.split() for line in lines]

    while rows and not any(row[0].strip() for row in rows if row):  # an empty first column
        rows = [row[1:] for row in rows if row[1:]]
    edges = [tuple(name.strip() for name in row[:2] if name.strip()) for row in rows]
    headers = [index for index, names in enumerate(edges) if {name.lower() for name in names} in _HEADERS]
    if headers:  # what stands above the header is a title
        edges = [names for index, names in enumerate(edges) if index > headers[0] and index not in headers]
    if not any(edges):
        raise BoardError("The edge list is empty: it needs two names on each line.")
    return edges
