"""`judge verify`."""

import click

from judge import catalog
from judge.studies.verify import verify
from judge.views.text import inert


@click.command("verify")
@click.argument("problem_name", metavar="[PROBLEM]", required=False)
@click.option("--quick", is_flag=True, help="Leave out the mutants of the references.")
def command(problem_name: str | None, quick: bool) -> int:
    """Check a problem itself: a kata's name, or a folder of your own. Without one, check all."""
    failed = 0
    for problem in [catalog.load_problem(problem_name)] if problem_name else catalog.ladder():
        click.echo(inert(problem.name))
        for name, trouble, remarks in verify(problem, with_mutants=not quick):
            click.echo(inert(f"  FAILED  {name}: {trouble}" if trouble else f"  ok      {name}"))
            for remark in remarks:
                click.echo(inert(f"          {remark}"))
            failed += bool(trouble)
    click.echo(f"{failed} of the checks failed." if failed else "All checks passed.")
    return 1 if failed else 0
