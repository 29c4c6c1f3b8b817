"""What code in Python 2 is rewritten to call."""

from typing import Any

from .names import PREFIX


def _divide(left: Any, right: Any) -> Any:
    return left // right if isinstance(left, int) and isinstance(right, int) else left / right


HELPERS = {f"{PREFIX}divide": _divide}
