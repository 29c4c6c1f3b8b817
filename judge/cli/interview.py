"""Sets a mock interview up. It starts from the statement, and never from an earlier solution."""

from collections.abc import Callable
from pathlib import Path

from rich.console import Console
from rich.text import Text

from judge import catalog
from judge.cli.recording import attempts_or_note
from judge.cli.starters import due_kata, free_path, print_statement, usual_path, write_starter
from judge.languages.register import language_of
from judge.model.problem import Problem
from judge.model.report import Report
from judge.sources.solution_file import read_solution
from judge.views.text import inert


def fresh_start(console: Console, problem_name: str | None) -> Path:
    problem = catalog.load_problem(problem_name) if problem_name else due_kata()
    return _started(console, problem, usual_path(problem, language_of("", "")), "")


def start_with(console: Console, path: Path, problem: Problem, judge: Callable[[str], Report]) -> Path:
    """The file to work in: this one, unless it is from an earlier time. `judge` must show and record nothing."""
    text = read_solution(path)
    was_judged = any(each.source == text for each in attempts_or_note(catalog.address(problem)))
    if not was_judged and judge(text).verdict != "accepted":
        _print_statement(console, problem)
        return path
    usual = usual_path(problem, language_of(text, path.name))
    wanted = usual if catalog.is_reference(path, problem) else path.with_suffix(usual.suffix)
    return _started(console, problem, wanted, f"{path.name} holds an earlier solution, and is left as it is. ")


def _started(console: Console, problem: Problem, wanted: Path, reason: str) -> Path:
    path = free_path(wanted)
    write_starter(path, problem, language_of("", path.name))
    _print_statement(console, problem)
    console.print(Text(inert(f"{reason}Write your solution in {path}."), "bold"), soft_wrap=True)
    return path


def _print_statement(console: Console, problem: Problem) -> None:
    print_statement(console, problem)
    console.print()
