"""Everything that is learnt from large inputs: the stack and growth verdicts, and their notes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from judge.checks.growth import Suspect, check_growth, cross_checked, peak_memory, suspect_in
from judge.checks.options import Options, Profile, Progress
from judge.checks.pool import RunnerPool
from judge.checks.series import SeriesRunner, SizeSeries
from judge.checks.stack import check_stack
from judge.checks.suite import Suite
from judge.checks.work import WorkSeries, count_work
from judge.languages.source import Source
from judge.model.outcome import Case
from judge.model.report import Doubt, Failure, Growth, Memory, Note, Stack, Timing, TooSlow
from judge.runners.budget import Cap
from judge.runners.runner import Mode, Runner

_Counted = tuple[list[WorkSeries], Memory | None]


@dataclass(frozen=True)
class Scale:
    stack: Stack = field(default_factory=Stack)
    growth: Growth = field(default_factory=Growth)
    notes: tuple[Note, ...] = ()
    # A failure on a large input that is still within the problem's limits.
    failure: Failure | None = None
    suspects: tuple[Suspect, ...] = ()


def check_scale_soon(
    pool: RunnerPool, options: Options, progress: Progress, first: Sequence[WorkSeries]
) -> Callable[[], Scale]:
    """Starts the checks on large inputs beside the others, and returns a function that waits for their result.

    Where a runner is quick to start, a second one counts the work, and then takes a share of the large inputs.
    """
    helper = pool.helper() if pool.capabilities.starts_quickly else None
    count = partial(_count, pool, pool.suite.bound.power, first, options.profile.shows_costs)
    counting = helper.soon(count) if helper else None

    def check(runner: Runner) -> Scale:
        series_runner = SeriesRunner(
            pool.suite, pool.capabilities, pool.budget, runner, helper, options.thorough, progress.ran_a_size
        )
        return _check(series_runner, pool.source, options.profile, counting or partial(count, runner))

    checked = pool.helper().soon(check)

    def finish() -> Scale:
        scale = checked()  # the other runners are idle by now, and do not disturb the clock
        return replace(scale, growth=cross_checked(scale.growth, scale.suspects, pool))

    return finish


def after_giving_up(scale: Scale, hard_cases: Sequence[Case]) -> Scale:
    """Hard cases that were too slow are evidence against `within`, though they do not say how the work grows."""
    if not hard_cases:
        return scale
    growth, case = scale.growth, hard_cases[0]
    if growth.verdict == "within":
        growth = replace(growth, verdict="unclear", doubt=Doubt("too_slow", too_slow=TooSlow(case.name, case.label)))
    return replace(scale, growth=growth, notes=(*scale.notes, Note("given_up", (case.label, case.name))))


def _count(pool: RunnerPool, power: float, first: Sequence[WorkSeries], with_memory: bool, runner: Runner) -> _Counted:
    work_series = count_work(pool.suite, runner, power, first)
    can_measure = work_series and pool.capabilities.starts_quickly  # elsewhere it takes two more processes
    return work_series, peak_memory(work_series[0], pool.suite, runner) if with_memory and can_measure else None


def _check(series_runner: SeriesRunner, source: Source, profile: Profile, count: Callable[[], _Counted]) -> Scale:
    suite = series_runner.suite
    all_series = []
    # The legal sizes come first, since counting a solution that hangs takes long.
    for shape in *suite.shapes, *suite.hard_shapes:
        all_series.append(series_runner.start(shape))
        if failure := _rejection(all_series[-1:], suite):
            return Scale(failure=failure)
    counted, memory = count()
    series_runner = replace(series_runner, counted=counted)
    all_series = series_runner.each(SeriesRunner.finish, all_series)
    if failure := _rejection(all_series, suite):
        return Scale(failure=failure)
    if not any(series.passed for series in all_series):
        return Scale()

    beyond = [each for each in all_series if each.failed and not each.too_slow and each.failed.ending != "overflowed"]
    for trial in filter(None, map(series_runner.at_the_limit, beyond)):
        if not trial.right and not trial.at_a_limit:
            return Scale(failure=Failure(trial))

    # A hard shape has only its stored sizes, so it cannot tell where an overflow begins.
    own_work = [each for each in counted if each.shape in suite.shapes]
    stack = check_stack(all_series[: len(suite.shapes)], replace(series_runner, counted=own_work))
    growth, notes = check_growth(all_series, series_runner.counted, suite, source)
    if profile.shows_costs:
        timings = tuple(Timing(stage.case.size, stage.case.label, stage.seconds) for stage in all_series[0].passed)
        growth = replace(growth, timings=timings, peak_memory=memory)
    if beyond and (failed := beyond[0].failed):
        notes.append(Note("beyond_the_limits", line=failed.outcome.line, trial=failed))
    too_slow = dict.fromkeys(series.too_slow.label for series in all_series if series.too_slow)
    if too_slow and growth.verdict != "exceeds":
        notes.append(Note("too_costly", (" and ".join(too_slow),)))
    notes += dict.fromkeys(_probe_notes(suite, series_runner.runner))
    suspects = tuple(suspect for series in all_series if (suspect := suspect_in(series, series_runner)))
    return Scale(stack, growth, tuple(notes), suspects=suspects)


def _probe_notes(suite: Suite, runner: Runner) -> Iterator[Note]:
    for probe in suite.problem.probes:
        [outcome] = runner.run([probe.input], Mode(measure="work", fresh=True, work_cap=Cap(probe.most_work)))
        if outcome.ending == "out_of_work":
            yield Note("from_the_kata", (probe.note,))


def _rejection(all_series: list[SizeSeries], suite: Suite) -> Failure | None:
    """Whatever goes wrong on a legal input rejects, except that a hard shape may be given up as too slow."""
    for series in all_series:
        is_given_up = series.too_slow and series.shape in suite.hard_shapes
        if series.failed and suite.is_legal(series.failed.case) and not is_given_up:
            return Failure(series.failed)
    return None
