"""`judge run`."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from judge import catalog
from judge.checks.options import GRADING, PRACTICE, UNAIDED, Options
from judge.checks.suite import Suite, suite_of
from judge.cli import formats, options
from judge.cli.recording import Recorder
from judge.detection import attempt_of
from judge.judging import judge_text
from judge.languages.register import language_named, load_source
from judge.languages.source import NothingToRun
from judge.model.errors import InputError
from judge.model.report import Report
from judge.runners.budget import Budget
from judge.sources.case_file import read_cases, read_one_case
from judge.sources.solution_file import differ, files_beside, read_solution

_UNDECIDED = 4  # the exit status


@click.command("run")
@click.argument("file", required=False)
@options.as_json
@click.option("--format", "form", type=click.Choice(formats.FORMATS), help="[default: text]")
@options.rubric
@options.trust
@click.option("--strict", is_flag=True, help="Exit 1 unless the solution is also safe and within the bound.")
@click.option("--thorough", is_flag=True, help="Add a Hypothesis search, and boards up to 1000x1000.")
@click.option("--fix", is_flag=True, help="Show the change that mends it, as a diff. The file is not changed.")
@options.seed
@options.case
@click.option("--pdb", "use_pdb", is_flag=True, help="Step through the case of --case in pdb.")
@click.option("--watch", is_flag=True, help="Judge again on each save.")
@click.option("--timer", type=options.Amount("minutes"), help="With --watch: a mock interview of this length.")
@click.option("--follow-up", is_flag=True, help="With --timer: go on until it is also safe and within the bound.")
@options.entry
@options.problem
@click.option(
    "--against", type=click.Path(path_type=Path), metavar="TRUSTED", help="Judge by a solution that you trust."
)
@options.statement
@click.option(
    "--time-limit", type=options.Amount("seconds"), help=f"CPU for one case.  [default: {Budget.case_seconds:g}]"
)
@click.option(
    "--total-time-limit",
    type=options.Amount("seconds"),
    help=f"CPU for all cases.  [default: {Budget.total_seconds:g}]",
)
@click.option(
    "--memory-limit",
    type=click.IntRange(32, 1 << 20),
    default=Budget.megabytes,
    metavar="MB",
    show_default=True,
    help="Memory.",
)
def run_command(
    file: str | None,
    as_json: bool,
    form: str | None,
    rubric: Path | None,
    trust: bool,
    strict: bool,
    thorough: bool,
    fix: bool,
    seed: int,
    case_file: str | None,
    use_pdb: bool,
    watch: bool,
    timer: float | None,
    follow_up: bool,
    entry: str | None,
    problem_name: str | None,
    against: Path | None,
    statement: Path | None,
    time_limit: float | None,
    total_time_limit: float | None,
    memory_limit: int,
) -> int:
    """Judge one solution: its answers, its stack and its growth.

    FILE is your file, or the name of a reference, such as bfs or dfs_recursive. A mock interview needs none.
    """
    if not file and (against or not timer):
        raise click.MissingParameter(param_hint="'FILE'", param_type="argument")
    if as_json and form not in (None, "json"):
        raise InputError(f"Give --json or --format {form}, not both.")
    form = "json" if as_json else form or "text"
    for_grading = form in ("junit", "gradescope")
    if use_pdb and (form != "text" or watch or not case_file):
        raise InputError("--pdb needs --case FILE, and cannot be used with --json, --format or --watch.")
    if timer and (case_file or not watch):
        raise InputError("--timer needs --watch, and cannot be used with --case.")
    if follow_up and not timer:
        raise InputError("--follow-up needs --watch and --timer.")
    if timer and fix:
        raise InputError("--fix cannot be used with --timer: a mock interview gives no help.")
    if for_grading and (watch or case_file):
        raise InputError(f"--format {form} cannot be used with --watch or --case.")
    if (rubric or trust) and form != "gradescope":
        raise InputError("--rubric and --trust need --format gradescope.")
    if statement and not against:
        raise InputError("--statement needs --against, with a solution that you trust.")
    if against and problem_name:
        raise InputError("Give --against or --problem, not both.")

    repeated = {"--entry": entry, "--problem": problem_name, "--against": against, "--statement": statement}
    if against and file:
        problem_name, entry = _kata_against(against, statement, file, entry)
    allowed = Budget(
        case_seconds=time_limit or Budget.case_seconds,
        total_seconds=total_time_limit or Budget.total_seconds,
        megabytes=memory_limit,
        fixed=bool(time_limit or total_time_limit),
        must_confine=form == "gradescope" and not trust,
    )
    if timer:
        file, entry = _interview_file(file, problem_name, entry, seed, allowed, as_json=form == "json")
    assert file
    if form == "gradescope":
        from judge.classroom.marking import Terms, new_secret_seed
        from judge.cli.scoring import print_score

        terms = Terms(problem_name, seed, new_secret_seed(), allowed, entry, thorough=thorough)
        return print_score(file, terms, rubric, shows_fix=fix, strict=strict)

    path = catalog.find_solution(file, catalog.load_problem(problem_name))
    limits = {"--time-limit": time_limit, "--memory-limit": memory_limit if memory_limit != Budget.megabytes else None}
    choices = [str(word) for flag, value in (repeated | limits).items() if value for word in (flag, value)]
    chosen = Options(
        profile=GRADING if for_grading else UNAIDED if timer else PRACTICE,
        entry=entry,
        beside=files_beside(path),
        thorough=thorough,
        diff=differ(path, file) if fix else None,
        budget=allowed,
    )

    attempt = partial(attempt_of, file=file, name=problem_name, entry=entry, budget=chosen.budget, beside=chosen.beside)
    recorder = None if case_file or for_grading or against else Recorder(path)

    def judge(
        text: str, before_showing: Callable[[], None] = lambda: None, check_in: Callable[[], None] = allowed.check_in
    ) -> Report:
        problem, found = attempt(text)
        own_cases = read_cases(Path(case_file), problem) if case_file else []
        printer = formats.Printer(form, choices, case_file, before_showing, gives_help=not timer)
        now = replace(chosen, entry=found, own_cases=own_cases, budget=replace(allowed, check_in=check_in))
        try:
            report = _judge(text, file, suite_of(problem, seed), now, printer)
        except BaseException:
            if recorder and printer.shown:  # only its explanation is cut short, so it was an attempt
                recorder.recorded(printer.shown, problem, text)
            raise
        before_showing()
        printer.finish(recorder.recorded(report, problem, text) if recorder else report)
        return report

    text = read_solution(path)
    if watch:
        from judge.cli.watching import keep_judging

        return keep_judging(path, judge, attempt(text).problem, timer, follow_up, as_json=form == "json")
    if use_pdb and case_file:
        with suppress(NothingToRun):  # the report below then says why
            problem, found = attempt(text)
            source = load_source(text, file, problem.signature, found, chosen.beside)
            if not (debug := language_named(source.language).debug):
                raise InputError("--pdb is for Python only.")
            debug(source, problem, read_one_case(Path(case_file), problem))
            return 0
    report = judge(text)
    if report.verdict == "undecided":
        return _UNDECIDED
    return 0 if report.passes(strict and not case_file) else 1


def _interview_file(
    file: str | None, problem_name: str | None, entry: str | None, seed: int, budget: Budget, as_json: bool
) -> tuple[str, str | None]:
    """The file to watch and its entry, once the statement has been shown."""
    from rich.console import Console

    from judge.cli.interview import fresh_start, start_with

    console = Console(stderr=as_json)
    if not file:
        return str(fresh_start(console, problem_name)), None
    path = catalog.find_solution(file, catalog.load_problem(problem_name))
    beside = files_beside(path)
    problem, found = attempt_of(read_solution(path), file, problem_name, entry, budget=budget, beside=beside)
    quietly = Options(UNAIDED, found, beside, budget=budget)
    chosen = start_with(console, path, problem, lambda text: judge_text(text, file, suite_of(problem, seed), quietly))
    return (file, entry) if chosen == path else (str(chosen), None)


def _kata_against(trusted: Path, statement: Path | None, file: str, entry: str | None) -> tuple[str, str | None]:
    """The folder of the kata, and the function to judge."""
    from judge.statements.given import cached_kata, given_files

    given = given_files(trusted, statement, read_solution(Path(file)), file)
    problem = cached_kata(given)
    return str(problem.folder), entry or given.other_entry(problem.signature)


def _judge(text: str, file: str, suite: Suite, chosen: Options, printer: formats.Printer) -> Report:
    if not chosen.thorough:
        return judge_text(text, file, suite, replace(chosen, on_idle=printer.get_ready, on_rejection=printer.begin))
    from judge.views.progress import progress_bar

    with progress_bar() as on_progress:
        return judge_text(text, file, suite, replace(chosen, on_progress=on_progress))
