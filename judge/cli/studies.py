"""`judge compare` and `judge trace`, which set several solutions side by side."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click
from rich.console import Console

from judge.checks.suite import Suite
from judge.cli import options
from judge.detection import common_problem
from judge.files import write_whole
from judge.model.errors import InputError
from judge.model.problem import Problem
from judge.model.value_types import Input
from judge.sources.case_file import read_one_case
from judge.studies.compare import cases_of, compare, shape_named
from judge.studies.entrants import entrants
from judge.studies.timing import ROUNDS
from judge.studies.trace import record, smallest_failure
from judge.views.comparison import comparison_json, print_comparison
from judge.views.text import inert
from judge.views.trace import replay_json, trace_page
from judge.views.trace_terminal import animate, print_order


@click.command("compare")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@options.as_json
@options.html
@click.option("--svg", type=click.Path(path_type=Path), metavar="OUT", help="Write the plots as one picture.")
@click.option("--shape", metavar="NAME", help="The kind of input, such as square, winding or row.")
@click.option("--sizes", metavar="N,N,...", help="For a square, its sides.  [default: up to the kata's limit]")
@click.option(
    "--rounds", type=click.IntRange(1, 100), default=ROUNDS, show_default=True, metavar="N", help="Of timing."
)
@options.seed
@options.entry
@options.problem
def compare_command(
    files: tuple[str, ...],
    as_json: bool,
    html: Path | None,
    svg: Path | None,
    shape: str | None,
    sizes: str | None,
    rounds: int,
    seed: int,
    entry: str | None,
    problem_name: str | None,
) -> None:
    """Put solutions side by side.

    A file that holds several implementations is compared with itself.
    """
    _check_target(html, files)
    _check_target(svg, files, "svg")
    suite = Suite(common_problem(files, problem_name, entry), seed)
    chosen = shape_named(shape, suite)
    cases = cases_of(chosen, _numbers(sizes), suite)
    comparison = compare(entrants(files, suite.problem, entry), suite, chosen, cases, rounds)
    if html or svg:
        from judge.views.comparison_page import comparison_page, comparison_svg

        if html:
            _save(html, comparison_page(comparison))
        if svg and any(each.samples for each in comparison.contenders):
            _save(svg, comparison_svg(comparison))
        elif svg:
            click.echo("No solution was accepted, so there is nothing to plot.", err=True)
    if as_json:
        print(json.dumps(comparison_json(comparison)))
    else:
        print_comparison(Console(), comparison)


def _numbers(sizes: str | None) -> list[int]:
    if sizes is None:
        return []
    if not re.fullmatch(r"\s*[0-9]{1,9}([\s,]+[0-9]{1,9})*\s*", sizes):
        raise InputError("--sizes takes numbers with commas between them, such as 10,20,40.")
    return [int(each) for each in re.findall(r"[0-9]+", sizes)]


@click.command("trace")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--board", metavar="NAME", help="A teaching board, such as open-field, corridor, diagonal-gap or overflow."
)
@options.case
@options.as_json
@options.html
@options.entry
@options.problem
def trace_command(
    files: tuple[str, ...],
    board: str | None,
    case_file: str | None,
    as_json: bool,
    html: Path | None,
    entry: str | None,
    problem_name: str | None,
) -> int:
    """Replay the order in which each solution reveals cells.

    Without --board or --case, a wrong solution is traced on its smallest failing input.
    """
    _check_target(html, [*files, case_file])
    problem = common_problem(files, problem_name, entry)
    arguments, suite = _input(problem, board, case_file), Suite(problem, 0)
    solutions = entrants(files, problem, entry)
    failing = None if board or case_file else smallest_failure(solutions, suite)
    name, arguments = failing or ("", arguments)
    replay = replace(record(solutions, suite, arguments), fails_first=name)
    console = Console()
    if html:
        _save(html, trace_page(replay))
    if as_json:
        print(json.dumps(replay_json(replay)))
    elif html:
        print_order(console, replay, with_grids=False)
    else:
        if console.is_terminal:
            animate(console, replay)
        print_order(console, replay, with_grids=True)
    return 0 if any(trace.followed or trace.right for trace in replay.traces) else 1


def _input(problem: Problem, board: str | None, case_file: str | None) -> Input:
    if problem.reading and not problem.picture:
        raise InputError(f"{problem.name} has nothing to trace: its input is neither a grid nor a graph.")
    if not (problem.teaching_inputs or case_file) or not problem.picture:
        raise InputError(f"{problem.name} has nothing to trace: it declares no `picture` and `teaching_inputs`.")
    if board and case_file:
        raise InputError("Give --board or --case, not both.")
    if case_file:
        return read_one_case(Path(case_file), problem)[-1]
    known = problem.teaching_inputs
    if board and board not in known:
        raise InputError(f"There is no board named {board!r}. Choose from: {', '.join(known)}.")
    return known[board or next(iter(known))]


def _check_target(out: Path | None, inputs: Sequence[str | None], kind: str = "html") -> None:
    """`--html mine.py`, with the page's name forgotten, must not cost anyone their solution."""
    if not out or not out.is_file():
        return
    is_input = any(name and Path(name).exists() and out.samefile(name) for name in inputs)
    if is_input or (out.suffix.lower() not in (f".{kind}", ".htm") and out.stat().st_size):
        raise InputError(f"--{kind} would overwrite {out}. Give it a name that ends in .{kind}.")


def _save(out: Path, page: str) -> None:
    write_whole(out, page.encode(errors="backslashreplace"))
    click.echo(f"Wrote {inert(str(out))}", err=True)
