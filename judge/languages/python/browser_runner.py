"""The judge's side of a Python child in a browser. The child's side is child/in_browser.py."""

import ast
import importlib.util
import re
import sys
from collections import deque
from collections.abc import Callable
from typing import Literal, Protocol

from judge.languages.python.child.names import BROWSER_PACKAGES, NAMED_PACKAGES, NOT_IN_BROWSER, THREAD_STATUS
from judge.languages.python.program import PythonProgram
from judge.languages.python.runner import PythonRunner
from judge.languages.source import Source
from judge.languages.trees import nodes_in
from judge.model.errors import CannotJudge
from judge.model.outcome import Outcome
from judge.model.value_types import Input
from judge.runners.budget import Budget
from judge.runners.runner import Breach, Death, Mode

_THREADS = "This solution starts a thread, and a browser's Python has none."
_THROUGH_C = (
    "This solution needs more stack than a browser has. That happens when a deep recursion is not made of plain "
    "calls, but passes through list(map(...)), `yield from`, a constructor or a method such as __call__."
)
_WIDE_NUMBER = "This solution gives a built-in a number above 2**31, which a browser's Python cannot take."
_TOO_WIDE = re.compile(r"too large to convert to C|index-sized integer|<= sys.maxsize")
_NO_MEMORY = "This device ran out of memory before the solution had reached its limit."
_WITH_32_BITS = ("ctypes", "struct")  # C's `long` is half as wide there


class Sandbox(Protocol):
    """A second Python, which site/static/sandbox.js provides. It holds one child at a time."""

    # Why the child is gone: it was out of time or memory, filled the browser's stack, called exit, or crashed.
    ending: Literal["", "time", "memory", "stack", "exit", "crash"]
    status: int
    was_refused: bool  # the device had no memory left to give

    def reset(self, saves_stack: bool) -> None:
        """Puts the sandbox back as it was before any submitted code. Saving the browser's stack makes it slower."""

    def begin(self, request: bytes) -> None: ...

    def step(self, seconds: float) -> str:
        """Makes the next call, and gives the lines that the child sent meanwhile."""


class BrowserRunner(PythonRunner):
    def __init__(
        self, size: Callable[..., int], budget: Budget, sandboxes: list[Sandbox], program: PythonProgram
    ) -> None:
        """`sandboxes` has one for each number that `Mode.process` may be."""
        self._sandboxes = sandboxes
        super().__init__(size, budget, program)
        self.protections = ()

    def _new_child(self) -> "_Child":
        return _Child(self._sandboxes[self._process], self._budget, self._program.learnt.saves_stack)

    def _tries_again(self, outcome: Outcome, arguments: Input, mode: Mode) -> bool:
        sandbox = self._sandboxes[self._process]
        if mode.edits:  # an edit that cannot be run is only dropped
            return False
        if sandbox.ending == "exit" and sandbox.status == THREAD_STATUS:
            raise CannotJudge(_THREADS)
        if sandbox.was_refused and outcome.ending == "out_of_memory":
            raise CannotJudge(_NO_MEMORY)
        if outcome.error and _TOO_WIDE.search(outcome.error.message):
            raise CannotJudge(_WIDE_NUMBER)
        if not _filled_own_stack(outcome, sandbox):
            return self._passes_over(outcome, mode)
        if self._program.learnt.saves_stack:
            raise CannotJudge(_THROUGH_C)
        self._program.learnt.saves_stack = True
        return True


def _filled_own_stack(outcome: Outcome, sandbox: Sandbox) -> bool:
    """Whether a call filled the browser's stack, as opposed to reaching Python's limit on recursion."""
    is_refused = outcome.error and outcome.error.message.startswith("Stack overflow")  # Python gives no other sign
    return outcome.ending == "overflowed" and (sandbox.ending == "stack" or bool(is_refused))


class _Child:
    def __init__(self, sandbox: Sandbox, budget: Budget, saves_stack: bool) -> None:
        self.breach: Breach | None = None
        self._sandbox = sandbox
        self._slowness = budget.slowness()  # now, since measuring it takes the sandbox
        self._seconds = 0.0
        self._megabytes = budget.megabytes
        self._lines: deque[bytes] = deque()
        sandbox.reset(saves_stack)

    def is_ready(self) -> bool:
        return True

    def started_afresh(self, request: bytes) -> bool:
        return False

    def start_clock(self, seconds: float, stretches: bool = True) -> None:
        self._seconds = seconds * self._slowness if stretches else seconds

    def stop_clock(self) -> None:
        """There is nothing to stop, since the sandbox runs only within `read_line`."""

    def limit_memory(self, megabytes: int | None) -> None:
        """The sandbox has one limit, which is low."""

    def send(self, data: bytes) -> None:
        self._sandbox.begin(data)

    def read_line(self, most_bytes: int, many_follow: bool = False) -> bytes:
        sandbox = self._sandbox
        if not self._lines and not sandbox.ending:
            self._lines.extend(sandbox.step(self._seconds).encode().splitlines(keepends=True))
        if self._lines:
            return self._lines.popleft()
        if sandbox.ending == "time":
            self.breach = Breach("out_of_time", f"ran for more than {self._seconds:.3g} s")
        if sandbox.ending == "memory":
            self.breach = Breach("out_of_memory", f"asked for more than {self._megabytes} MB of memory")
        return b""

    def seconds_asleep(self) -> float:
        return 0.0

    def death(self) -> Death:
        if self._sandbox.ending == "exit":
            return Death(f"Python exited with status {self._sandbox.status}")
        return Death("Python crashed", "full stack" if self._sandbox.ending == "stack" else "own")

    def close(self) -> None:
        """There is nothing to close, since the next child resets the sandbox."""


def unfit_modules(source: Source) -> list[str]:
    """The modules that a solution needs, and that are missing here or work otherwise than for the command."""
    module = ast.Module(list(source.statements), [])
    used = {node.id for node in nodes_in(module, ast.Name)} | {"*"}
    needed: set[str] = set()
    for node in ast.walk(module):
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        # One that fails at the top level is passed over, and does harm only if a name that it gives is used.
        if node in module.body and not any((each.asname or _top(each.name)) in used for each in node.names):
            continue
        names = [node.module or ""] if isinstance(node, ast.ImportFrom) else [each.name for each in node.names]
        needed.update(map(_top, names))
    return sorted(filter(_is_unfit, needed & {*sys.stdlib_module_names, *NAMED_PACKAGES}))


def _top(name: str) -> str:
    return name.partition(".")[0]


def _is_unfit(name: str) -> bool:
    if name in NAMED_PACKAGES:
        return name not in BROWSER_PACKAGES
    try:
        return name in (*NOT_IN_BROWSER, *_WITH_32_BITS) or not importlib.util.find_spec(name)
    except (ImportError, ValueError):
        return True
