"""How a child process comes to be."""

import subprocess
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import IO, NamedTuple, Protocol

from judge.runners.confinement.guard import Needs, guard


class Process(Protocol):
    """As much of a Popen as the judge uses. Its pipes have no buffers."""

    pid: int
    stdin: IO[bytes] | None
    stdout: IO[bytes] | None
    returncode: int | None

    def wait(self, timeout: float | None = None) -> int: ...

    def kill(self) -> None: ...


class Terms(NamedTuple):
    protections: Sequence[str]
    needs: Needs
    scratch: Path
    megabytes: int


class Launch(NamedTuple):
    command: Sequence[str]
    environment: Mapping[str, str]
    needs: Needs
    # A quicker way to the same process. It gives None when it cannot help.
    shortcut: Callable[[Terms], Process | None] | None = None


def start(launch: Launch, terms: Terms) -> Process:
    if launch.shortcut and (process := launch.shortcut(terms)):
        return process
    with guard(*terms) as confine:
        return subprocess.Popen(
            launch.command,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=terms.scratch,
            env={**launch.environment, "TMPDIR": str(terms.scratch), "TEMP": str(terms.scratch)},
            start_new_session=True,
            preexec_fn=confine,
        )
