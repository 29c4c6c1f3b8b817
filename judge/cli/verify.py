"""`judge verify`."""

import click

from judge import catalog
from judge.studies.verify import verify
from judge.views.text import inert


@click.command("verify")
@click.argument("problem_name", metavar="[PROBLEM]", required=False)
def command(problem_name: str | None) -> int:
    """Check a problem itself: a kata's name, or a folder of your own. Without one, check all."""
    failed = 0
    for problem in [catalog.load_problem(problem_name)] if problem_name else catalog.ladder():
        click.echo(inert(problem.name))
        for name, trouble in verify(problem):
            click.echo(inert(f"  FAILED  {name}: {trouble}" if trouble else f"  ok      {name}"))
            failed += bool(trouble)
    click.echo(f"{failed} of the checks failed." if failed else "All checks passed.")
    return 1 if failed else 0
