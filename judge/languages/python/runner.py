"""The judge's side of the line to a Python child."""

import json
import marshal
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from judge.languages.python import launch
from judge.languages.python.program import compile_program, uses_threads
from judge.languages.source import Source
from judge.model.outcome import Outcome
from judge.model.problem import Problem
from judge.model.value_types import Input
from judge.runners.child_runner import ChildRunner, Launch
from judge.runners.limits import Limits
from judge.runners.runner import Measure, Mode, depth_allowed


class PythonRunner(ChildRunner):
    bad_index_errors = ("IndexError", "KeyError")

    def __init__(self, source: Source, size: Callable[..., int], limits: Limits) -> None:
        super().__init__(limits)
        self._source = source
        self._size = size
        self._programs: dict[tuple[Measure, bool], bytes] = {}
        self._hopping = False
        self._living_child()  # it starts up while the judge prepares its cases

    def _launch(self) -> Launch:
        needs = launch.needs(with_threads=uses_threads(self._source))
        return Launch(launch.command("serve", str(self._limits.megabytes)), launch.environment(), needs)

    def _tries_again(self, outcome: Outcome, mode: Mode) -> bool:
        """Recursion through C has a limit of its own. Only a retry tells it from a runaway."""
        if outcome.ending != "overflowed" or mode.stack != "deep" or self._hopping:
            return False
        self._hopping = True
        return True

    def _seconds(self, mode: Mode) -> float:
        return super()._seconds(mode) * (1.5 if self._hopping and mode.stack == "deep" else 1)  # for the threads

    def _request(self, inputs: Sequence[Input], mode: Mode) -> bytes:
        variant = (mode.measure, self._hopping and mode.stack == "deep")
        if variant not in self._programs:
            self._programs[variant] = compile_program(self._source, *variant)
        size = self._size
        request = marshal.dumps(
            {
                "program": self._programs[variant],
                # As JSON, so that no two cases can share a row.
                "inputs": json.dumps([[*each.values()] for each in inputs], check_circular=False),
                "depths": [depth_allowed(size(**each)) for each in inputs],
                "stack": mode.stack,
                "measure": mode.measure,
                "fresh": mode.fresh,
                "steady_random": mode.steady_random,
                "canvas": mode.canvas,
                "work_cap": mode.work_cap,
            }
        )
        return len(request).to_bytes(8, "big") + request


def debug(source: Source, problem: Problem, inputs: Sequence[Input]) -> None:
    request: dict[str, Any] = {
        "program": compile_program(source),
        "inputs": json.dumps([[*each.values()] for each in inputs]),
        "depth": depth_allowed(max(problem.size(**each) for each in inputs)),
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
