"""What a measurement was taken on."""

import os
import platform
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from judge.languages.register import language_named


class Machine(NamedTuple):
    processor: str
    cores: int | None
    system: str
    versions: tuple[str, ...]  # of the languages that took part


def this_machine(languages: Iterable[str]) -> Machine:
    versions = tuple(language_named(name).version() for name in dict.fromkeys(languages))
    return Machine(_processor(), os.cpu_count(), f"{platform.system()} {platform.release()}", versions)


def _processor() -> str:
    with suppress(OSError):  # on Linux, the platform module knows only the family
        if found := re.search(r"(?m)^model name\s*: (.+)", Path("/proc/cpuinfo").read_text()):
            return found[1]
    return platform.processor() or platform.machine()
