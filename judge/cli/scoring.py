"""Marks one student for Gradescope, just as `judge grade` does: for `judge run`, and for an exported autograder."""

import json
from contextlib import closing
from functools import partial
from pathlib import Path

import click

from judge import catalog
from judge.classroom.grading import mark_folder
from judge.classroom.marking import OUR_FAILURE, Marked, Terms, mark_file, new_secret_seed
from judge.classroom.platforms.gradescope import Metadata, read_metadata
from judge.classroom.rubric import load_rubric
from judge.classroom.workers import Workers
from judge.cli import options
from judge.model.errors import CannotJudge, InputError, Unready
from judge.runners.budget import Budget
from judge.views.gradescope import gradescope_json
from judge.views.text import inert


@click.command("autograde", hidden=True)
@click.argument("submission", type=click.Path(path_type=Path))
@click.option("--metadata", required=True, type=click.Path(path_type=Path))
@click.option("--language", "languages", multiple=True)
@click.option("--hold-back", is_flag=True)
@options.rubric
@options.trust
@options.problem
def autograde_command(
    submission: Path,
    metadata: Path,
    languages: tuple[str, ...],
    hold_back: bool,
    rubric: Path,
    trust: bool,
    problem_name: str,
) -> None:
    """What the run_autograder of `judge export` calls. The zip holds this very judge, so nothing here is promised."""
    points, facts = load_rubric(rubric), read_metadata(metadata)
    terms = Terms(problem_name, 0, new_secret_seed(), Budget(must_confine=not trust))
    marked = _unless_our_failure(mark_folder(submission, terms, languages))
    print(json.dumps(gradescope_json(marked, points, terms.secret_seed, facts, hold_back), indent=2))


def print_score(file: str, terms: Terms, rubric: Path | None, shows_fix: bool, strict: bool) -> int:
    """Returns the exit status."""
    points = load_rubric(rubric)
    marked = _unless_our_failure(_marked(file, terms, shows_fix))
    print(json.dumps(gradescope_json(marked, points, terms.secret_seed, Metadata()), indent=2))
    if marked.report:
        return 0 if marked.report.passes(strict) else 1
    click.echo(f"judge: {inert(' '.join(marked.notes))}", err=True)
    return 2


def _unless_our_failure(marked: Marked) -> Marked:
    """A fault in the student's file scores 0. Any other is raised, and gives no score."""
    if marked.is_our_failure:
        raise Unready(" ".join(marked.notes))
    return marked


def _marked(file: str, terms: Terms, shows_fix: bool) -> Marked:
    problem = catalog.load_problem(terms.problem)
    try:
        path = catalog.find_solution(file, problem)
    except InputError as error:
        return Marked(file, notes=(str(error),))
    with closing(Workers(1)) as workers:
        marked = workers.call(partial(mark_file, path, file, terms, shows_fix))
    if not marked:
        raise CannotJudge(OUR_FAILURE)
    return marked
