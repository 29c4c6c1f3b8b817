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

from judge import catalog
from judge.files import cache_folder, write_whole
from judge.model.errors import InputError
from judge.model.problem import Problem
from judge.model.trial import Case


def kept(problem: Problem, slot: str, key: object, make: Callable[[], list[Case]]) -> list[Case]:
    """What `make` gave for this key and this code, if that is still in the slot, and whole."""
    if not catalog.is_shipped(problem):
        return make()
    stamp = _code_of(problem.folder) + repr(key).encode()
    name = Path("cases", f"{problem.name}-{slot}")
    with suppress(OSError):
        digest, _, data = (cache_folder() / name).read_bytes().partition(b"\n")
        if digest == _digest(stamp, data):
            return [Case(*fields) for fields in marshal.loads(data)]
    cases = make()
    data = marshal.dumps([tuple(case) for case in cases])
    with suppress(OSError, InputError):
        write_whole(cache_folder() / name, _digest(stamp, data) + b"\n" + data)
    return cases


def _digest(stamp: bytes, data: bytes) -> bytes:
    return hashlib.sha256(stamp + data).hexdigest().encode()


@cache
def _code_of(kata: Path) -> bytes:
    """A digest of all that has a say in a case."""
    package = Path(__file__).parent.parent
    files = [*kata.glob("*.py"), *package.glob("kit/*.py"), package / "checks/suite.py", package / "model/trial.py"]
    return _digest(sys.version.encode(), b"".join(path.read_bytes() for path in sorted(files)))
