"""Keeps the cases of the katas that ship, with their answers, so that an oracle may be plain rather than quick.

A teacher's own kata may read any file, so nothing could tell when its kept answers had gone stale.
"""

import hashlib
import marshal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from judge import catalog
from judge.files import cache_folder, write_whole
from judge.model.errors import InputError
from judge.model.problem import Problem
from judge.model.trial import Case


def kept_cases(problem: Problem, slot: str, key: object, make: Callable[[], list[Case]]) -> list[Case]:
    if (found := recall(problem, slot, key)) is not None:
        return [*map(Case._make, found)]
    cases = make()
    keep(problem, slot, key, [tuple(case) for case in cases])
    return cases


def recall(problem: Problem, slot: str, key: object) -> Any:
    """What was kept for this key and this code, if that is still in the slot, and whole. Otherwise None."""
    if catalog.is_shipped(problem):
        with suppress(OSError):
            digest, _, data = _path(problem, slot).read_bytes().partition(b"\n")
            if digest == _digest(_stamp(problem, key), data):
                return marshal.loads(data)
    return None


def keep(problem: Problem, slot: str, key: object, value: Any) -> None:
    if catalog.is_shipped(problem):
        data = marshal.dumps(value)
        with suppress(OSError, InputError):
            write_whole(_path(problem, slot), _digest(_stamp(problem, key), data) + b"\n" + data)


def _path(problem: Problem, slot: str) -> Path:
    return cache_folder() / "cases" / f"{problem.name}-{slot}"


def _stamp(problem: Problem, key: object) -> bytes:
    return _code_of(problem.folder) + repr(key).encode()


def _digest(stamp: bytes, data: bytes) -> bytes:
    return hashlib.sha256(stamp + data).hexdigest().encode()


@cache
def _code_of(kata: Path) -> bytes:
    """A digest of all that has a say in a case."""
    package = Path(__file__).parent.parent
    files = [*kata.glob("*.py"), *package.glob("kit/*.py"), package / "checks/suite.py", *package.glob("model/*.py")]
    files += [package / "runners/runner.py", *package.glob("languages/*/wire.py")]  # how they are sent
    return _digest(sys.version.encode(), b"".join(path.read_bytes() for path in sorted(files)))
