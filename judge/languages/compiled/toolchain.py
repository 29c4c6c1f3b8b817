"""Finds and runs compilers, and keeps what they make that does not change."""

import contextlib
import hashlib
import os
import shlex
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from judge import catalog
from judge.files import cache_folder
from judge.languages.source import NothingToRun
from judge.model.errors import InputError
from judge.runners.confinement.guard import Needs, guard, protections
from judge.runners.process import clean_environment

COMPILE_SECONDS = 60
_COMPILER_MEGABYTES = 4096
_SYSTEM = ("/usr/bin", "/usr/include", "/usr/local/include", "/usr/libexec", "/bin")


def find_tool(default: str, variable: str, advice: str) -> list[str]:
    words = shlex.split(os.environ.get(variable, ""), posix=os.name != "nt") or [default]
    if not (path := shutil.which(words[0])):
        raise InputError(f"{words[0]} was not found. {advice}, or set {variable}.")
    return [str(Path(path).absolute()), *words[1:]]


def secrets() -> tuple[Path, ...]:
    installed = (each for base in ("/usr/lib", "/usr/local/lib") for each in Path(base).glob("python*"))
    return (*installed, catalog.ROOT)


def run_tool(command: Sequence[str], folder: Path, readable: Sequence[Path] | None = None) -> tuple[bool, str]:
    """Whether it succeeded, and its output. Given what it may read besides the system, it is confined."""
    needs = Needs((*map(Path, _SYSTEM), *(readable or ())), secrets(), None, starts_processes=True)
    names = () if readable is None else protections()
    environment = dict(os.environ) if readable is None else clean_environment() | {"PATH": os.environ.get("PATH", "")}
    with guard(names, needs, folder, _COMPILER_MEGABYTES) as confine, tempfile.TemporaryFile(dir=folder) as output:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=environment | {"TMPDIR": str(folder), "LC_ALL": "C"},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
            preexec_fn=confine,
        )
        try:
            process.wait(COMPILE_SECONDS)
        except subprocess.TimeoutExpired:
            raise NothingToRun("compile_error", f"Compiling took more than {COMPILE_SECONDS} s.") from None
        finally:
            with contextlib.suppress(OSError):
                if hasattr(os, "killpg"):
                    os.killpg(process.pid, signal.SIGKILL)
                process.kill()
            process.wait()
        output.seek(0)
        return process.returncode == 0, output.read(4 << 20).decode(errors="replace")


def cached(name: str, tool: Sequence[str], inputs: Sequence[Path | str], make: Callable[[Path], None]) -> Path:
    """A folder that `make` has filled, now or in an earlier run with the same tool and inputs."""
    program = Path(tool[0]).resolve()
    parts = [
        *tool,
        program,
        program.stat().st_mtime_ns,
        *(each.read_bytes() if isinstance(each, Path) else each for each in inputs),
    ]
    try:
        base = cache_folder()
    except OSError:
        base = Path(tempfile.mkdtemp(prefix="minejudge-"))
    folder = base / f"{name}-{hashlib.sha256(repr(parts).encode()).hexdigest()[:12]}"
    if not folder.is_dir():
        with tempfile.TemporaryDirectory(dir=base) as scratch:
            (draft := Path(scratch, "draft")).mkdir()
            make(draft)
            with contextlib.suppress(OSError):  # another run was quicker
                draft.rename(folder)
    return folder


def must_work(command: Sequence[str], folder: Path) -> None:
    """For the judge's own code: if that does not compile, the toolchain is at fault."""
    worked, output = run_tool(command, folder)
    if not worked:
        cause = next((line for line in output.splitlines() if "error" in line), output.strip()[:200])
        raise InputError(f"{command[0]} cannot build the judge's driver: {cause}")
