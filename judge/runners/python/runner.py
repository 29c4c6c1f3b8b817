"""The judge's side of the line to a Python child."""

import json
import marshal
import subprocess
import tempfile
import threading
from collections.abc import Callable, Generator, Sequence
from pathlib import Path
from typing import Any

from judge.problem import Input
from judge.report import Note
from judge.runners.confinement.guard import protections
from judge.runners.limits import Limits
from judge.runners.process import Child
from judge.runners.python import launch
from judge.runners.python.program import compile_program
from judge.runners.python.replies import ProtocolError, read_outcome
from judge.runners.runner import Error, Measure, Mode, Outcome, Stopped
from judge.sources.source import Source

BASE_DEPTH = 1000
DEPTH_PER_UNIT = 50


class PythonRunner:
    def __init__(self, source: Source, size: Callable[..., int], limits: Limits) -> None:
        self.notes: list[Note] = []
        self.protections = protections()
        self._source = source
        self._size = size
        self._limits = limits
        self._programs: dict[tuple[Measure, bool], bytes] = {}
        self._hopping = False
        self._lock = threading.Lock()
        self._closed = False
        self._child: Child | None = None
        self._living_child()  # it starts up while the judge prepares its cases

    def run(self, inputs: Sequence[Input], mode: Mode) -> Generator[Outcome, None, None]:
        done = 0
        while done < len(inputs):
            child = self._ready_child()
            try:
                for outcome in self._batch(child, inputs[done:], mode):
                    if outcome.ending == "overflowed" and mode.stack == "deep" and not self._hopping:
                        # Recursion through C has a limit of its own. Only a retry tells it from a runaway.
                        self._hopping = True
                        self._discard(child)
                        break
                    done += 1
                    yield outcome
            finally:
                if done < len(inputs):
                    self._discard(child)

    def seconds_queued(self) -> float:
        return child.seconds_queued() if (child := self._child) else 0.0

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._child:
                self._child.close()

    def _batch(self, child: Child, inputs: Sequence[Input], mode: Mode) -> Generator[Outcome, None, None]:
        """Outcomes until the inputs run out or the child is lost."""
        request = self._request(inputs, mode)
        seconds = mode.seconds or self._limits.case_seconds
        if self._hopping and mode.stack == "deep":
            seconds *= 1.5  # the threads are the judge's doing
        longest_reply = ((16 if mode.measure == "trace" else 1) << 20) + 100 * len(request)
        child.start_clock(seconds)
        child.send(len(request).to_bytes(8, "big") + request)
        for _ in inputs:
            child.start_clock(seconds)
            outcome, alive = self._await(child, longest_reply)
            child.stop_clock()
            if outcome.seconds > seconds and self._limits.passed(outcome.seconds, seconds):
                limit = seconds * self._limits.slowness()
                outcome = outcome._replace(
                    ending="out_of_time", value=None, error=Error("", f"used more than {limit:.3g} s of CPU")
                )
            if not alive or outcome.ending == "out_of_memory":
                self._discard(child)
                yield outcome
                return
            yield outcome

    def _await(self, child: Child, longest_reply: int) -> tuple[Outcome, bool]:
        progress = Outcome("died")
        while (line := child.read_line(longest_reply)).endswith(b"\n"):
            try:
                reply = read_outcome(line)
            except ProtocolError:
                break
            if isinstance(reply, Note):
                if reply not in self.notes and len(self.notes) < 3:
                    self.notes.append(reply)
            elif reply.ending == "died":  # word from a call that is still running, in case it is its last
                progress = reply._replace(line=reply.line or progress.line)
            else:
                return reply, True

        if self._closed:
            raise Stopped
        if breach := child.breach:
            return progress._replace(ending=breach.ending, error=Error("", breach.message), asleep=breach.asleep), False
        if line:
            return progress._replace(error=Error("", "the solution wrote on the judge's own channel")), False
        cause, full_stack = child.cause_of_death()
        return progress._replace(ending="overflowed" if full_stack else "died", error=Error("", cause)), False

    def _request(self, inputs: Sequence[Input], mode: Mode) -> bytes:
        variant = (mode.measure, self._hopping and mode.stack == "deep")
        if variant not in self._programs:
            self._programs[variant] = compile_program(self._source, *variant)
        size = self._size
        return marshal.dumps(
            {
                "program": self._programs[variant],
                # As JSON, so that no two cases can share a row.
                "inputs": json.dumps([[*each.values()] for each in inputs], check_circular=False),
                "depths": [BASE_DEPTH + DEPTH_PER_UNIT * size(**each) for each in inputs],
                "stack": mode.stack,
                "measure": mode.measure,
                "fresh": mode.fresh,
                "steady_random": mode.steady_random,
                "canvas": mode.canvas,
                "work_cap": mode.work_cap,
            }
        )

    def _ready_child(self) -> Child:
        """A child that cannot even start is the judge's failure, never the solution's."""
        child = self._living_child()
        if child.is_ready():
            return child
        self._discard(child)
        if self._closed:
            raise Stopped
        if self._limits.must_confine or "files" not in self.protections:
            raise RuntimeError(f"Python did not start in a child process with these protections: {self.protections}")
        self.protections = tuple(name for name in self.protections if name != "files")
        return self._ready_child()

    def _living_child(self) -> Child:
        with self._lock:
            if self._closed:
                raise Stopped
            if self._child is None:
                command = launch.command("serve", str(self._limits.megabytes))
                self._child = Child(command, launch.environment(), self._limits, self.protections, launch.needs())
            return self._child

    def _discard(self, child: Child) -> None:
        child.close()
        with self._lock:
            if self._child is child:
                self._child = None


def debug(source: Source, inputs: Sequence[Input], size: int) -> None:
    """Hand the terminal to pdb, stopped at the first line of the solution on the last of the inputs."""
    request: dict[str, Any] = {
        "program": compile_program(source),
        "inputs": json.dumps([[*each.values()] for each in inputs]),
        "depth": BASE_DEPTH + DEPTH_PER_UNIT * size,
        "lines": source.lines,
    }
    with tempfile.TemporaryDirectory(prefix="minejudge-") as scratch:
        (Path(scratch) / "request").write_bytes(marshal.dumps(request))
        child = subprocess.Popen(launch.command("debug", "request"), cwd=scratch, env=launch.environment())
        while child.returncode is None:
            try:
                child.wait()
            except KeyboardInterrupt:  # in pdb, Ctrl-C interrupts the solution and nothing else
                continue
