"""minejudge: a local judge for Minesweeper's updateBoard. `judge.run(path)` returns a report."""

import importlib
from typing import TYPE_CHECKING, Any

from judge.model.errors import InputError

if TYPE_CHECKING:
    from judge.api import run
    from judge.model.problem import Problem, Property, Shape
    from judge.model.signature import Signature

__all__ = ["InputError", "Problem", "Property", "Shape", "Signature", "run"]


def __getattr__(name: str) -> Any:
    # Loaded late, because pytest imports this package at every start for its plug-in.
    if name not in __all__:
        raise AttributeError(f"module 'judge' has no attribute {name!r}")
    module = {"run": "judge.api", "Signature": "judge.model.signature"}.get(name, "judge.model.problem")
    return getattr(importlib.import_module(module), name)
