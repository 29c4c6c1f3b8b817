"""The simple variables of a call, as text. None of the user's code is run for it."""

from types import FrameType
from typing import Any

_MOST = 40


def simple_variables(frame: FrameType) -> dict[str, str]:
    values = dict(frame.f_locals)
    if frame.f_code.co_name.startswith("<") and frame.f_back and frame.f_back.f_globals is frame.f_globals:
        values = dict(frame.f_back.f_locals) | values  # a comprehension belongs to the function around it
    simple = [(name, repr(value)) for name, value in values.items() if name.isidentifier() and _is_simple(value)]
    return dict(simple[-_MOST:])


def _is_simple(value: Any) -> bool:
    if type(value) in (tuple, list):
        return 0 < len(value) < 4 and all(type(each) is int and _is_simple(each) for each in value)
    if type(value) is str:
        return len(value) < 12
    return value is None or type(value) in (bool, float, complex) or (type(value) is int and abs(value) < 1e12)


def short_text(value: Any, levels: int = 2) -> str:
    """A cell, a number or a small record of them as it is, and anything else by its type."""
    if type(value) in (bool, complex) or (type(value) is int and abs(value) < 1e9):
        return repr(value)
    if type(value) is str and len(value) < 9:
        return repr(value)
    is_record = isinstance(value, tuple | list) and 0 < len(value) < 5 and levels > 0
    if is_record and (isinstance(value, tuple) or all(type(each) is int for each in value)):
        return f"({', '.join(short_text(each, levels - 1) for each in value)})"
    return type(value).__name__[:12]
