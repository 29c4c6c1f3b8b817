"""What the checks may ask of a runner, and what they get back."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol

from judge.model.problem import Ending, Input
from judge.model.report import Note, Step

# "deep": room for any sane recursion. "default": the language's usual stack, whatever the file asks for.
# "own": the usual stack, or what the file itself asks for.
StackMode = Literal["deep", "default", "own"]
# "work" tells the depth of calls as well. "depth" tells only that, and the length of the frontier.
Measure = Literal["nothing", "time", "work", "depth", "memory", "trace"]


@dataclass(frozen=True)
class Mode:
    stack: StackMode = "deep"
    measure: Measure = "nothing"
    # Load the file anew for each input, so that no call sees state from another.
    fresh: bool = False
    work_cap: int | None = None
    # CPU seconds for each call, in place of the usual limit.
    seconds: float | None = None
    # Seed the language's own random numbers before each call, so that the same input gets the same answer.
    steady_random: bool = True
    wants_value: bool = True
    # For a trace: the cells as they are before the call.
    canvas: list[list[Any]] | None = None


class Frame(NamedTuple):
    line: int
    function: str
    repeats: int


@dataclass(frozen=True)
class Error:
    kind: str
    message: str
    frames: tuple[Frame, ...] = ()  # the user's own, outermost first
    depth: int = 0  # how many there were before the list was cut short
    is_bad_index: bool = False

    def __str__(self) -> str:
        return f"{self.kind}: {self.message}" if self.kind and self.message else self.kind or self.message


@dataclass(frozen=True)
class Work:
    """Counted work, by line."""

    by_line: dict[int, int] = field(default_factory=dict)
    # Items shifted by taking from the front of a list. They are kept out of the total.
    shifted: dict[int, int] = field(default_factory=dict)
    depth: int = 0
    stack_bytes: int = 0
    frontier: int = 0  # the greatest length of the queue or stack that a loop works off

    @property
    def total(self) -> int:
        return sum(self.by_line.values())


class Outcome(NamedTuple):
    """How one call ended. A tuple, since a run makes thousands."""

    ending: Ending
    value: Any = None
    seconds: float = 0.0
    prints: str = ""
    line: int | None = None
    error: Error | None = None
    # Why the returned value could not be sent as plain data, such as "a list that contains itself".
    oddity: str | None = None
    asleep: bool = False  # it ran out of time by waiting, not by working
    work: Work | None = None
    heap_bytes: int = 0
    is_last: bool = False  # the child ends after this reply
    steps: tuple[Step, ...] | None = None  # of a trace, if it could be followed


class Stopped(Exception):
    """The runner was closed while a check was still using it."""


class Runner(Protocol):
    """One solution in one child process, which is started again whenever it dies."""

    @property
    def notes(self) -> list[Note]:
        """What came up while loading the file."""

    @property
    def protections(self) -> tuple[str, ...]:
        """Those that the child runs under."""

    def run(self, inputs: Sequence[Input], mode: Mode) -> Generator[Outcome, None, None]:
        """One outcome for each input, in order. Closing the generator early ends the child."""

    def seconds_queued(self) -> float:
        """Wall time that has gone on waiting for a free core, which is not the solution's doing."""

    def close(self) -> None:
        """End the child for good. Any thread may call this."""


OpenRunner = Callable[[], Runner]


def run_one(runner: Runner, arguments: Input, mode: Mode) -> Outcome:
    [outcome] = runner.run([arguments], mode)
    return outcome


def depth_allowed(size: int) -> int:
    """On the deep stack: ample for honest recursion, and a quick end for a runaway."""
    return 1000 + 50 * size
