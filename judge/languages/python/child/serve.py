"""The child's main loop: take a batch of inputs, call the solution on each, and reply for each."""

import __future__

import builtins
import contextlib
import gc
import json
import os
import random
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from time import sleep
from types import CodeType, ModuleType
from typing import Any, NoReturn

from . import frames
from .channel import Channel, Parent, Pipes, Prints
from .clock import SetUp, Stopwatch
from .counter import Coverage, LineCounter, OperationCounter, OutOfWork
from .gauges import Gauges
from .loader import Program, Watcher, free_last_load, leetcode_names
from .names import DEEP_STACK_BYTES, FILENAME, PREFIX, RECURSION_LIMIT
from .plain import Flattener, Odd
from .recorder import Recorder
from .stack import RecursionLimit, StackSwitcher, frames_in_use, run_in_thread, with_room_for_frames

PROGRESS_SECONDS = 0.2
_LARGEST_ANSWER = 3_000_000  # in items and characters, besides an allowance for the size of the input
_LOADING_LINES = 200_000  # the cap on the top level, where lines are counted
_LARGE_LOAD_MICROSECONDS = 3000  # a quicker load cannot have filled much memory
_BY_LINES = ("lines", "coverage")

_exit = os._exit
_kill = os.kill


class _TopLevel(Watcher):
    """Tells the judge which statement runs, so that one that never ends can be passed over in the next child."""

    def __init__(self, channel: Channel, passed_over: list[int]) -> None:
        super().__init__(passed_over)
        self._channel = channel

    def may_run(self, line: int) -> bool:
        if not super().may_run(line):
            return False
        self._channel.send({"ending": "died", "loading": line})
        return True

    def failed(self, line: int, error: BaseException) -> None:
        if isinstance(error, MemoryError):
            _exit(1)  # what it took may never be given back
        cause = f"{type(error).__name__}: {frames.message_of(error)}"
        self._channel.send({"top_level_error": cause, "line": line})

    def ended(self) -> None:
        self._channel.send({"ending": "died", "loading": 0})


class _SharedModules:
    """Puts back what one edit has changed in the modules that the next will use."""

    def __init__(self, names: dict[str, Any]) -> None:
        modules = [builtins, time, *(each for each in names.values() if isinstance(each, ModuleType))]
        self._saved = [(vars(each), dict(vars(each))) for each in modules]

    def restore(self) -> None:
        for live, saved in self._saved:
            if live != saved:
                live.update(saved)
                for name in live.keys() - saved.keys():
                    del live[name]


class Server:
    def __init__(self, megabytes: int, channel: Channel) -> None:
        self._megabytes = megabytes
        self._channel = channel
        self._prints = Prints()
        self._stack = RecursionLimit()
        self._counter = OperationCounter()
        self._recorder = Recorder(self._counter)
        self._gauges = Gauges()
        self._prints.install()
        self._stack.install()
        self._names = leetcode_names() | self._counter.helpers() | self._gauges.helpers() | self._recorder.helpers()
        self._names[f"{PREFIX}switching_stacks"] = StackSwitcher(self._stack).wrap
        self._program: Program | None = None
        self._solve: Callable[..., Any] | None = None
        self._set_up = SetUp()
        self._was_large_load = False
        self._has_returned = False
        self._edit: dict[int, Any] = {}
        self._lines = LineCounter()
        self._shared: _SharedModules | None = None
        self._thread = 0
        self._running: object = None  # stands for the call in progress
        self._reserve = bytes(4 << 20)  # never touched, and given up to report that memory has run out
        os._exit = self._exit_with_a_word
        os.kill = self._kill_with_a_word

    def serve(self) -> None:
        threading.Thread(target=self._keep_watch, daemon=True).start()
        self._channel.send("ready")
        while request := self._channel.receive():
            if request["stack"] == "deep":
                run_in_thread(lambda: with_room_for_frames(self._batch, request), DEEP_STACK_BYTES)
            else:
                self._batch(request)

    def offer(self, names: dict[str, Any]) -> None:
        """In place of those that the solution would find."""
        self._names |= names

    def _batch(self, request: dict[str, Any]) -> None:
        for reply in self.replies(request):
            self._channel.send(reply)

    def replies(self, request: dict[str, Any]) -> Iterator[object]:
        if not self._program or self._program.compiled != request["program"]:
            self._program, self._solve = Program(request["program"]), None
            if self._program.uses_pprint:
                self._prints.cap_pprint()
        self._thread = threading.get_ident()
        self._stack.mode = request["stack"]
        self._stack.own_frames = frames_in_use() + 3
        yield from (self._edit_replies if request["edits"] else self._plain_replies)(self._program, request)

    def _plain_replies(self, program: Program, request: dict[str, Any]) -> Iterator[object]:
        gc.disable()
        inputs = json.loads(request["inputs"])[::-1]
        gc.freeze()  # or each collection would walk the inputs of all the cases to come
        if request["measure"] != "time":  # collections make linear code look worse than linear
            gc.enable()
        del inputs[len(inputs) - request["done"] :]
        for place in range(request["done"], len(request["depths"])):
            yield self._reply(program, inputs.pop(), place, request)
        gc.unfreeze()

    def _edit_replies(self, program: Program, request: dict[str, Any]) -> Iterator[object]:
        """As the judge expects, an edit that has to be stopped gives no more replies."""
        self._shared = self._shared or _SharedModules(self._names)
        gc.enable()
        threads, done = threading.active_count(), request["done"]
        for self._edit in request["edits"]:
            self._solve = None
            for place, arguments in enumerate(json.loads(request["inputs"])[done:], done):
                reply = self._reply(program, arguments, place, request)
                if threading.active_count() > threads:  # they would disturb the next call
                    reply = {**_in_full(reply), "last": True}
                yield reply
                if isinstance(reply, dict) and reply["ending"] not in ("returned", "raised"):
                    break
            self._shared.restore()
            self._edit, self._solve, done = {}, None, 0

    def _reply(self, program: Program, arguments: list[Any], place: int, request: dict[str, Any]) -> object:
        reply: dict[str, Any] = {}
        self._running = reply
        self._stack.deep_limit = request["depths"][place]
        self._lines = Coverage() if request["measure"] == "coverage" else LineCounter()
        is_spared = request["unless_costly"] and self._set_up.is_costly and self._has_returned
        self._has_returned = False
        try:
            if not self._solve or (request["fresh"] and not is_spared):
                self._solve = None
                self._solve = self._loaded(program, request)
            self._prints.kept.clear()
            value = self._call(self._solve, program, arguments, place, request, reply)
            self._set_up.end()
            self._has_returned = True
        except MemoryError as error:
            self._reserve = b""
            reply.update(frames.describe(error), ending="out_of_memory")
            reply["error"] = ("", f"asked for more than {self._megabytes} MB of memory", [], 0)
        except OutOfWork as error:
            reply.update(ending="out_of_work")
            if request["measure"] == "trace":
                reply["line"] = frames.describe(error)["line"]
        except BaseException as error:
            reply.update(frames.describe(error), ending="overflowed" if isinstance(error, RecursionError) else "raised")
        else:
            try:
                value = Flattener(self._stack.deep_limit + _LARGEST_ANSWER).plain(value)
            except Odd as odd:
                reply.update(ending="returned", oddity=str(odd))
            else:
                if len(reply) == 1 and not self._prints.kept and request["measure"] != "coverage":
                    self._running = None
                    return [value, reply["microseconds"], self._lines.total]
                reply.update(ending="returned", value=value)
        self._running = None
        if isinstance(self._lines, Coverage):
            reply["coverage"] = ([*self._lines.visits], [*self._lines.types])
        return reply | {"prints": self._prints.text(), "lines_run": self._lines.total}

    def _loaded(self, program: Program, request: dict[str, Any]) -> Callable[..., Any]:
        self._counter.start(None, False)
        self._recorder.forget()
        if self._was_large_load:  # or two copies would count against the memory limit
            free_last_load()
        self._edit = {line: _as_code(each) for line, each in self._edit.items()}
        self._set_up.begin()
        self._stack.requested = RECURSION_LIMIT
        self._stack.apply()
        loading = Stopwatch()
        terms = (self._names, _TopLevel(self._channel, request["passed_over"]), self._edit)
        is_counted = request["measure"] in _BY_LINES
        solve = self._lines.run(_LOADING_LINES, program.load, *terms) if is_counted else program.load(*terms)
        self._was_large_load = loading.microseconds() > _LARGE_LOAD_MICROSECONDS
        return solve

    def _call(
        self,
        solve: Callable[..., Any],
        program: Program,
        arguments: list[Any],
        place: int,
        request: dict[str, Any],
        reply: dict[str, Any],
    ) -> Any:
        """Call the solution, and put what was measured into the reply, however the call ends."""
        cap = request["work_caps"] and request["work_caps"][place]
        if program.uses_random and request["steady_random"]:
            random.seed(0)
        if program.counting:
            self._counter.start(cap, program.switches_stacks)
        if request["measure"] == "memory":
            import tracemalloc

            gc.collect()  # empties Python's lists of freed tuples, whose reuse would go unseen
            tracemalloc.start()
        elif request["measure"] == "gauges":
            self._gauges.start(request["cut"], cap)
        self._stack.apply()
        stopwatch = Stopwatch()
        try:
            if request["measure"] == "trace":
                return self._recorder.record(solve, arguments, request, reply)
            if request["measure"] in _BY_LINES:
                return self._lines.run(cap or sys.maxsize, solve, arguments)
            return solve(arguments)
        finally:
            reply["microseconds"] = stopwatch.microseconds()
            if program.counting:
                reply["work"] = self._counter.result()
            if request["measure"] == "memory":
                reply["heap_bytes"] = tracemalloc.get_traced_memory()[1]
                tracemalloc.stop()
            elif request["measure"] == "gauges":
                reply["readings"] = self._gauges.readings()

    def send_progress(self, line: int | None, microseconds: float = 0) -> None:
        """What the judge will report if the call in progress never ends."""
        self._channel.send(
            {"ending": "died", "line": line, "prints": self._prints.text(), "microseconds": microseconds}
        )

    def _exit_with_a_word(self, status: int) -> NoReturn:
        self.send_progress(frames.current_line(sys._getframe()))
        _exit(status)

    def _kill_with_a_word(self, pid: int, number: int, /) -> None:
        """Or the judge would take it for a kill from outside."""
        if pid == os.getpid() and number and signal.getsignal(number) in (signal.SIG_DFL, None):
            line = frames.current_line(sys._getframe())
            self._channel.send({"ending": "died", "line": line, "error": ("", "the process killed itself", [], 0)})
        _kill(pid, number)

    def _keep_watch(self) -> None:
        judge, seen, stopwatch = Parent(), None, Stopwatch()
        while judge.is_alive():
            sleep(PROGRESS_SECONDS)
            with contextlib.suppress(MemoryError):
                if seen is self._running is not None:
                    try:
                        line = frames.current_line(sys._current_frames().get(self._thread))
                        self.send_progress(line, stopwatch.microseconds())
                    except OSError:
                        break
                else:
                    stopwatch = Stopwatch()
            seen = self._running
        # The judge was killed and could not clean up.
        if hasattr(os, "killpg"):
            with contextlib.suppress(OSError):
                os.killpg(0, signal.SIGKILL)
        _exit(1)


def _as_code(statement: str | CodeType) -> Any:
    """The judge sends the text of an edited statement that needs no rewriting."""
    if isinstance(statement, CodeType):
        return statement
    with warnings.catch_warnings(action="ignore"):
        return compile(statement, FILENAME, "exec", __future__.annotations.compiler_flag, dont_inherit=True)


def _in_full(reply: Any) -> dict[str, Any]:
    if isinstance(reply, dict):
        return reply
    return dict(zip(("value", "microseconds", "lines_run"), reply, strict=True), ending="returned")


def main(megabytes: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # as a KeyboardInterrupt, it would be put down to the solution
    Server(int(megabytes), Pipes()).serve()
    _exit(0)
