"""Gets someone started on a kata: which one, its statement, and a fresh file that replaces no other."""

import re
import time
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING

from judge import catalog
from judge.cli.recording import attempts_or_note, remember_kata
from judge.files import write_whole
from judge.languages.language import Language
from judge.model.problem import Problem
from judge.practice import history
from judge.views.text import inert

if TYPE_CHECKING:
    from rich.console import Console


def due_kata() -> Problem:
    """The kata that has been due the longest, or else the default one."""
    overdue = history.overdue(history.standings(catalog.problem_names(), attempts_or_note()), time.time())
    return catalog.load_problem(overdue[0] if overdue else None)


def usual_path(problem: Problem, language: Language) -> Path:
    return Path(problem.name.replace("-", "_") + language.suffixes[0])


def is_taken(path: Path) -> bool:
    return path.exists() or path.is_symlink()


def free_path(wanted: Path) -> Path:
    """That path, or else the first of mine_2.py, mine_3.py and so on that is free."""
    stem = re.sub(r"_\d$", "", wanted.stem)
    numbered = (wanted.with_stem(f"{stem}_{number}") for number in count(2))
    return next(each for each in chain([wanted], numbered) if not is_taken(each))


def write_starter(path: Path, problem: Problem, language: Language) -> None:
    write_whole(path, language.starter(problem).encode())
    remember_kata(problem)


def print_statement(console: "Console", problem: Problem) -> None:
    from rich.markdown import Markdown  # slow to import

    statement = inert(catalog.statement(problem))
    console.print(Markdown(statement, code_theme="ansi_dark"), width=min(console.width, 100))
