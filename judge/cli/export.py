"""`judge export`."""

from pathlib import Path

import click

from judge import catalog
from judge.classroom.autograder import autograder_zip, is_autograder_zip
from judge.classroom.grades import mark_scale
from judge.classroom.handout import handout_files
from judge.classroom.rubric import load_rubric
from judge.cli import options
from judge.cli.formats import command_line
from judge.cli.katas import check_is_free, folder_address
from judge.cli.starters import is_taken
from judge.files import write_whole
from judge.languages.language import Language
from judge.languages.register import language_named, languages
from judge.model.errors import InputError
from judge.model.problem import Problem
from judge.views.text import inert


@click.command("export")
@click.argument("problem_name", metavar="KATA")
@click.option("--for", "reader", required=True, type=click.Choice(["gradescope", "students"]), help="Who gets it.")
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="PATH", help="The zip, or the folder.")
@options.rubric
@options.language("For Gradescope: take only this language. Repeat it for several.  [default: all]", multiple=True)
@click.option("--hold-back", is_flag=True, help="For Gradescope: show the failing input and line after the due date.")
@options.trust
def export_command(
    problem_name: str,
    reader: str,
    out: Path,
    rubric: Path | None,
    language: tuple[str, ...],
    hold_back: bool,
    trust: bool,
) -> None:
    """Write an autograder to upload to Gradescope, or a kata to hand out without its solutions."""
    if reader == "students" and (rubric or language or hold_back or trust):
        raise InputError("--rubric, --language, --hold-back and --trust need --for gradescope.")
    problem = catalog.load_problem(problem_name)
    if reader == "students":
        lines = _for_students(problem, out)
    else:
        flags = [flag for flag, is_given in {"--hold-back": hold_back, "--trust": trust}.items() if is_given]
        lines = _for_gradescope(problem, out, rubric, _taken(language, problem), flags)
    click.echo(inert("\n".join(lines)))


def _for_gradescope(
    problem: Problem, out: Path, rubric: Path | None, taken: list[Language], flags: list[str]
) -> list[str]:
    if is_taken(out) and not is_autograder_zip(out):
        raise InputError(f"{out} already exists, and was left as it is. Choose another name with --out.")
    if out.suffix.lower() != ".zip":
        raise InputError("Gradescope takes a zip. Give --out a name that ends in .zip.")
    points = load_rubric(rubric)
    write_whole(out, autograder_zip(problem, rubric.read_bytes() if rubric else None, taken, flags))
    full = mark_scale(points.most, None).out_of
    return [
        f"Wrote {out}. Upload it under Configure Autograder.",
        f"It marks {problem.name} in {', '.join(each.title for each in taken)}, from a file of any name.",
        f"Marks are out of {full:g}, or of the assignment's points if those are fewer.",
        "Late work has the rubric's penalty." if points.has_late_penalty else "Late work loses nothing.",
        f"Students see the failing input and the line {'after the due date' if '--hold-back' in flags else 'at once'}.",
    ]


def _taken(names: tuple[str, ...], problem: Problem) -> list[Language]:
    """The languages that were named, or else all in which the kata can be answered."""
    taken = []
    for language in dict.fromkeys(map(language_named, names)) or languages():
        try:
            language.starter(problem)
            taken.append(language)
        except InputError:
            if names:
                raise
    return taken


def _for_students(problem: Problem, out: Path) -> list[str]:
    check_is_free(out)
    files = handout_files(problem)
    for name, data in files.items():
        write_whole(out / name, data)
    hints = "the hints, " if "coaching.toml" in files else ""
    lines = [
        f"Wrote {out}. Students start with: {command_line(['judge', 'new', folder_address(Path(out.resolve().name))])}",
        f"They can read the statement, {hints}and every public case with its right answer.",
        "It holds none of the kata's code: no oracle, reference or sample mistake.",
        "So it judges only those cases, and names no mistake of yours.",
        "Grade with the kata itself, which adds secret cases.",
    ]
    if catalog.is_shipped(problem):
        lines.append(f"But {problem.name} ships with the judge, so whoever has that has its oracle and references.")
    return lines
