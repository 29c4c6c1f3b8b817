"""Keeps what a compiler makes of the judge's own code, such as a driver and compiled headers: a kit."""

import atexit
import hashlib
import os
import shutil
import tempfile
import time
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from judge.files import cache_folder

_CONTENTS = "contents"
_LARGEST_CHECKED_BYTES = 1 << 20  # a larger file is known by its size and date
_UNUSED_SECONDS = 7 * 24 * 3600


def kit_folder(name: str, tool: Sequence[str], inputs: Sequence[Path | str], make: Callable[[Path], None]) -> Path:
    """A folder that `make` has filled, now or in an earlier run with the same tool and inputs."""
    program = Path(tool[0]).resolve()
    contents = [each.read_bytes() if isinstance(each, Path) else each for each in inputs]
    digest = hashlib.sha256(repr([tool, program, program.stat().st_mtime_ns, contents]).encode()).hexdigest()[:12]
    try:
        folder = _filled(cache_folder() / f"{name}-{digest}", make)
    except OSError:  # the cache is full, or is not ours to write in
        spare = tempfile.mkdtemp(prefix="minejudge-")
        atexit.register(shutil.rmtree, spare, ignore_errors=True)
        return _filled(Path(spare, name), make)
    with suppress(OSError):
        os.utime(folder)
        _prune(folder, name)
    return folder


def _filled(folder: Path, make: Callable[[Path], None]) -> Path:
    if _is_whole(folder):
        return folder
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix="draft-", ignore_cleanup_errors=True) as scratch:
        draft = Path(scratch, "new")
        draft.mkdir()
        make(draft)
        (draft / _CONTENTS).write_bytes(_listing(draft))
        if not _is_whole(folder):  # unless another run was quicker
            with suppress(FileNotFoundError):
                folder.rename(Path(scratch, "damaged"))
            try:
                draft.rename(folder)
            except OSError:
                if not _is_whole(folder):
                    raise
    return folder


def _is_whole(folder: Path) -> bool:
    try:
        return (folder / _CONTENTS).read_bytes() == _listing(folder)
    except OSError:
        return False


def _listing(folder: Path) -> bytes:
    lines = []
    for path in sorted(folder.rglob("*")):
        if path.is_file() and path.name != _CONTENTS:
            status = path.stat()
            mark = status.st_mtime_ns if status.st_size > _LARGEST_CHECKED_BYTES else zlib.crc32(path.read_bytes())
            lines.append(f"{path.relative_to(folder)} {status.st_size} {mark}")
    return "\n".join(lines).encode()


def _prune(current: Path, name: str) -> None:
    """Compiled headers are large. One other kit stays while it is in use, for someone who has two compilers."""
    others = [each for each in current.parent.glob(f"{name}-{'?' * 12}") if each != current]
    others.sort(key=lambda each: each.stat().st_mtime)
    unused = [each for each in (*others, *current.parent.glob("draft-*")) if _is_unused(each)]
    for each in others[:-1] + unused:
        shutil.rmtree(each, ignore_errors=True)


def _is_unused(folder: Path) -> bool:
    return time.time() - folder.stat().st_mtime > _UNUSED_SECONDS
