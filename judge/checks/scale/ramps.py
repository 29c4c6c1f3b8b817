"""Really runs the large inputs of one shape, each on the least stack that it turns out to need."""

from collections.abc import Callable
from dataclasses import dataclass

from judge.checks.answers.cases import Miss
from judge.checks.scale.work import BUDGET, Series, exponent
from judge.checks.suite import Item, Suite
from judge.languages.language import Language
from judge.model.problem import AT_A_LIMIT, Shape
from judge.runners.limits import Limits
from judge.runners.runner import Mode, Outcome, Runner, StackMode, run_one

STACKS: tuple[StackMode, ...] = ("default", "own", "deep")
# The usual CPU limit covers inputs up to this size, and grows in step with larger ones.
_SIZE_PER_LIMIT = 50_000
_THOROUGH_BUDGET = 4 * BUDGET
_COMPILED_BUDGET = 80 * BUDGET


@dataclass(frozen=True)
class Rung:
    step: int
    item: Item
    outcome: Outcome
    # The least stack on which the input does not overflow. "deep" also stands for "none".
    stack: StackMode

    @property
    def right(self) -> bool:
        return self.item.accepts(self.outcome)


@dataclass(frozen=True)
class Ladder:
    shape: Shape
    rungs: tuple[Rung, ...]
    # The input that was left out, with all larger ones, because it would take too long.
    skipped: Item | None = None

    @property
    def miss(self) -> Miss | None:
        """The answer that was wrong for some other reason than the stack or the budget."""
        last = self.rungs[-1]
        if last.right or last.outcome.ending in (*AT_A_LIMIT, "overflowed"):
            return None
        return Miss(last.item, last.outcome)

    @property
    def too_slow(self) -> Item | None:
        last = self.rungs[-1]
        return last.item if last.outcome.ending in AT_A_LIMIT else self.skipped


@dataclass(frozen=True)
class Climber:
    suite: Suite
    language: Language
    runner: Runner
    limits: Limits
    counted: list[Series]
    thorough: bool
    on_rung: Callable[[Item], None]

    def climb(self, shape: Shape) -> Ladder:
        rungs: list[Rung] = []
        for step in steps_of(shape, self.counted, self.thorough or self.language.compiled):
            item = self.item(shape, step)
            if not item.checked and rungs[-1].stack == "deep":
                break
            if rungs and not self._affordable(item, rungs):
                return Ladder(shape, tuple(rungs), item)
            rungs.append(self._rung(step, item, rungs[-1].stack if rungs else "default"))
            self.on_rung(item)
            if not rungs[-1].right:
                break
        return Ladder(shape, tuple(rungs))

    def item(self, shape: Shape, step: int) -> Item:
        """Past the usual steps only the stack is in question, and the oracle would take longer than all else."""
        if self.thorough or step <= max(*shape.steps, *shape.counted, 0):
            return self.suite.step(shape, step)
        return Item(self.suite.problem, shape.title or shape.name, shape.build(step), checked=False)

    def run(self, item: Item, stack: StackMode) -> Outcome:
        return run_one(
            self.runner,
            item.input,
            Mode(stack, "time", fresh=True, seconds=self.seconds(item), wants_value=item.checked),
        )

    def seconds(self, item: Item) -> float:
        return self.limits.case_seconds * max(1, item.size / _SIZE_PER_LIMIT)

    def _rung(self, step: int, item: Item, least: StackMode) -> Rung:
        """A solution may catch its own overflow, so any failure that more stack mends counts as one."""
        needed = least
        for stack in STACKS[STACKS.index(least) : None if item.checked else -1]:
            outcome = self.run(item, stack)
            if item.accepts(outcome):
                return Rung(step, item, outcome, stack)
            if outcome.ending in AT_A_LIMIT:
                break
            if stack == least and (overrun := self._overrun(item)):
                return Rung(step, item, overrun, least)
            if outcome.ending == "overflowed":
                needed = STACKS[min(STACKS.index(stack) + 1, len(STACKS) - 1)]
        return Rung(step, item, outcome, needed)

    def _overrun(self, item: Item) -> Outcome | None:
        """Writing past a local array of fixed size wrecks the stack without filling it. The checked run tells."""
        if not self.language.compiled or any(series.deepens for series in self.counted):
            return None
        outcome = run_one(self.runner, item.input, Mode(fresh=True, seconds=self.seconds(item), wants_value=False))
        return outcome if outcome.ending == "raised" else None

    def _affordable(self, item: Item, rungs: list[Rung]) -> bool:
        """By counted work, which repeats. CPU time rules out only what would surely hit the limit anyway."""
        if item.size <= max((count.item.size for each in self.counted for count in each.counts), default=0):
            return True
        budget = _COMPILED_BUDGET if self.language.compiled else _THOROUGH_BUDGET if self.thorough else BUDGET
        predicted = max((series.predict(item.size) for series in self.counted), default=0)
        if predicted > budget and item.size > self.suite.problem.largest:
            return False
        if len(rungs) < 2 or rungs[-1].outcome.seconds < 0.05:
            return True
        small, large = rungs[-2:]
        slope = exponent(small.item.size, small.outcome.seconds, large.item.size, large.outcome.seconds)
        seconds = large.outcome.seconds * (item.size / large.item.size) ** min(max(slope, 1), 2)
        return bool(seconds < 3 * self.seconds(item))


def steps_of(shape: Shape, counted: list[Series], thorough: bool) -> list[int]:
    """The shape's own steps, and any further ones that were counted, so that each count gets a time."""
    reached = max((len(series.counts) for series in counted if series.shape is shape), default=0)
    return sorted({*shape.steps, *shape.counted[:reached], *(shape.thorough_steps if thorough else ())})
