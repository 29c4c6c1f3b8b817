"""`judge grade`."""

import os
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import click
from click.core import ParameterSource

from judge import catalog
from judge.classroom.delivery import open_delivery
from judge.classroom.gradebook.matching import read_export, read_sheet
from judge.classroom.grading import Terms, class_kata, grade_class
from judge.classroom.hand_in import is_attempt
from judge.classroom.overrides import read_overrides
from judge.classroom.overview import overview_of
from judge.classroom.records import Record, Stored
from judge.classroom.results import OVERRIDES, Results, open_results, with_pages
from judge.classroom.roster import Submission, submissions
from judge.classroom.rubric import load_rubric
from judge.classroom.updating import earlier_records, merged
from judge.classroom.workers import Workers
from judge.cli import options
from judge.model.errors import InputError
from judge.runners.confinement.guard import NEEDED_FOR_GRADING, protections
from judge.views.class_files import draft_files, report_and_code
from judge.views.class_summary import Changes, class_summary
from judge.views.progress import progress_bar


@click.command("grade")
@click.argument("folder_or_zip", required=False, type=click.Path(path_type=Path))
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="DIR", help="Where the results go.")
@click.option(
    "--gradebook", type=click.Path(path_type=Path), metavar="FILE", help="An export from Canvas or Moodle, to fill."
)
@click.option("--column", metavar="TITLE", help="The assignment, if Canvas's export has several.")
@click.option("--update", is_flag=True, help="Keep the students in DIR who are not given, and its settings.")
@click.option("--rerun", is_flag=True, help="Run code again even if nothing about it has changed.")
@click.option("--sections/--no-sections", default=None, help="Whether the top folders are sections of the class.")
@click.option("--jobs", type=click.IntRange(1, 256), metavar="N", help="Students at a time.  [default: all cores]")
@options.rubric
@click.option("--trust", is_flag=True, help="Grade even where the code cannot be confined.")
@options.seed
@options.problem
def command(
    folder_or_zip: Path | None,
    out: Path,
    gradebook: Path | None,
    column: str | None,
    update: bool,
    rerun: bool,
    sections: bool | None,
    jobs: int | None,
    rubric: Path | None,
    trust: bool,
    seed: int,
    problem_name: str | None,
) -> None:
    """Grade a class: a zip from Canvas or Moodle, a folder of files, or a folder for each student.

    With --update, give only what has changed, or nothing to apply a rubric, a gradebook or your overrides.
    """
    _check(folder_or_zip, out, update, trust)
    if column and not gradebook:
        raise InputError("--column needs --gradebook.")
    with open_results(out) as results:
        earlier = results.stored(is_needed=update)
        if not folder_or_zip and not earlier:
            raise InputError(f"{out} holds no results to update.")
        stored = earlier if update and earlier else Stored(load_rubric())
        if rubric:
            stored = replace(stored, rubric=load_rubric(rubric))
        if problem_name:
            problem = catalog.load_problem(problem_name)
            stored = replace(stored, problem=catalog.address(problem), kata=problem.name)
        if gradebook:
            stored = replace(stored, export=read_export(gradebook, column, stored.export))
        if click.get_current_context().get_parameter_source("seed") != ParameterSource.DEFAULT:
            stored = replace(stored, seed=seed)
        sheet = read_sheet(stored.export) if stored.export else None
        read_overrides(out / OVERRIDES)  # a slip in them shows now, and not after the long part

        changes = Changes(is_export_old=not gradebook, had_nothing_to_update=update and not earlier)
        if folder_or_zip:
            known = [each.student for each in stored.records]
            with open_delivery(folder_or_zip, [each for each in (out, rubric, gradebook) if each], known) as delivery:
                if not (given := submissions(delivery, partial(is_attempt, stored.problem), sections, known)):
                    raise InputError(f"{folder_or_zip} holds no submissions.")
                reusable = [] if rerun else [*(earlier.records if earlier else ()), *results.journal.records()]
                with closing(Workers(jobs or _cores())) as workers:
                    stored = _with_graded(given, stored, reusable, not trust, workers, results, changes)
        if earlier and not update:
            changes.dropped = len(
                {each.student for each in earlier.records} - {each.student for each in stored.records}
            )

        stored = replace(stored, records=tuple(with_pages(stored.records)))
        overview = overview_of(stored.records, stored.rubric, stored.kata, read_overrides(out / OVERRIDES), sheet)
        draft_files(overview, results)
        changes.kept_files = results.publish(stored, earlier)
    click.echo(class_summary(overview, changes, out))


def _check(folder_or_zip: Path | None, out: Path, update: bool, trust: bool) -> None:
    if not folder_or_zip:
        if not update:
            raise InputError("Give the folder or zip of submissions. Only --update can do without.")
        return
    if (missing := [name for name in NEEDED_FOR_GRADING if name not in protections()]) and not trust:
        raise InputError(
            f"This system cannot keep submissions away from your {' and '.join(missing)}: that takes Linux 5.13 or "
            "later with Landlock and seccomp. Grade in a Linux virtual machine, or pass --trust to run them anyway."
        )
    if out.resolve() == folder_or_zip.resolve():
        raise InputError("--out must not be the folder of submissions itself.")


def _with_graded(
    given: list[Submission],
    stored: Stored,
    reusable: list[Record],
    must_confine: bool,
    workers: Workers,
    results: Results,
    changes: Changes,
) -> Stored:
    replaced = earlier_records(given, stored.records)
    problem = stored.problem or class_kata(given, stored.records, workers)
    if problem and not stored.problem and problem not in catalog.problem_names():
        raise InputError(f"This class did {problem}, a kata of your own. Give its folder with --problem.")
    terms, graded = Terms(problem, stored.seed, must_confine), []
    with progress_bar(in_logs=True) as on_progress:
        for record, is_new in grade_class(given, terms, reusable, workers, report_and_code):
            if is_new:
                results.journal.add(record)
            else:
                changes.reused += 1
            graded.append(record)
            on_progress(len(graded) / len(given), f"{len(graded):,} of {len(given):,}")
    changes.given = len(given)
    changes.added = [each.student for each in given if stored.records and each.student not in replaced]
    kata = catalog.load_problem(problem).name if problem else None
    return replace(stored, records=merged(stored.records, graded, replaced), kata=kata)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
