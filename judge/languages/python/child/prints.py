"""Keeps the start of what each call prints, and makes the rest cost next to nothing."""

import builtins
import functools
import io
import sys
from collections.abc import Callable
from typing import Any

KEPT_BYTES = 2000


class Prints(io.RawIOBase):
    def __init__(self) -> None:
        self.kept = bytearray()

    def install(self) -> None:
        self._stream = io.TextIOWrapper(self, "utf-8", "backslashreplace", newline="\n", write_through=True)
        sys.stdout = sys.stderr = self._stream
        builtins.print = self._capped(print, "file")

    def cap_pprint(self) -> None:
        """Apart from `install`, since pprint is slow to import and few solutions use it."""
        import pprint

        if not hasattr(pprint.pprint, "__wrapped__"):
            pprint.pprint = self._capped(pprint.pprint, "stream")

    def _capped(self, printer: Callable[..., None], target: str) -> Callable[..., None]:
        # Formatting a whole board at each step takes seconds, even if the text is then dropped.
        @functools.wraps(printer)
        def capped(*values: Any, **options: Any) -> None:
            if len(self.kept) <= KEPT_BYTES or (options.get(target) or sys.stdout) is not self._stream:
                printer(*values, **options)

        return capped

    def text(self) -> str:
        cut = "\n[cut short]" if len(self.kept) > KEPT_BYTES else ""
        return self.kept[:KEPT_BYTES].decode(errors="replace") + cut

    def write(self, data: Any) -> int:
        if len(self.kept) <= KEPT_BYTES:
            self.kept += data[: KEPT_BYTES + 1]
        return len(data)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Stays open: the next case may print too."""

    @property
    def name(self) -> str:
        return "<stdout>"
