"""Keeps a class's own hashes apart where Python has 32 bits. There, all `row << 32 | column` would nearly collide."""

import builtins
from collections.abc import Callable
from types import FunctionType
from typing import Any

_NARROW = range(-(1 << 31), 1 << 31)
_WIDE_MODULUS = (1 << 61) - 1  # by which a Python of 64 bits reduces a number


def install() -> None:
    usual = builtins.__build_class__

    def build_class(*arguments: Any, **options: Any) -> Any:
        made = usual(*arguments, **options)
        if isinstance(made, type) and isinstance(vars(made).get("__hash__"), FunctionType):
            type.__setattr__(made, "__hash__", _spread(vars(made)["__hash__"]))
        return made

    builtins.__build_class__ = build_class


def _spread(own: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def spread(item: Any) -> Any:
        value = own(item)
        return value if type(value) is not int or value in _NARROW else hash(divmod(value % _WIDE_MODULUS, 1 << 30))

    return spread
