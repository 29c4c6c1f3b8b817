"""Compiles a C or C++ solution into two programs, side by side: one that checks and counts, and a plain one."""

import re
import shutil
import sys
import tempfile
import threading
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Literal, NamedTuple

from judge.languages.compiled.toolchain import cached, find_tool, must_work, run_tool
from judge.languages.source import NothingToRun, Source
from judge.model.errors import InputError

Variant = Literal["checked", "plain"]
# A line of the user's, and the function that it is in.
Place = tuple[int, str]

_HERE = Path(__file__).parent
_ADVICE = "Install gcc and g++ (on Debian or Ubuntu: apt install g++; on macOS: xcode-select --install)"
_WRAPPED = ["memcpy", "memmove", "memset", "memchr", "calloc"]
_WRAPPED += [f"__asan_report_{access}{size}" for access in ("load", "store") for size in (1, 2, 4, 8, 16, "_n")]


class Dialect(NamedTuple):
    compiler: str
    variable: str  # of the environment, to name another compiler
    prelude: str
    flags: tuple[str, ...]


class NativeBuild:
    def __init__(self, source: Source, dialect: Dialect, call: str, header: str, confined: bool) -> None:
        """`call` is the code that calls the solution, which must be declared as in `header`."""
        self.source = source
        self._dialect = dialect
        self._header = header
        self._compiler = find_tool(dialect.compiler, dialect.variable, _ADVICE)
        self._confined = confined
        self._scratch = tempfile.TemporaryDirectory(prefix="minejudge-", ignore_cleanup_errors=True)
        self.folder = Path(self._scratch.name)
        self._places: dict[tuple[Variant, int], list[Place]] = {}
        self._lock = threading.Lock()

        self._file = f"solution.{source.language}"
        (self.folder / self._file).write_text(f"{source.text}\n{call}", encoding="utf-8", errors="replace")
        self._is_clang = "clang" in run_tool([*self._compiler, "--version"], self.folder)[1]
        with ThreadPoolExecutor() as threads:
            plain = threads.submit(self._compile, "plain")
            self._compile("checked")
            plain.result()

    def is_known(self, address: int) -> bool:
        return ("checked", address) in self._places

    def library_addresses(self) -> list[int]:
        with self._lock:
            return [address for (variant, address), own in self._places.items() if variant == "checked" and not own]

    def places(self, variant: Variant, addresses: Iterable[int]) -> dict[int, list[Place]]:
        """For each address, the user's lines that were inlined there, innermost first."""
        addresses = list(addresses)
        with self._lock:
            if new := [each for each in addresses if (variant, each) not in self._places]:
                self._places |= {
                    (variant, each): own for each, own in zip(new, self._look_up(variant, new), strict=True)
                }
            return {each: self._places[variant, each] for each in addresses}

    def _look_up(self, variant: Variant, addresses: list[int]) -> list[list[Place]]:
        if tool := shutil.which("addr2line"):
            command = [tool, "-afiC", "-e", variant, *map(hex, addresses)]
            answers = re.split(
                r"(?m)^0x[0-9a-f]+\n", run_tool(command, self.folder, [] if self._confined else None)[1]
            )[1:]
            if len(answers) == len(addresses):
                pattern = rf"(?m)^(.*)\n.*\b{re.escape(self._file)}:([1-9]\d*)"
                return [
                    [(int(line), name.partition("(")[0]) for name, line in re.findall(pattern, each)]
                    for each in answers
                ]
        return [[(self.source.entry.line, self.source.entry.name)]] * len(addresses)

    def _flags(self, variant: Variant) -> list[str]:
        flags = ["-O2", "-g1", "-pthread", *self._dialect.flags]
        flags += ["-fno-pie"] if sys.platform == "linux" else []  # addresses are then the same in every process
        if variant == "checked":
            flags += ["-fsanitize=address", "-fsanitize-coverage=trace-pc"]
            calls = ["-finstrument-functions", "-finstrument-functions-exclude-file-list=/include/,prelude,call"]
            flags += ["-finstrument-functions-after-inlining"] if self._is_clang else calls
        return flags

    def _compile(self, variant: Variant) -> None:
        flags, prelude = self._flags(variant), self._dialect.prelude
        own_files = [_HERE / name for name in (prelude, "driver.h", "driver.c")]

        def make_kit(folder: Path) -> None:
            for path in own_files:
                shutil.copy(path, folder)
            checked = ["-DJUDGE_CHECKED"] if variant == "checked" else []
            must_work([*self._compiler, "-x", "c", "-O2", "-fPIC", *checked, "-c", "driver.c"], folder)
            if prelude.endswith(".hpp") and not self._is_clang:
                must_work([*self._compiler, *flags, "-x", "c++-header", prelude], folder)

        kit = cached(f"{self.source.language}-{variant}", self._compiler, [*own_files, *flags], make_kit)
        linking = ["-no-pie"] if sys.platform == "linux" else []
        if linking and variant == "checked":
            linking.append("-Wl," + ",".join(f"--wrap={name}" for name in _WRAPPED))
        command = [*self._compiler, *flags, "-pipe", "-include", str(kit / prelude), self._file, str(kit / "driver.o")]
        readable = [kit, *_installation(self._compiler[0])] if self._confined else None
        worked, output = run_tool([*command, *linking, "-lm", "-o", variant], self.folder, readable)
        if not worked:
            raise self._explained(output)
        (self.folder / variant).chmod(0o700)

    def _explained(self, output: str) -> Exception:
        """The first error, at the user's own line even if it showed inside a header."""
        lines, own = self.source.lines, rf"{re.escape(self._file)}:(\d+):"
        if missing := re.search(r"cannot find \S*(asan|stdc\+\+)\S*", output):
            return InputError(f"{self._compiler[0]} {missing[0]}. Install its sanitizer and C++ libraries.")
        error = re.search(r"(?m)^(\S+?):.*?(?:error: |(?=undefined reference))(.*)", output)
        cause = re.sub(
            r"std::|__cxx11::|, allocator<.*?> ?>? ?| \{aka .*?\}| \[-[Wf].*\]", "", error[2] if error else output
        )
        cause = " ".join(cause.split())[:240].rstrip(".")
        if error and error[1] == "call" and "judge_case" in output[: error.end()] + cause and "expected" not in cause:
            line = self.source.entry.line
            return NothingToRun(
                "compile_error", f"Line {line} cannot be called as `{self._header}`: {cause}.", line, lines
            )
        numbers = re.findall(own, output[: error.end()] if error else output)[-1:] or re.findall(own, output)[:1]
        last_line = "\n".join(lines).rstrip().count("\n") + 1
        line = int(numbers[0]) if numbers else last_line
        if "non-const lvalue reference" in cause:
            cause += ". A temporary cannot be passed to a parameter with &: give it a name first"
        if error and error[1] == "call":
            line, cause = last_line, "a brace or a semicolon is missing at the end"
        return NothingToRun("compile_error", f"Line {line} does not compile: {cause}.", line, lines)


def _installation(compiler: str) -> list[Path]:
    prefix = Path(compiler).resolve().parent.parent
    return [
        Path(compiler),
        *(prefix / name for name in ("bin", "lib", "libexec", "include")),
        *prefix.glob("*-linux-gnu"),
    ]
