"""A set of cells is one integer, with bit `cell` set for each member.

Union is `|`, intersection is `&`, and `a ^ b` takes a subset `b` out of `a`. Each works on the whole field
at once, which is where the solver's speed comes from.
"""

from collections.abc import Iterable


def members(cells: int) -> list[int]:
    if cells.bit_count() > 60:  # one pass over the digits then beats a few operations for each member
        return [cell for cell, bit in enumerate(reversed(bin(cells))) if bit == "1"]
    found = []
    while cells:
        cell = cells.bit_length() - 1
        found.append(cell)
        cells ^= 1 << cell
    found.reverse()
    return found


def set_of(cells: Iterable[int], size: int) -> int:
    bits = bytearray(b"0") * (size + 1)
    for cell in cells:
        bits[size - cell] = 49  # "1"
    return int(bits, 2)


def without(cells: int, others: int) -> int:
    return cells ^ (cells & others)
