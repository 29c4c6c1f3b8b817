"""The stack verdict: does the solution survive large inputs on the stack that it would really have?"""

from bisect import bisect_left
from dataclasses import replace

from judge.checks.series import SeriesRunner, SizeSeries
from judge.checks.work import Count, count_one
from judge.model.outcome import Case, Error
from judge.model.report import Overflow, Stack, TooSlow
from judge.runners.runner import StackMode

_LARGEST_FOR_DEPTH = 2500  # well past the usual limit on recursion. Following each call makes a run ten times slower
_FLAT_DEPTH = 2  # a method and its helper
_LEAST_TO_OVERFLOW = 250  # the size of an input, at four calls for each item
_MOST_CASES = 60


def check_stack(all_series: list[SizeSeries], series_runner: SeriesRunner) -> Stack:
    deepest, grows = _depth(all_series, series_runner)
    stack = _with_depth(Stack(depth_grows=grows), deepest)
    overflowing = [each for each in all_series if each.stages[-1].stack == "deep"]
    if overflows := series_runner.each(_first_overflow, overflowing):
        return replace(stack, verdict="unsafe", overflows=tuple(overflows))
    needs = _needs_of_cases(series_runner) if _may_go_deeper(stack, series_runner) else {}
    if case := needs.get("deep"):
        overflow = Overflow(case.name, case.name, case.size, case.label, None)
        count = count_one(case, series_runner.suite, series_runner.runner, "depth")
        return _with_depth(Stack("unsafe", depth_grows=True, overflows=(overflow,)), count)
    if "own" in needs or any(series.stages[-1].stack == "own" for series in all_series):
        return replace(stack, verdict="raised_limit")
    largest = max((stage.case for each in all_series for stage in each.passed), key=lambda case: case.size)
    left_out = [series.too_slow for series in all_series if series.too_slow]
    if left_out and grows is not False:
        return replace(stack, fine_up_to=largest.label, too_slow=TooSlow(left_out[0].name, left_out[0].label))
    return replace(stack, verdict="safe", fine_up_to=largest.label)


def _with_depth(stack: Stack, deepest: Count | None) -> Stack:
    return replace(stack, max_depth=deepest.work.depth, deepest_at=deepest.case.label) if deepest else stack


def _may_go_deeper(stack: Stack, series_runner: SeriesRunner) -> bool:
    """Shapes that nobody designed may all but miss a recursion, as when none has a source in an open field."""
    return bool(stack.depth_grows or (series_runner.suite.problem.reading and (stack.max_depth or 0) > _FLAT_DEPTH))


def _needs_of_cases(series_runner: SeriesRunner) -> dict[StackMode, Case]:
    """The smallest of the large cases that needs each stack. They have so far run only on the deep one."""
    suite = series_runner.suite
    needs: dict[StackMode, Case] = {}
    large = [case for case in (*suite.cases, *suite.large_hard_cases) if case.size >= _LEAST_TO_OVERFLOW]
    for case in sorted(large, key=lambda case: case.size)[-_MOST_CASES:]:
        needs.setdefault(series_runner.stack_needed(case), case)
        if "deep" in needs:
            break
    return needs


def _depth(all_series: list[SizeSeries], series_runner: SeriesRunner) -> tuple[Count | None, bool | None]:
    """The count with the deepest calls, and whether depth grows. If so, larger legal inputs are measured too."""
    if not series_runner.counted:
        return None, None
    counts = [count for work_series in series_runner.counted for count in work_series.counts]
    grows = any(work_series.deepens for work_series in series_runner.counted)
    if grows:
        counts += filter(None, series_runner.each(_largest_legal_depth, all_series))
    return max(counts, key=lambda count: count.work.depth), grows


def _largest_legal_depth(series_runner: SeriesRunner, series: SizeSeries) -> Count | None:
    largest = min(series_runner.suite.problem.largest, _LARGEST_FOR_DEPTH)
    counted = [each.counts[-1].case.size for each in series_runner.counted if each.shape is series.shape]
    legal = [stage.case for stage in series.passed if max(counted, default=0) < stage.case.size <= largest]
    return count_one(legal[-1], series_runner.suite, series_runner.runner, "depth") if legal else None


def _first_overflow(series_runner: SeriesRunner, series: SizeSeries) -> Overflow:
    """Finds where a shape's overflow begins, between the last step that was fine and the first that was not."""
    shape = series.shape
    index = next(index for index, stage in enumerate(series.stages) if stage.stack == "deep")
    bad = series.stages[index].step
    fine = series.stages[index - 1].step if index else None
    if fine is not None:
        bad = _narrowed(fine, bad, series, series_runner)
        fine = bad - 1
    case = series_runner.suite.sketch(shape, bad)
    fine_label = series_runner.suite.sketch(shape, fine).label if fine else None
    return Overflow(shape.name, shape.title or shape.name, case.size, case.label, fine_label)


def _narrowed(fine: int, bad: int, series: SizeSeries, series_runner: SeriesRunner) -> int:
    """The first step that overflows. It strides out from where the measured depth would, and then bisects."""
    shape = series.shape
    overflow = next(stage.overflow for stage in series.stages if stage.stack == "deep")
    guess, stride = _predicted(range(fine + 1, bad), overflow, series, series_runner), 1
    while bad - fine > 1:
        step = guess if guess and fine < guess < bad else (fine + bad) // 2
        # Only a solution that catches its own overflow needs its answer checked.
        case = series_runner.suite.sketch(shape, step) if overflow else series_runner.case(shape, step)
        if series_runner.run(case, "own").right:
            fine, guess = step, guess and step + stride
        else:
            bad, guess = step, guess and step - stride
        stride *= 2
    return bad


def _predicted(steps: range, overflow: Error | None, series: SizeSeries, series_runner: SeriesRunner) -> int | None:
    if not series_runner.capabilities.recursion_limit:
        return None
    if not overflow or not overflow.depth or not series_runner.counted or not steps:
        return None
    work_series = next((each for each in series_runner.counted if each.shape is series.shape), series_runner.counted[0])
    count = work_series.counts[-1]
    size = overflow.depth * count.case.size / max(count.work.depth, 1)
    place = bisect_left(steps, size, key=lambda step: series_runner.suite.sketch(series.shape, step).size)
    return steps[min(place, len(steps) - 1)]
