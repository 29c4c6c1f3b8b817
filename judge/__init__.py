"""minejudge: a local judge for Minesweeper's updateBoard. `judge.run(path)` returns a report."""

from typing import TYPE_CHECKING, Any

from judge.errors import InputError

if TYPE_CHECKING:
    from judge.api import run

__all__ = ["InputError", "run"]


def __getattr__(name: str) -> Any:
    # Loaded late, because pytest imports this package at every start for its plug-in.
    if name != "run":
        raise AttributeError(f"module 'judge' has no attribute {name!r}")
    from judge.api import run

    return run
