"""What code in Python 2 is rewritten to call."""

from collections.abc import Callable
from typing import Any

from .names import PREFIX


def _divide(left: Any, right: Any) -> Any:
    return left // right if isinstance(left, int) and isinstance(right, int) else left / right


def _listing(function: Any) -> Callable[..., list[Any]]:
    return lambda *arguments: list(function(*arguments))


HELPERS = {f"{PREFIX}divide": _divide}

# For edited code, which is compiled as it stands.
NAMES: dict[str, Any] = {"xrange": range, "unichr": chr, "unicode": str, "long": int}
NAMES |= {each.__name__: _listing(each) for each in (filter, map, zip, range)}
