"""The judge's side of the line to a Python child."""

import marshal
import re
import subprocess
import sys
import sysconfig
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from judge import catalog
from judge.files import temporary_folder
from judge.languages.python import launch
from judge.languages.python.child.names import DEEP_STACK_BYTES, FRAMES_BYTES
from judge.languages.python.program import PythonProgram, Rewriting, compile_program
from judge.languages.source import Source
from judge.model.outcome import Outcome
from judge.model.problem import Problem
from judge.model.report import Note
from judge.model.value_types import Input
from judge.runners.budget import Budget
from judge.runners.child_runner import ChildRunner
from judge.runners.confinement.guard import Needs
from judge.runners.runner import Mode, as_batch, as_json
from judge.runners.starting import Launch

_MOST_PASSED_OVER = 4
_USES_THREADS = re.compile(r"threading|_thread|concurrent|asyncio")
_INTERPRETER_BYTES = 48 << 20
_STACKS_BYTES = 2 * DEEP_STACK_BYTES + FRAMES_BYTES  # the last batch's thread may not have given its own back yet


class PythonRunner(ChildRunner):
    bad_index_errors = ("IndexError", "KeyError")

    def __init__(self, size: Callable[..., int], budget: Budget, program: PythonProgram) -> None:
        super().__init__(budget, launch.known_protections())
        self._size = size
        self._program = program
        self._passed_over = program.learnt.passed_over
        self._switches_stacks = False
        self._living_child()  # it starts up while the judge prepares its cases

    def _launch(self) -> Launch:
        return Launch(
            command=launch.command("serve", str(self._budget.megabytes)),
            environment=launch.environment(self._process),
            needs=_needs(with_threads=bool(_USES_THREADS.search("\n".join(self._program.source.lines)))),
            shortcut=None if self._process else launch.fork,  # a fork has the server's order of hashes
        )

    def _tries_again(self, outcome: Outcome, arguments: Input, mode: Mode) -> bool:
        if self._passes_over(outcome, mode):
            return True
        if outcome.ending != "overflowed" or mode.stack != "deep" or self._switches_stacks:
            return False
        # Recursion through C has a lower limit of its own. One that got anywhere near the usual limit is a runaway.
        depth = outcome.error.depth if outcome.error else 0
        self._switches_stacks = depth < self._budget.depth.at(self._size(**arguments)) / 2
        return self._switches_stacks

    def _passes_over(self, outcome: Outcome, mode: Mode) -> bool:
        """Whether the child was lost in a top-level statement, which the next child then leaves out."""
        if self._is_known_to_hang(outcome):
            return True
        is_certain = self._seconds(mode) >= self._budget.case_seconds and not mode.edits
        if not outcome.loading or not is_certain or len(self._passed_over) >= _MOST_PASSED_OVER:
            return False
        kind = "top_level_exited" if outcome.ending == "died" else "top_level_hung"
        self._passed_over[outcome.loading] = Note(kind, line=outcome.loading)
        return True

    def _is_known_to_hang(self, progress: Outcome) -> bool:
        return progress.loading in self._passed_over

    def _seconds(self, mode: Mode) -> float:
        return super()._seconds(mode) * (1.5 if self._rewriting(mode).switches_stacks else 1)  # for the threads

    def _rewriting(self, mode: Mode) -> Rewriting:
        return Rewriting(mode.measure, self._switches_stacks and mode.stack == "deep")

    def _request(self, inputs: Sequence[Input], mode: Mode, done: int) -> bytes:
        batch, rewriting = as_batch(inputs, self._size), self._rewriting(mode)
        edits_done, inputs_done = divmod(done, len(batch))
        passed_over = dict(self._passed_over)
        self.notes += [note for note in passed_over.values() if note not in self.notes]
        fields = {
            "program": self._program.compiled(rewriting),
            "edits": [self._program.changed_by(edit, rewriting) for edit in mode.edits[edits_done:]],
            "inputs": batch.text("json", lambda: as_json(batch)),
            "done": inputs_done,
            "depths": [*map(self._budget.depth.at, batch.sizes)],
            "work_caps": mode.work_cap and [*map(mode.work_cap.at, batch.sizes)],
            "stack": mode.stack,
            "measure": mode.measure,
            "fresh": mode.fresh,
            "unless_costly": mode.unless_costly,
            "steady_random": mode.steady_random,
            "passed_over": list(passed_over),
            "grid_size": mode.grid_size,
            "details": mode.details,
            "cut": mode.cut and tuple(mode.cut),
        }
        request = marshal.dumps(fields)
        return len(request).to_bytes(8, "big") + request


def debug(source: Source, problem: Problem, inputs: Sequence[Input]) -> None:
    request: dict[str, Any] = {
        "program": compile_program(source, Rewriting()),
        "inputs": as_json(inputs),
        "depth": Budget.depth.at(max(problem.size(**each) for each in inputs)),
        "lines": source.lines,
    }
    with temporary_folder() as scratch:
        (Path(scratch) / "request").write_bytes(marshal.dumps(request))
        child = subprocess.Popen(launch.command("debug", "request"), cwd=scratch, env=launch.environment(0))
        while child.returncode is None:
            with suppress(KeyboardInterrupt):  # in pdb, Ctrl-C interrupts the solution and nothing else
                child.wait()


@cache
def _needs(with_threads: bool) -> Needs:
    """What a Python child may read, and the address space that it reserves."""
    library = Path(sysconfig.get_path("stdlib"))
    packages = [*launch.packages().values(), *(each.with_suffix(".libs") for each in launch.packages().values())]
    # Any folder of installed packages may hold a copy of the judge, and so of the answers.
    installed = [library / "site-packages", *(Path(each) for each in sys.path if each.endswith("-packages"))]
    installed += [each for base in ("/usr/lib", "/usr/local/lib") for each in Path(base).glob("python*/dist-packages")]
    return Needs(
        readable=(launch.PYTHON, library, Path(sys.base_exec_prefix, sys.platlibdir), *packages),
        secret=(*installed, catalog.ROOT),
        # The stacks of threads count as data, and how many exist at once is down to chance.
        reserved_bytes=None if with_threads else _STACKS_BYTES + _INTERPRETER_BYTES,
    )
