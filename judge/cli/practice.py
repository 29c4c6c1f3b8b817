"""`judge list`, `judge hint` and `judge history`."""

import contextlib
import json
import os
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

import click
from rich.console import Console
from rich.text import Text

from judge import cache, catalog
from judge.cli import options
from judge.cli.recording import attempts_or_note, last_kata
from judge.files import cache_folder
from judge.model.errors import InputError
from judge.practice import history
from judge.practice.coaching import load_coaching
from judge.views.as_json import SCHEMA
from judge.views.practice import history_json, ladder_json, print_history, print_ladder
from judge.views.text import inert

if TYPE_CHECKING:
    from judge.views.sections import Section


@click.command("list")
@options.as_json
def list_command(as_json: bool) -> None:
    """List the katas in teaching order, with your progress."""
    problems = catalog.ladder()
    progress = history.standings([each.name for each in problems], attempts_or_note())
    if as_json:
        print(json.dumps(ladder_json(problems, progress)))
    else:
        print_ladder(Console(), problems, progress, time.time())


@click.command("hint")
@click.argument("subject", metavar="[PROBLEM or FILE]", required=False)
@click.option("--level", type=click.IntRange(min=1), metavar="N", help="Show this hint, and go on from there.")
@options.problem
@options.entry
def hint_command(subject: str | None, level: int | None, problem_name: str | None, entry: str | None) -> None:
    """Give the next hint: for a kata, from a nudge to an outline; for your file, from its mistake to the change."""
    console = Console()
    if subject and _is_a_file(subject):
        from judge.views.terminal import print_sections

        text, steps = _hints_on_a_file(subject, problem_name, entry)
        level = _next_level("hint-file", cache.key(text), level, len(steps))
        console.print(Text(f"Hint {level} of {len(steps)}", "bold"))
        print_sections(console, steps[level - 1])
        count = len(steps)
    else:
        problem = catalog.load_problem(name) if (name := subject or problem_name) else last_kata()
        hints = load_coaching(problem).hints
        level, count = _next_level(f"hint-{problem.name}", "", level, len(hints)), len(hints)
        console.print(
            Text(inert(f"Hint {level} of {count} for {problem.name}"), "bold"), Text(hints[level - 1]), sep="\n"
        )
    more = "Ask again for the next hint." if level < count else "That was the last hint."
    console.print(Text(f"\n{more} --level N shows any of them.", "dim"))


def _is_a_file(subject: str) -> bool:
    """A missing file is known by its ending. A kata's address or title may have a full stop too."""
    return os.path.isfile(subject) or ("://" not in subject and Path(subject).suffix[1:].isalnum())  # noqa: PTH113


def _hints_on_a_file(file: str, problem_name: str | None, entry: str | None) -> tuple[str, "list[list[Section]]"]:
    from judge.api import judged
    from judge.views.sections import hint_sections

    report = judged(file, problem_name, entry, fix=True)
    return "\n".join(report.lines), hint_sections(report)


def _next_level(bookmark: str, subject: str, wanted: int | None, count: int) -> int:
    """The level to show, which the bookmark then keeps. For another subject, such as changed code, it starts again."""
    if wanted and wanted > count:
        raise InputError(f"There are only {count} hints." if count > 1 else "There is only one hint.")
    last = 0
    with contextlib.suppress(OSError, ValueError):
        last = max(0, int((cache_folder() / bookmark).read_text().removesuffix(f" {subject}")))
    level = wanted or min(last + 1, count)
    with contextlib.suppress(OSError):
        (cache_folder() / bookmark).write_text(f"{level} {subject}")
    return level


@click.command("history")
@click.argument("problem_name", metavar="[PROBLEM]", required=False)
@options.as_json
@click.option("--show", "number", type=click.IntRange(1, 1 << 62), metavar="N", help="Print the code of that attempt.")
def history_command(problem_name: str | None, as_json: bool, number: int | None) -> None:
    """Show your past attempts, the time to accepted, and mistakes that recur."""
    kata = catalog.address(catalog.load_problem(problem_name)) if problem_name else None
    attempts = history.attempts(kata)
    if number:
        sources = {each.number: each.source for each in attempts}
        if number not in sources:
            where = f" at {kata}" if kata else ""
            raise InputError(f"There is no attempt {number}{where}. `judge history` lists them.")
        _print_source(sources[number], as_json)
    elif as_json:
        print(json.dumps(history_json(attempts)))
    elif attempts:
        print_history(Console(), attempts, in_full=bool(kata))
    else:
        remark = "`judge run` records them." if history.is_on() else f"{history.OFF_SWITCH} turns recording off."
        click.echo(f"There are no attempts yet. {remark}")


def _print_source(source: str, as_json: bool) -> None:
    if as_json:
        print(json.dumps({"schema": SCHEMA, "source": source}))
    else:  # a file gets it as it was, so that it can be run again
        print(inert(source) if sys.stdout.isatty() else source, end="")
