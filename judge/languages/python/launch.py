"""How a Python child is started, and what it may read."""

import sys
import sysconfig
from functools import cache
from importlib.util import cache_from_source, find_spec
from pathlib import Path

from judge import catalog
from judge.languages.python.child.names import DEEP_STACK_BYTES, NAMED_PACKAGES
from judge.runners.confinement.guard import Needs
from judge.runners.process import clean_environment

_CHILD = Path(__file__).parent / "child"
_INTERPRETER_BYTES = 32 << 20
# The interpreter behind a virtual environment. On Windows, the environment's own is only a launcher.
_PYTHON = Path(getattr(sys, "_base_executable", sys.executable)).resolve()


def command(module: str, argument: str) -> list[str]:
    packages = [f"{name}={folder}" for name, folder in _packages().items()]
    return [str(_PYTHON), "-S", "-P", "-B", str(_CHILD / "boot.py"), module, argument, *packages]


def environment(hash_seed: int) -> dict[str, str]:
    # With a fixed hash seed, a set of strings is walked in the same order on every run.
    return clean_environment() | {
        "PYTHONHASHSEED": str(hash_seed),
        "PYTHONBREAKPOINT": "0",
        "OPENBLAS_NUM_THREADS": "1",
    }


@cache
def needs(with_threads: bool) -> Needs:
    library = Path(sysconfig.get_path("stdlib"))
    packages = [*_packages().values(), *(each.with_suffix(".libs") for each in _packages().values())]
    # Any folder of installed packages may hold a copy of the judge, and so of the answers.
    installed = [library / "site-packages", *(Path(each) for each in sys.path if each.endswith("-packages"))]
    installed += [each for base in ("/usr/lib", "/usr/local/lib") for each in Path(base).glob("python*/dist-packages")]
    return Needs(
        readable=(_PYTHON, library, Path(sys.base_exec_prefix, sys.platlibdir), *packages),
        secret=(*installed, catalog.ROOT),
        # The stacks of threads count as data, and how many exist at once is down to chance.
        reserved_bytes=None if with_threads else DEEP_STACK_BYTES + _INTERPRETER_BYTES,
    )


@cache
def _packages() -> dict[str, Path]:
    if not Path(cache_from_source(str(_CHILD / "serve.py"))).exists():
        import compileall

        compileall.compile_dir(_CHILD, quiet=2)  # a confined child cannot leave compiled files for the next
    specs = filter(None, map(find_spec, NAMED_PACKAGES))
    return {"_judge_child": _CHILD} | {spec.name: Path(spec.origin).parent for spec in specs if spec.origin}
