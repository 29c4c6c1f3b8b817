"""`judge run`."""

import json
from dataclasses import replace
from pathlib import Path

import click

from judge import catalog
from judge.checks.pipeline import Options, judge_text
from judge.checks.suite import Suite
from judge.cli import options
from judge.errors import InputError
from judge.report import Report
from judge.runners import limits
from judge.runners.python.runner import debug
from judge.sources.case_file import read_case
from judge.sources.load import load_source, read_solution
from judge.sources.source import NothingToRun
from judge.views.as_json import report_json


@click.command("run")
@click.argument("file")
@options.as_json
@click.option("--strict", is_flag=True, help="Exit 1 unless the solution is also safe and within the bound.")
@click.option("--thorough", is_flag=True, help="Add a Hypothesis search, and boards up to 1000x1000.")
@options.seed
@options.case
@click.option("--pdb", "use_pdb", is_flag=True, help="Step through the case of --case in pdb.")
@click.option("--watch", is_flag=True, help="Judge again on each save.")
@click.option("--timer", type=options.Amount("minutes"), help="With --watch: a mock interview of this length.")
@options.entry
@options.problem
@click.option(
    "--time-limit", type=options.Amount("seconds"), help=f"CPU for one case.  [default: {limits.CASE_SECONDS:g}]"
)
@click.option(
    "--total-time-limit",
    type=options.Amount("seconds"),
    help=f"CPU for all cases.  [default: {limits.TOTAL_SECONDS:g}]",
)
@click.option(
    "--memory-limit",
    type=click.IntRange(32, 1 << 20),
    default=limits.MEGABYTES,
    metavar="MB",
    show_default=True,
    help="Memory.",
)
def command(
    file: str,
    as_json: bool,
    strict: bool,
    thorough: bool,
    seed: int,
    case_file: str | None,
    use_pdb: bool,
    watch: bool,
    timer: float | None,
    entry: str | None,
    problem_name: str,
    time_limit: float | None,
    total_time_limit: float | None,
    memory_limit: int,
) -> int:
    """Judge one solution: its answers, its stack and its growth.

    FILE is your file, or the name of a reference: bfs, dfs_recursive or dfs_iterative.
    """
    if use_pdb and (as_json or watch or not case_file):
        raise InputError("--pdb needs --case FILE, and cannot be used with --json or --watch.")
    if timer and (case_file or not watch):
        raise InputError("--timer needs --watch, and cannot be used with --case.")
    problem = catalog.load_problem(problem_name)
    path = catalog.find_solution(file, problem)
    text = read_solution(path)
    chosen = Options(
        entry=entry,
        thorough=thorough,
        limits=limits.Limits(time_limit or limits.CASE_SECONDS, total_time_limit or limits.TOTAL_SECONDS, memory_limit),
        stretch_limits=not (time_limit or total_time_limit),
        own_case=read_case(Path(case_file), problem) if case_file else (),
    )
    if use_pdb:
        try:
            source = load_source(text, file, problem.signature, entry)
        except NothingToRun:
            pass  # the report below says why
        else:
            debug(source, chosen.own_case, max(problem.size(**each) for each in chosen.own_case))
            return 0

    suite = Suite(problem, seed)

    def judge(text: str) -> Report:
        report = _judge(text, file, suite, chosen)
        if as_json:
            print(json.dumps(report_json(report)), flush=True)
        else:
            _show(report, entry, case_file)
        return report

    if watch:
        from judge.cli.watching import keep_judging

        return keep_judging(path, judge, problem, timer, as_json)
    return 0 if judge(text).passes(strict and not case_file) else 1


def _judge(text: str, file: str, suite: Suite, chosen: Options) -> Report:
    if not chosen.thorough:
        return judge_text(text, file, suite, chosen)
    from judge.views.progress import progress_bar

    with progress_bar() as on_progress:
        return judge_text(text, file, suite, replace(chosen, on_progress=on_progress))


def _show(report: Report, entry: str | None, case_file: str | None) -> None:
    from rich.console import Console

    from judge.cli.replay import replay_command
    from judge.views.terminal import print_report

    print_report(Console(), report, replay_command(report, entry, case_file))
