"""What the runners of all languages share: a child that is started when needed, and read one reply at a time."""

import math
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, repeat

from judge.model.errors import Unready
from judge.model.outcome import Ending, Error, Outcome
from judge.model.report import Note
from judge.model.value_types import Input
from judge.runners.budget import Budget
from judge.runners.confinement.guard import protections
from judge.runners.process import ChildProcess
from judge.runners.replies import ProtocolError, read_outcome
from judge.runners.runner import Child, Death, Mode, Stopped
from judge.runners.starting import Launch, killed_again_and_again

_MANY = 50
_SECONDS_AFTER_A_KILL = 0.2  # for whatever was short to come free


@dataclass
class _Killed(Exception):
    death: Death


class ChildRunner(ABC):
    # What this language calls an index that is out of range.
    bad_index_errors: tuple[str, ...]

    def __init__(self, budget: Budget, known_protections: tuple[str, ...] | None = None) -> None:
        self.notes: list[Note] = []
        self.protections = known_protections or protections(budget.must_confine)
        self._budget = budget
        self._lock = threading.Lock()
        self._closed = False
        self._child: Child | None = None
        self._process = 0
        self._hurried = math.inf

    @abstractmethod
    def _launch(self) -> Launch: ...

    @abstractmethod
    def _request(self, inputs: Sequence[Input], mode: Mode, done: int) -> bytes:
        """The request for the calls of this run that come after the first `done`."""

    def _new_child(self) -> Child:
        return ChildProcess(self._launch(), self._budget, self.protections)

    def _tries_again(self, outcome: Outcome, arguments: Input, mode: Mode) -> bool:
        """Whether to run this input again in a new child, having learnt something from this outcome."""
        return False

    def _is_known_to_hang(self, progress: Outcome) -> bool:
        """Whether another runner has already waited in vain for what this child is doing."""
        return False

    def _finished(self, outcome: Outcome, mode: Mode) -> Outcome:
        return outcome

    def _seconds(self, mode: Mode) -> float:
        return mode.seconds or self._budget.case_seconds

    def _start_seconds(self) -> float:
        return Budget.START_SECONDS

    def _after_a_hung_start(self) -> None:
        """Raises, unless the runner has another way to start a child."""
        raise Unready("The process for the solution hung as it started, before it was given any input.")

    def _restart(self, request: bytes = b"") -> None:
        """Has the next call run in a new child. With a request, the child is first asked to start afresh itself."""
        if (child := self._child) and not (request and child.started_afresh(request)):
            self._discard(child)

    def run(self, inputs: Sequence[Input], mode: Mode) -> Generator[Outcome, None, None]:
        if mode.process != self._process:
            self._process = mode.process
            self._restart()
        done, self._hurried = 0, math.inf
        while done < _calls(inputs, mode):
            try:
                for outcome in self._undisturbed(inputs, mode, done):
                    if self._tries_again(outcome, inputs[done % len(inputs)], mode):
                        break
                    done += 1
                    if outcome.error and outcome.error.kind in self.bad_index_errors:
                        outcome = outcome._replace(error=replace(outcome.error, is_bad_index=True))
                    yield self._finished(outcome, mode)
            finally:
                if done < _calls(inputs, mode):
                    self._restart()

    def hurry(self, seconds: float) -> None:
        self._hurried = seconds

    def seconds_asleep(self) -> float:
        return child.seconds_asleep() if (child := self._child) else 0.0

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._child:
                self._child.close()

    def _undisturbed(self, inputs: Sequence[Input], mode: Mode, done: int) -> Generator[Outcome, None, None]:
        """Yields outcomes. After an eviction or outside kill, a new child gets all inputs, to reach the same state."""
        given = kills = 0
        while True:
            try:
                for outcome in islice(self._batch(self._ready_child(), inputs, mode, done), given, None):
                    given, kills = given + 1, 0
                    yield outcome
                return
            except _Killed as killed:
                self._restart()
                kills += killed.death.cause == "outside"
                if kills == Budget.KILLS_FROM_OUTSIDE:
                    raise killed_again_and_again("The solution's process") from None
                time.sleep(_SECONDS_AFTER_A_KILL)

    def _batch(self, child: Child, inputs: Sequence[Input], mode: Mode, done: int) -> Generator[Outcome, None, None]:
        """Yields outcomes until the calls run out or the child is lost."""
        request, seconds = self._request(inputs, mode, done), self._seconds(mode)
        longest_reply = (64 << 20) + 100 * len(request)
        child.limit_memory(mode.megabytes)
        child.start_clock(seconds)
        child.send(request)
        call, calls, is_lost = done, _calls(inputs, mode), False
        while call < calls and not is_lost:
            is_hurried = self._hurried < seconds and call > done  # the first call may have to load the file
            child.start_clock(self._hurried if is_hurried else seconds, stretches=not is_hurried)
            outcome, is_alive = self._await(child, longest_reply, many_follow=calls - call > _MANY)
            child.stop_clock()
            is_lost = not is_alive or outcome.is_last or outcome.ending == "out_of_memory"
            # By the child's own clock. Where a system hides another's CPU time, work looks like sleep from outside.
            is_late = outcome.seconds > seconds and self._budget.passed(outcome.seconds, seconds)
            if is_late and outcome.ending != "out_of_memory":
                error = Error("", f"used more than {seconds * self._budget.slowness():.3g} s of CPU")
                outcome = outcome._replace(ending="out_of_time", value=None, error=error, asleep=False)
                is_lost |= bool(mode.edits)  # the child does not know that this edit was stopped
            if is_lost:
                self._discard(child)
            repeats = len(inputs) - call % len(inputs) if mode.edits and outcome.was_stopped else 1
            call += repeats
            yield from repeat(outcome, repeats)

    def _await(self, child: Child, longest_reply: int, many_follow: bool) -> tuple[Outcome, bool]:
        progress = Outcome("died")
        while (line := child.read_line(longest_reply, many_follow)).endswith(b"\n"):
            try:
                reply = read_outcome(line)
            except ProtocolError:
                break
            if isinstance(reply, Note):
                if reply not in self.notes and len(self.notes) < 3:
                    self.notes.append(reply)
            elif reply.ending == "died":  # word from a call that is still running, in case it is its last
                loading = progress.loading if reply.loading is None else reply.loading
                progress = reply._replace(line=reply.line or progress.line, loading=loading)
                if self._is_known_to_hang(progress):
                    return progress, False
            else:
                return reply, True

        if self._closed:
            raise Stopped
        if breach := child.breach:
            return progress._replace(ending=breach.ending, error=Error("", breach.message), asleep=breach.asleep), False
        if line:
            if not line.endswith(b"\n") and len(line) < longest_reply:
                self._own_death(child)  # it may have been killed in the middle of a reply
            return progress._replace(error=Error("", "the solution wrote on the judge's own channel")), False
        if progress.error:  # it has said why it ends
            return progress, False
        death = self._own_death(child)
        ending: Ending = "overflowed" if death.cause == "full stack" else "died"
        return progress._replace(ending=ending, error=Error("", death.message)), False

    def _own_death(self, child: Child) -> Death:
        death = child.death()
        if self._closed:
            raise Stopped
        if death.cause in ("outside", "evicted"):
            raise _Killed(death)
        return death

    def _ready_child(self) -> Child:
        """A child that has started. One that cannot is the judge's failure, never the solution's."""
        if (earlier := self._child) and earlier.breach:  # after its last reply, so the next input is not to blame
            self._discard(earlier)
        child = self._living_child()
        child.start_clock(self._start_seconds(), stretches=False)
        is_ready = child.is_ready()
        child.stop_clock()
        if child.breach and child.breach.ending == "out_of_time":
            self._discard(child)
            self._after_a_hung_start()
            return self._ready_child()
        if is_ready:
            return child
        self._own_death(child)
        self._discard(child)
        if self._budget.must_confine or "files" not in self.protections:
            raise RuntimeError(f"A child process did not start with these protections: {self.protections}")
        self.protections = tuple(name for name in self.protections if name != "files")
        return self._ready_child()

    def _living_child(self) -> Child:
        with self._lock:
            if self._closed:
                raise Stopped
            if self._child is None:
                self._child = self._new_child()
            return self._child

    def _discard(self, child: Child) -> None:
        child.close()
        with self._lock:
            if self._child is child:
                self._child = None


def _calls(inputs: Sequence[Input], mode: Mode) -> int:
    return len(inputs) * max(len(mode.edits), 1)
