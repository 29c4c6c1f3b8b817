"""Runs the large inputs of one shape in earnest, each on the least stack that it turns out to need."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from judge.checks.pool import Finding, Helper, Task
from judge.checks.suite import Suite
from judge.checks.work import WorkSeries, exponent
from judge.languages.language import Capabilities
from judge.model.outcome import Case, Error, Trial
from judge.model.problem import Shape
from judge.runners.budget import Budget
from judge.runners.runner import Mode, Runner, StackMode

_LARGEST_DEEP_CHECK = 100_000  # the sanitizer is slow on a deep stack


@dataclass(frozen=True)
class Stage:
    """The run of one size of a shape."""

    step: int
    trial: Trial
    # The least stack on which the input does not overflow. "deep" also stands for "none".
    stack: StackMode
    overflow: Error | None = None  # on the last stack that was too small, unless the solution caught it

    @property
    def case(self) -> Case:
        return self.trial.case

    @property
    def seconds(self) -> float:
        return self.trial.outcome.seconds


@dataclass(frozen=True)
class SizeSeries:
    """The stages of one shape, up to the first that went wrong."""

    shape: Shape
    stages: tuple[Stage, ...]
    # The input that was left out, with all larger ones, because it would take too long.
    skipped: Case | None = None

    @property
    def passed(self) -> list[Stage]:
        return [stage for stage in self.stages if stage.trial.right]

    @property
    def failed(self) -> Trial | None:
        last = self.stages[-1].trial if self.stages else None
        return last if last and not last.right else None

    @property
    def too_slow(self) -> Case | None:
        return self.failed.case if self.failed and self.failed.at_a_limit else self.skipped


def timing(case: Case, stack: StackMode, seconds: float) -> Mode:
    return Mode(stack, "time", fresh=True, unless_costly=True, seconds=seconds, wants_value=case.checked)


@dataclass(frozen=True)
class SeriesRunner:
    """Runs a solution on the sizes of a shape, from the smallest up, for as long as it is right and affordable."""

    suite: Suite
    capabilities: Capabilities
    budget: Budget
    runner: Runner
    helper: Helper | None
    thorough: bool
    on_stage: Callable[[Case], None]
    counted: Sequence[WorkSeries] = ()

    def each(self, job: Callable[["SeriesRunner", Task], Finding], tasks: list[Task]) -> list[Finding]:
        """Does the job for each task, on two runners if there are two."""

        def some(runner: Runner, share: list[Task]) -> list[Finding]:
            return [job(replace(self, runner=runner, helper=None), task) for task in share]

        return self.helper.share(some, tasks, self.runner) if self.helper else some(self.runner, tasks)

    def start(self, shape: Shape) -> SizeSeries:
        """Runs the steps that are within the problem's limits. None of them is left out."""
        stages: list[Stage] = []
        for step, case in self.suite.legal_steps(shape):
            stages.append(self._stage(step, case, stages))
            if not stages[-1].trial.right:
                break
        return SizeSeries(shape, tuple(stages))

    def finish(self, series: SizeSeries) -> SizeSeries:
        shape, stages = series.shape, list(series.stages)
        for step in self._steps(shape):
            if stages and step <= stages[-1].step:
                continue
            if stages and not stages[-1].trial.right:
                break
            sketch = self.suite.sketch(shape, step)  # only once, since a huge input is slow to build
            is_checked = self._is_checked(shape, step, sketch)
            if stages and not is_checked and stages[-1].stack == "deep":
                break
            if stages and not self._affordable(sketch, stages):
                return SizeSeries(shape, tuple(stages), sketch)
            stages.append(self._stage(step, self.suite.step(shape, step) if is_checked else sketch, stages))
        return SizeSeries(shape, tuple(stages))

    def at_the_limit(self, series: SizeSeries) -> Trial | None:
        """Runs the largest legal step that a series has not tried, after it failed beyond the limits."""
        shape, suite = series.shape, self.suite
        tried = max((stage.step for stage in series.passed if suite.is_legal(stage.case)), default=None)
        if tried is None:
            return None
        largest = suite.largest_legal_step(shape, range(tried + 1, series.stages[-1].step))
        if largest is None:
            return None
        case = suite.step(shape, largest)
        return suite.run(case, self.runner, Mode(fresh=True, seconds=self.seconds(case)))

    def case(self, shape: Shape, step: int) -> Case:
        sketch = self.suite.sketch(shape, step)
        return self.suite.step(shape, step) if self._is_checked(shape, step, sketch) else sketch

    def run(self, case: Case, stack: StackMode, seconds: float | None = None) -> Trial:
        return self.suite.run(case, self.runner, timing(case, stack, seconds or self.seconds(case)))

    def seconds(self, case: Case) -> float:
        return self.budget.seconds_for(case.size)

    def _steps(self, shape: Shape) -> list[int]:
        """The shape's own steps, and any further ones that were counted, so that each count gets a time."""
        reached = max((len(each.counts) for each in self.counted if each.shape is shape), default=0)
        further = shape.thorough_steps if self.thorough or self.capabilities.is_fast else ()
        return sorted({*shape.steps, *shape.counted[:reached], *further})

    def _is_checked(self, shape: Shape, step: int, sketch: Case) -> bool:
        """Whether a step's answer is checked. Past the usual steps and the limits, the oracle would take too long."""
        is_usual = step <= max(*shape.steps, *shape.counted, 0)
        return self.thorough or is_usual or self.suite.is_legal(sketch)

    def _stage(self, step: int, case: Case, below: list[Stage]) -> Stage:
        seconds = self.seconds(case)
        if below and not case.checked:  # far past the limits, a slow solution is not waited for
            if_linear = below[-1].seconds * case.size / below[-1].case.size
            seconds = min(seconds, max(self.budget.case_seconds, 3 * if_linear))
        stage = self._least_stack(step, case, below[-1].stack if below else "default", seconds)
        if stage.trial.at_a_limit and self.suite.is_legal(case):
            # This would reject the solution, so it gets what a case gets: a deep stack, and garbage collection.
            trial = self.suite.run(case, self.runner, Mode(fresh=True, seconds=self.seconds(case)))
            stage = replace(stage, trial=trial)
        self.on_stage(case)
        return stage

    def stack_needed(self, case: Case) -> StackMode:
        return self._least_stack(0, case, "default", self.seconds(case)).stack

    def _least_stack(self, step: int, case: Case, least: StackMode, seconds: float) -> Stage:
        """Runs a case on ever more stack. A solution may catch its overflow, so any failure that stack mends is one."""
        stacks = self.capabilities.stacks
        needed, overflow = least, None
        for stack in stacks[stacks.index(least) : None if case.checked else -1]:
            trial = self.run(case, stack, seconds)
            if trial.right:
                return Stage(step, trial, stack, overflow)
            if trial.at_a_limit:
                break
            if stack == least and (overrun := self._overrun(case)):
                return Stage(step, overrun, least)
            if trial.ending == "overflowed" and stack != "deep":
                needed, overflow = stacks[stacks.index(stack) + 1], trial.outcome.error
        return Stage(step, trial, needed, overflow)

    def _overrun(self, case: Case) -> Trial | None:
        """A trial that shows a write beyond a fixed array, which past the limits can pass for an overflow."""
        is_costly = case.size > _LARGEST_DEEP_CHECK and any(work_series.deepens for work_series in self.counted)
        if not self.capabilities.can_overrun or self.suite.is_legal(case) or is_costly:
            return None
        trial = self.suite.run(case, self.runner, Mode(fresh=True, seconds=self.seconds(case), wants_value=False))
        return trial if trial.ending == "raised" else None

    def _affordable(self, case: Case, stages: list[Stage]) -> bool:
        """Whether a case is worth running, by counted work, which repeats. CPU time rules out only the hopeless."""
        if case.size <= max([self.suite.problem.largest, *(each.counts[-1].case.size for each in self.counted)]):
            return True
        most = Budget.THOROUGH_STEPS if self.thorough else Budget.COUNTED_STEPS
        if self.capabilities.is_fast:
            most = Budget.FAST_LANGUAGE_STEPS
        predicted = max((work_series.predict(case.size) for work_series in self.counted), default=0)
        if predicted > most:
            return False
        if len(stages) < 2 or stages[-1].seconds < 0.05:
            return True
        small, large = stages[-2:]
        slope = exponent(small.case.size, small.seconds, large.case.size, large.seconds)
        seconds = large.seconds * (case.size / large.case.size) ** min(max(slope, 1), 2)
        return bool(seconds < 3 * self.seconds(case))
