"""What the checks may ask of a runner, and what a runner asks of its child."""

import json
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from judge.model.outcome import Outcome
from judge.model.report import Note
from judge.model.value_types import Input
from judge.runners.budget import Cap

# "deep": room for any sane recursion. "default": the language's usual stack, whatever the file asks for.
# "own": the usual stack, or what the file itself asks for, with frames as large as in a new process.
StackMode = Literal["deep", "default", "own"]
# "work" tells the depth of calls as well. "depth" tells only that, and the length of the frontier.
# "trace" gives a record of what the solution does with its containers, queues and calls.
# "gauges" reads how wide, deep and winding a search is, for finding hard cases.
# "lines" counts the lines that run. That is cruder than "work", but needs no rewriting, so an edit is quick to build.
# "coverage" also tells which lines those were, and the types of the variables.
Measure = Literal["nothing", "time", "work", "depth", "memory", "trace", "gauges", "lines", "coverage"]


class Cut(NamedTuple):
    """A corner to cut while the gauges are read: on this line, what passes the limit goes wrong in this way."""

    kind: str
    line: int
    limit: int


@dataclass(frozen=True)
class Mode:
    stack: StackMode = "deep"
    measure: Measure = "nothing"
    # Load the file anew for each input, so that no call sees state from another.
    fresh: bool = False
    # Waive `fresh` if setting up takes the solution long and its last call returned, or a run would take minutes.
    unless_costly: bool = False
    work_cap: Cap | None = None  # the cap on whatever the measure counts
    # CPU seconds for each call, in place of the usual limit.
    seconds: float | None = None
    megabytes: int | None = None  # likewise, if it is lower
    # Seed the language's own random numbers before each call, so that the same input gets the same answer.
    steady_random: bool = True
    # Another number gives another process, as a user would start one: with its own order of hashes, for one.
    process: int = 0
    wants_value: bool = True
    # For a trace: the rows and columns of the input's picture, and what else to note at each change of a container.
    grid_size: tuple[int, int] = (0, 0)
    details: Literal["", "waiting", "variables"] = ""
    # Ids of edits that are built into the program. Each in turn is loaded afresh, and given all the inputs.
    edits: tuple[int, ...] = ()
    cut: Cut | None = None


# A function that takes the name of a form and a way to make its text, and may give that from an earlier run.
TextCache = Callable[[str, Callable[[], str]], str]


class Batch(list[Input]):
    """Inputs that are run so often that what a runner needs of them is worked out once."""

    def __init__(
        self, inputs: Sequence[Input], sizes: list[int], cached: TextCache = lambda form, make: make()
    ) -> None:
        super().__init__(inputs)
        self.sizes = sizes
        self._cached = cached
        self._texts: dict[str, str] = {}

    def text(self, form: str, make: Callable[[], str]) -> str:
        """The inputs as a runner sends them."""
        if form not in self._texts:
            self._texts[form] = self._cached(form, make)
        return self._texts[form]


def as_batch(inputs: Sequence[Input], size: Callable[..., int]) -> Batch:
    return inputs if isinstance(inputs, Batch) else Batch(inputs, [size(**each) for each in inputs])


def as_json(inputs: Sequence[Input]) -> str:
    """The inputs as a list of lists of arguments. As JSON, no two cases can share a row."""
    return json.dumps([[*each.values()] for each in inputs], check_circular=False, separators=(",", ":"))


class Stopped(Exception):
    """The runner was closed while a check was still using it."""


class Runner(Protocol):
    """One solution in one child process, which is started again whenever it dies."""

    @property
    def notes(self) -> list[Note]:
        """The notes on what came up while the file was loading."""

    @property
    def protections(self) -> tuple[str, ...]:
        """The protections that the child runs under."""

    def run(self, inputs: Sequence[Input], mode: Mode) -> Generator[Outcome, None, None]:
        """One outcome for each input, in order, and so again for each further edit.

        An edit that has to be stopped gets that outcome for the rest of its inputs. Closing the generator early ends
        the child.
        """

    def hurry(self, seconds: float) -> None:
        """Lowers the CPU limit for the rest of the run that is under way. A slow machine does not stretch it."""

    def seconds_asleep(self) -> float:
        """For how long the solution has waited or slept in its calls. Waiting for a free core does not count."""

    def close(self) -> None:
        """Ends the child for good. Any thread may call this."""


class Breach(NamedTuple):
    ending: Literal["out_of_time", "out_of_memory"]
    message: str
    asleep: bool = False


class Death(NamedTuple):
    message: str
    # The last two say nothing of the solution. A child is "evicted" to make room for the judge's others.
    cause: Literal["own", "full stack", "outside", "evicted"] = "own"


class Child(Protocol):
    """The place where the solution runs: a process, or a second Python in a browser."""

    @property
    def breach(self) -> Breach | None:
        """The limit at which the child was ended, if any."""

    def is_ready(self) -> bool:
        """Waits until the child has started, or has failed to."""

    def started_afresh(self, request: bytes) -> bool:
        """Asks the child to start afresh in its own process, and returns whether it has."""

    def start_clock(self, seconds: float, stretches: bool = True) -> None:
        """Sets the CPU limit for the next call. `stretches` tells whether a slow machine gets longer."""

    def stop_clock(self) -> None: ...

    def limit_memory(self, megabytes: int | None) -> None:
        """Lowers the memory limit for the next calls, or with None, gives them the usual one."""

    def send(self, data: bytes) -> None: ...

    def read_line(self, most_bytes: int, many_follow: bool = False) -> bytes:
        """The next line. It lacks its line end if the child is dead or the line is too long."""

    def seconds_asleep(self) -> float: ...

    def death(self) -> Death:
        """How the child ended, once its line has closed."""

    def close(self) -> None: ...
