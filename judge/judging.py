"""Runs the checks on one solution, and puts the report together."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Self

from judge.checks import advice
from judge.checks.answers.cases import Miss, Score, run_cases
from judge.checks.answers.properties import check_properties
from judge.checks.diagnosis import study as failure
from judge.checks.progress import Progress
from judge.checks.scale.check import Scale, check_scale
from judge.checks.scale.reference import reference_source, slowness_of_machine, time_reference
from judge.checks.suite import Item, Suite
from judge.languages.register import in_child_processes, language_named, language_of, load_source
from judge.languages.source import NothingToRun, Source
from judge.model.problem import Input
from judge.model.report import Correctness, Note, Report, Verdict
from judge.runners.limits import Limits
from judge.runners.runner import Mode, Runner


@dataclass(frozen=True)
class Options:
    entry: str | None = None
    thorough: bool = False
    limits: Limits = field(default_factory=Limits)
    # Give more time on a machine where the reference is slow.
    stretch_limits: bool = True
    # For grading: short of a limit, nothing that the clock shows may change a verdict or a score.
    repeatable: bool = False
    # Also measure what is reported but not judged: the reference's times, and memory.
    for_show: bool = True
    # Use one child for all checks in turn, which is less work where other runs keep the cores busy.
    one_child: bool = False
    # The user's own inputs, in place of all checks. The last is judged, and the others only run before it.
    own_case: Sequence[Input] = ()
    # Is handed the means to run the solution further, without compiling it again.
    when_accepted: Callable[[Callable[[], Runner]], None] | None = None
    on_progress: Callable[[float, str], None] = lambda done, what: None


def judge_text(text: str, file: str, suite: Suite, options: Options) -> Report:
    problem, limits = suite.problem, options.limits
    if options.stretch_limits:
        limits = replace(limits, slowness=slowness_of_machine(suite))
    blank = Report(
        problem.name, problem.unit, language_of(text, file).name, suite.seed, file, None, "not_started", "", ""
    )
    try:
        source = load_source(text, file, problem.signature, options.entry)
        blank = replace(blank, entry=source.entry.name, lines=source.lines, notes=source.notes)
        open_runner = in_child_processes(source, problem, limits)
    except NothingToRun as reason:
        return replace(
            blank,
            verdict=reason.verdict,
            message=reason.message,
            next_step=advice.after_failure(reason.verdict, problem),
            line=reason.line,
            lines=reason.lines,
        )
    with _Run(source, open_runner, suite, replace(options, limits=limits), blank) as run:
        report = run.own_case() if options.own_case else run.all_checks()
        if options.when_accepted and report.verdict == "accepted":
            options.when_accepted(open_runner)
        return replace(report, protections=run.protections())


class _Run:
    """The child processes and threads of one run. Leaving the `with` block ends them all."""

    def __init__(
        self, source: Source, open_runner: Callable[[], Runner], suite: Suite, options: Options, blank: Report
    ) -> None:
        self._open_runner = open_runner
        self._source = source
        self._suite = suite
        self._options = options
        self._blank = blank
        self._limits = options.limits
        self._runners: list[Runner] = []
        self._threads = ThreadPoolExecutor()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for runner in self._runners:
            runner.close()
        self._threads.shutdown()

    def protections(self) -> tuple[str, ...]:
        return min((runner.protections for runner in self._runners), key=len)

    def all_checks(self) -> Report:
        """The large inputs run beside the cases, and a failure calls them off."""
        suite, options = self._suite, self._options
        progress = Progress(suite, options.thorough, options.on_progress)
        runner, language = self._open(), language_named(self._source.language)
        scaling = partial(
            check_scale, suite, language, self._limits, progress.climbed, options.thorough, options.repeatable
        )
        side_runners: list[Runner] = []
        reference: Callable[[], dict[int, float]] | None = dict if options.for_show else None
        if options.for_show and not language.compiled:  # the references are timed in Python
            side_runners.append(self._open(reference_source(suite.problem)))
            reference = self._threads.submit(time_reference, suite, side_runners[-1], options.thorough).result
        scale_result: Callable[[], Scale] = partial(scaling, runner, reference)
        if not options.one_child:
            side_runners.append(self._open())
            scale_result = self._threads.submit(scaling, side_runners[-1], reference).result

        def call_off() -> None:
            for each in side_runners:
                each.close()

        score = run_cases(suite.cases, runner, self._limits, call_off, options.repeatable)
        total = len(suite.cases)
        further: list[Callable[[], tuple[int, Miss | None]]] = [partial(check_properties, suite, runner)]
        if options.thorough and suite.problem.strategy:
            from judge.checks.answers.search import search  # Hypothesis is slow to import

            further.append(partial(search, suite, suite.problem.strategy(), runner, progress.searched))
        for check in further:
            if not score.miss:
                passed, miss = check()
                extra = passed + bool(miss)
                score, total = Score(score.passed + passed, score.run + extra, miss), total + extra
        scale = Scale()
        if not score.miss:
            scale = scale_result()
            if scale.miss:
                score, total = Score(score.passed, score.run + 1, scale.miss), total + 1

        correctness = Correctness(score.passed, total, total - score.run)
        if score.miss:
            call_off()
            return self._rejected(score.miss, correctness, runner.notes)
        return replace(
            self._blank,
            verdict="accepted",
            message=f"Right on all {total:,} cases.",
            next_step=advice.after_success(scale.stack, scale.growth),
            notes=(*self._blank.notes, *runner.notes, *scale.notes),
            correctness=correctness,
            stack=scale.stack,
            growth=scale.growth,
        )

    def own_case(self) -> Report:
        inputs = self._options.own_case
        runner = self._open()
        item = Item(self._suite.problem, "your case", inputs[-1])
        *_, outcome = runner.run(inputs, Mode())
        if not item.accepts(outcome):
            return self._rejected(Miss(item, outcome, inputs[:-1]), Correctness(0, 1), runner.notes)
        return replace(
            self._blank,
            verdict="accepted",
            message="Right on this one case.",
            next_step="Run without --case to judge it on all the cases.",
            notes=(*self._blank.notes, *runner.notes),
            correctness=Correctness(1, 1, example=failure.example(item, outcome, self._suite.problem)),
        )

    def _rejected(self, miss: Miss, correctness: Correctness, load_notes: list[Note]) -> Report:
        problem = self._suite.problem
        miss, diagnosis, notes = failure.study(
            miss, self._suite, self._source, self._open, keep_input=bool(self._options.own_case)
        )
        verdict: Verdict = failure.VERDICTS[miss.outcome.ending]
        return replace(
            self._blank,
            verdict=verdict,
            message=miss.broken[1] if miss.broken else failure.summary(miss.item, miss.outcome),
            next_step=advice.AFTER_PROPERTY if miss.broken else advice.after_failure(verdict, problem),
            line=miss.outcome.line,
            notes=(*self._blank.notes, *load_notes, *notes),
            correctness=replace(correctness, failure=failure.record(miss, diagnosis, problem, self._source.lines)),
        )

    def _open(self, source: Source | None = None) -> Runner:
        """For the solution, or for another source such as the reference."""
        open_runner = self._open_runner
        if source and source is not self._source:
            open_runner = in_child_processes(source, self._suite.problem, self._limits)
        self._runners.append(open_runner())
        return self._runners[-1]
