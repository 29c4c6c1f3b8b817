"""`judge grade`."""

import os
from contextlib import closing
from pathlib import Path

import click

from judge.catalog import load_problem
from judge.classroom.delivery import open_delivery
from judge.classroom.grading import grade_class
from judge.classroom.overview import Overview
from judge.classroom.results import CLASS_PAGE, FEEDBACK, GRADES, Results
from judge.classroom.roster import submissions
from judge.classroom.rubric import load_rubric
from judge.cli import options
from judge.model.errors import InputError
from judge.runners.confinement.guard import NEEDED_FOR_GRADING, protections
from judge.views.grades_csv import grades_csv
from judge.views.html import render
from judge.views.progress import progress_bar
from judge.views.text import inert


@click.command("grade")
@click.argument("folder_or_zip", type=click.Path(path_type=Path))
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="DIR", help="Where the results go.")
@click.option("--jobs", type=click.IntRange(1, 256), metavar="N", help="Students at a time.  [default: all cores]")
@options.rubric
@click.option("--trust", is_flag=True, help="Grade even where the code cannot be confined.")
@options.seed
@options.problem
def command(
    folder_or_zip: Path,
    out: Path,
    jobs: int | None,
    rubric: Path | None,
    trust: bool,
    seed: int,
    problem_name: str | None,
) -> None:
    """Grade a class: a folder of files, a folder for each student, or a zip from Canvas or Moodle."""
    if (missing := [name for name in NEEDED_FOR_GRADING if name not in protections()]) and not trust:
        raise InputError(
            f"This system cannot keep submissions away from your {' and '.join(missing)}: that takes Linux 5.13 or "
            "later with Landlock and seccomp. Grade in a Linux virtual machine, or pass --trust to run them anyway."
        )
    if out.resolve() == folder_or_zip.resolve():
        raise InputError("--out must not be the folder of submissions itself.")
    load_problem(problem_name)  # a wrong name is refused here, not for each student
    points = load_rubric(rubric)
    results, overview = Results(out), Overview()
    with open_delivery(folder_or_zip, out) as delivery:
        if not (everyone := submissions(delivery)):
            raise InputError(f"{folder_or_zip} holds no submissions.")
        grades = grade_class(everyone, problem_name, seed, points, jobs or _cores(), must_confine=not trust)
        with results.drafting(), closing(grades), progress_bar(in_logs=True) as on_progress:
            for done, grade in enumerate(grades, 1):
                page = results.page_for(grade.student, grade.id)
                results.write(page, render("feedback.html", grade=grade))
                overview.add(grade, page)
                on_progress(done / len(everyone), f"{done:,} of {len(everyone):,}")
            results.write(GRADES, grades_csv(overview.rows))
            results.write(
                CLASS_PAGE,
                render("class.html", overview=overview, protections=protections()),
            )
    _sum_up(overview, out)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _sum_up(overview: Overview, out: Path) -> None:
    lines = [f"Graded {len(overview.rows):,} students. Protections: {', '.join(protections())}."]
    lines += [f"{len(group.rows):>6}  {group.title}" for group in overview.groups]
    if len(overview.problems) > 1:
        lines.append(
            f"Several katas were attempted: {', '.join(overview.problems)}. To grade only one, pass --problem."
        )
    lines += [f"{row.grade.student}: {note}" for row in overview.rows for note in row.grade.notes]
    lines.append(f"Wrote {out / GRADES}, {out / CLASS_PAGE} and {out / FEEDBACK}.")
    click.echo("\n".join(inert(line).replace("\n", "\\n") for line in lines))
