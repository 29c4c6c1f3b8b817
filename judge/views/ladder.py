"""The katas, with where the user stands."""

import math
from collections.abc import Sequence
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from judge import catalog
from judge.model.problem import Problem
from judge.practice.standing import DAY, Standing, next_task
from judge.views.as_json import SCHEMA

_ADVICE = {
    "finish": "finish {0}. `judge hint {0}` gives a nudge.",
    "improve": "{0} is right, so now make it safe and within its bound. `judge run FILE` says how.",
    "repeat": "{0} is due again. Solve it from a new file: `judge new {0} -o FILE`.",
    "start": "`judge show {0}` for the statement, `judge new {0}` for a file.",
}


def print_ladder(console: Console, problems: Sequence[Problem], standings: Sequence[Standing], now: float) -> None:
    """The third column has the method's name, until there is progress to show."""
    has_begun = any(each.attempts for each in standings)
    table = Table(box=None, pad_edge=False)
    table.add_column(justify="right", no_wrap=True)
    table.add_column("kata", no_wrap=True)
    table.add_column("progress" if has_begun else "method", no_wrap=True)
    table.add_column("teaches")
    for problem, standing in zip(problems, standings, strict=True):
        third = _progress(standing, now) if has_begun else Text(problem.signature.method)
        table.add_row(str(problem.rung), problem.name, third, Text(problem.teaches))
    task = next_task(standings, now)
    advice = _ADVICE[task[0]].format(task[1]) if task else "all are solved, and none is due."
    console.print(table, Text(f"\nNext: {advice}"), highlight=False)


def _progress(standing: Standing, now: float) -> Text:
    if not standing.due:
        return Text(f"unsolved, {len(standing.attempts)} tried" if standing.attempts else "", "red")
    if flawed := standing.flawed:
        return Text(f"right, not yet {'linear' if flawed.stack == 'safe' else 'safe'}", "yellow")
    if standing.due <= now:
        return Text("solved, due again", "yellow")
    return Text(f"solved, due in {math.ceil((standing.due - now) / DAY)} d", "green")


def ladder_json(problems: Sequence[Problem], standings: Sequence[Standing]) -> dict[str, Any]:
    entries = [
        {
            "name": problem.name,
            "title": problem.title,
            "method": problem.signature.method,
            "teaches": problem.teaches,
            "references": [*catalog.references(problem)],
            "solved": bool(standing.accepted),
            "attempts": len(standing.attempts),
        }
        for problem, standing in zip(problems, standings, strict=True)
    ]
    return {"schema": SCHEMA, "problems": entries}
