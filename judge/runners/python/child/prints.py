"""Keeps the start of what each call prints, and makes the rest cost next to nothing."""

import builtins
import io
import sys
from typing import Any

KEPT_BYTES = 2000


class Prints(io.RawIOBase):
    def __init__(self) -> None:
        self.kept = bytearray()

    def install(self) -> None:
        stream = io.TextIOWrapper(self, "utf-8", "backslashreplace", newline="\n", write_through=True)
        sys.stdout = sys.stderr = stream
        real_print = print

        def capped_print(*values: Any, **options: Any) -> None:
            # Formatting a whole board at each step takes seconds, even if the text is then dropped.
            if len(self.kept) <= KEPT_BYTES or (options.get("file") or sys.stdout) is not stream:
                real_print(*values, **options)

        builtins.print = capped_print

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
