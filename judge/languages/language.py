"""What the rest of the judge may ask of a language."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from judge.languages.edits import Clues, Edit
from judge.languages.entries import Outline
from judge.languages.headers import Header
from judge.languages.source import Source
from judge.model.problem import Problem
from judge.model.signature import Signature
from judge.model.value_types import Input
from judge.runners.budget import Budget
from judge.runners.runner import Measure, Runner, StackMode
from judge.sources.solution_file import Beside


class Capabilities(NamedTuple):
    """What a language's runners can measure, and what its stack and its speed are like."""

    measures: tuple[Measure, ...]
    stacks: tuple[StackMode, ...]  # the smallest first. A file that can raise its own limit has "own"
    recursion_limit: int | None  # a number of calls, or None if the stack is limited in bytes
    is_fast: bool  # a step takes nanoseconds, so it takes larger inputs to test a solution
    starts_quickly: bool  # another runner costs next to nothing
    needs_warm_up: bool  # its first calls are slower than the rest, from a JIT or a new process
    can_overrun: bool  # a bad index may wreck the stack, where it could be taken for an overflow
    weighs_each_allocation: bool  # measuring memory walks the stack each time, which is slow when that is deep
    builds_slowly: bool  # a build takes as long as trying a thousand edits


class Program(Protocol):
    """A solution that has been built. A plain run, a count, a trace and a run of an edit are all `Runner.run`."""

    def runner(self) -> Runner:
        """A new runner, with a child of its own."""

    def with_edits(self, edits: Sequence[Edit]) -> "Program":
        """The program with these edits built in. An edit's place is its id."""
        raise TypeError("This program takes no edits.")


# Where programs run: in child processes, or in a browser. It may raise NothingToRun.
Build = Callable[[Source, Problem, Budget], Program]


class Language(Protocol):
    name: str  # in reports
    title: str  # for people
    suffixes: tuple[str, ...]  # the first is that of a starter
    debian_packages: tuple[str, ...]  # that it needs, by their names in Debian and Ubuntu
    capabilities: Capabilities
    # Hands the terminal to a debugger, stopped at the solution's first line on the last of the inputs.
    debug: Callable[[Source, Problem, Sequence[Input]], None] | None

    def edits(self, source: Source, clues: Clues) -> list[Edit]:
        """The edits that a solution allows, the cheapest first. They know nothing of the kata."""

    def version(self) -> str:
        """The version of what runs or compiles the language on this machine."""

    def toolchain(self) -> object:
        """All that is installed here and has a say in a result, for a key of the cache. None if it is missing."""

    def looks_like(self, text: str) -> bool:
        """Whether a text seems to be in this language, for a file whose ending tells nothing."""

    def defines(self, text: str, method: str) -> bool:
        """Whether a text seems to define the method, at a glance and without parsing."""

    def outline(self, text: str, file: str, signature: Signature) -> Outline[object]:
        """The functions and classes that could be the entry. Raises NothingToRun if the file is too broken."""

    def headers(self, text: str, file: str) -> list[Header]:
        """What each function declares. Raises NothingToRun if the file is too broken."""

    def read(self, text: str, file: str, signature: Signature, entry: str | None, beside: Beside) -> Source:
        """Reads a file and chooses its entry. Raises NothingToRun if it does not parse, or holds no attempt yet."""

    def is_well_formed(self, source: Source) -> bool:
        """Whether a file that was read has no error of syntax. One that is compiled can be read all the same."""
        return True

    def skeleton(self, source: Source) -> list[str]:
        """A list of words that is equal for two solutions that differ only in names, comments and layout."""

    def without_output(self, source: Source) -> Source:
        """The source without its prints, for timing. It is the same source if none can be left out."""
        return source

    def starter(self, problem: Problem) -> str: ...

    def build(self, source: Source, problem: Problem, budget: Budget) -> Program:
        """For any number of runners in child processes. The first of them may raise NothingToRun."""
