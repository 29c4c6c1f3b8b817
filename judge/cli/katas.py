"""`judge show`, `judge new` and `judge verify`, which read, start from and check a kata."""

import gc
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click

from judge import catalog
from judge.cli import options
from judge.cli.formats import command_line
from judge.cli.recording import attempts_or_note
from judge.cli.starters import due_kata, free_path, is_taken, print_statement, usual_path, write_starter
from judge.files import temporary_folder
from judge.languages.language import Language
from judge.languages.register import language_named, language_of, languages
from judge.model.errors import InputError
from judge.model.problem import Problem
from judge.sources.solution_file import read_solution
from judge.views.text import inert
from judge.views.wording import growth_text, message_of


@click.command("show")
@options.problem_argument
@click.option("--solution", is_flag=True, help="Show the references. It asks first if you have not solved the kata.")
@options.language("With --solution: the language to show.  [default: python]")
@click.option("--yes", is_flag=True, help="With --solution: do not ask.")
def show_command(problem_name: str, solution: bool, language: str | None, yes: bool) -> int:
    """Show a kata's statement, examples and limits."""
    from rich.console import Console  # rich is slow to import, and the other commands here do without
    from rich.syntax import Syntax
    from rich.text import Text

    problem, console = catalog.load_problem(problem_name), Console()
    if language and not solution:
        raise InputError("--language goes with --solution. For a starter file, use `judge new --language`.")
    if not solution:
        print_statement(console, problem)
        return 0

    chosen = language_named(language or "python")
    references = catalog.references(problem, chosen.suffixes)
    if not references:
        raise InputError(_none_in(chosen, problem))
    if not (yes or _is_solved(problem) or _is_sure(problem)):
        return 1
    comment = "#" if chosen.name == "python" else "//"
    for path in references.values():
        code = Syntax("", chosen.name, theme="ansi_dark").highlight(inert(read_solution(path)))
        console.print(Text(f"{comment} {inert(path.name)}", "bold"), code, sep="\n", soft_wrap=True)
    return 0


def _none_in(language: Language, problem: Problem) -> str:
    others = [each.title for each in languages() if catalog.references(problem, each.suffixes)]
    if not others:
        return f"{problem.name} has no references."
    return f"{problem.name} has no reference in {language.title}, only in {', '.join(others)}."


def _is_solved(problem: Problem) -> bool:
    return any(each.is_accepted for each in attempts_or_note(catalog.address(problem)))


def _is_sure(problem: Problem) -> bool:
    click.echo(inert(f"You have not solved {problem.name} yet. Show its solutions anyway? [y/N] "), nl=False, err=True)
    answer = sys.stdin.readline()
    if not answer:
        click.echo("\nThere was no answer. --yes shows them without asking.", err=True)
    return answer.strip().lower() in ("y", "yes")


@click.command("new")
@click.argument("problem_name", metavar="[PROBLEM]", required=False)
@options.language("[default: by the ending of FILE, or python]")
@click.option("-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="[default: PROBLEM.py]")
@click.option("--kata", type=click.Path(path_type=Path), metavar="FOLDER", help="Copy the kata, to make your own from.")
@click.option(
    "--from",
    "trusted",
    type=click.Path(path_type=Path),
    metavar="TRUSTED",
    help="Make it from a solution that you trust.",
)
@options.statement
def new_command(
    problem_name: str | None,
    language: str | None,
    output: Path | None,
    kata: Path | None,
    trusted: Path | None,
    statement: Path | None,
) -> None:
    """Write a starter file, or a kata of your own. Nothing is ever overwritten.

    PROBLEM may also be LeetCode's number, title or address. Without it, a kata that is due goes first.
    """
    if (trusted and not kata) or (statement and not trusted):
        raise InputError(
            "To make a kata, give --kata FOLDER --from TRUSTED, and then --statement FILE if you have one."
        )
    if kata and (language or output):
        raise InputError("--kata cannot be used with --language or -o.")
    if trusted and problem_name not in (None, catalog.DEFAULT_PROBLEM):
        raise InputError("Give PROBLEM or --from, not both.")
    problem = catalog.load_problem(problem_name) if problem_name or kata else due_kata()
    if kata:
        check_is_free(kata)
        advice = _make_kata(trusted, statement, kata) if trusted else _copy_kata(problem, kata)
        click.echo(inert(f"Wrote {kata}. {advice}, then: {command_line(['judge', 'verify', folder_address(kata)])}"))
        return

    chosen = language_named(language) if language else language_of("", str(output))
    is_a_review = _is_solved(problem)
    path = output or usual_path(problem, chosen)
    if is_a_review and not output:
        path = free_path(path)
    if is_taken(path):
        raise InputError(f"{path} already exists, and was left as it is. Choose another name with -o.")
    write_starter(path, problem, chosen)
    if is_a_review:
        from rich.console import Console

        print_statement(Console(), problem)
        click.echo()
    words = ["judge", "run", "--watch", str(path)]
    if not catalog.is_shipped(problem):
        words += ["--problem", str(problem_name)]
    click.echo(inert(f"Wrote {path}. Next: {command_line(words)}"))


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError) as error:  # the second is a loop of links
        raise InputError(f"{folder} cannot be written: {getattr(error, 'strerror', None) or error}.") from None


def folder_address(folder: Path) -> str:
    """A bare name could also be that of a kata that ships."""
    return str(folder) if len(folder.parts) > 1 else f"./{folder}"


def check_is_free(folder: Path) -> None:
    with _writing(folder):
        if folder.is_file() or (folder.is_dir() and any(folder.iterdir())):
            raise InputError(f"{folder} already exists, and was left as it is. Choose a new or an empty folder.")


def _copy_kata(problem: Problem, folder: Path) -> str:
    """Returns what to do next."""
    copy = partial(shutil.copytree, ignore=shutil.ignore_patterns("__pycache__"), dirs_exist_ok=True)
    with _writing(folder):
        if folder.resolve().is_relative_to(problem.folder):
            raise InputError(f"{folder} is inside the kata that it would be a copy of.")
        copy(problem.folder, folder)
        if catalog.is_shipped(problem):
            copy(catalog.references_folder(problem), folder / "solutions")
    return "Change its problem.py"


def _make_kata(trusted: Path, statement: Path | None, folder: Path) -> str:
    """Returns what to do next. The kata is made elsewhere first, so that a failure leaves nothing behind."""
    from rich.console import Console

    from judge.statements.given import given_files
    from judge.statements.making import make_kata
    from judge.studies.verify import add_hard_cases
    from judge.views.sections import reading_sections
    from judge.views.terminal import print_sections

    with temporary_folder() as scratch:
        draft = Path(scratch, folder.resolve().name)
        make_kata(given_files(trusted, statement), draft, is_kept=True)
        problem = catalog.load_problem(str(draft))
        reading = problem.reading
        assert reading
        print_sections(Console(), reading_sections(reading))
        click.echo("Searching for hard cases, which may take a minute.")
        click.echo(inert(add_hard_cases(problem)))
        _copy_kata(problem, folder)
    return "Settle each TO DO in its problem.py" if reading.is_unsettled else "Read its problem.py"


@click.command("verify")
@click.argument("problem_name", metavar="[PROBLEM]", required=False)
@click.option("--quick", is_flag=True, help="Leave out the search for hard cases, and the mutants of the references.")
@click.option("--search", is_flag=True, help="Search for hard cases even if the kata has not changed.")
def verify_command(problem_name: str | None, quick: bool, search: bool) -> int:
    """Check a problem itself: a kata's name, or a folder of your own. Without one, check all.

    A kata of your own that has changed is also searched for hard cases, which takes a few minutes.
    """
    from judge.studies.verify import verify

    if quick and search:
        raise InputError("Give --quick or --search, not both.")
    gc.set_threshold(200_000)  # each collection walks all the cases
    failed = 0
    for problem in [catalog.load_problem(problem_name)] if problem_name else catalog.ladder():
        click.echo(inert(problem.name))
        for name, trouble, remarks, report in verify(problem, with_mutants=not quick, search=search):
            if report:
                trouble = f"{trouble}: {growth_text(report)}" if report.passes() else f"{trouble}. {message_of(report)}"
            click.echo(inert(f"  FAILED  {name}: {trouble}" if trouble else f"  ok      {name}"))
            for remark in remarks:
                click.echo(inert(f"          {remark}"))
            failed += bool(trouble)
    click.echo(f"{failed} of the checks failed." if failed else "All checks passed.")
    return 1 if failed else 0
