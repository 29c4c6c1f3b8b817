"""Options that several commands share."""

import math
from typing import Any

import click

from judge.catalog import DEFAULT_PROBLEM


class Seconds(click.FloatRange):
    name = "seconds"

    def __init__(self) -> None:
        super().__init__(0, 1e6, min_open=True)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        seconds: float = super().convert(value, param, ctx)
        if math.isnan(seconds):
            self.fail("nan is not a number.", param, ctx)
        return seconds


as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
problem = click.option("--problem", "problem_name", default=DEFAULT_PROBLEM, metavar="NAME", help="The kata.")
seed = click.option("--seed", type=int, default=0, metavar="N", help="Draw other random cases.")
case = click.option("--case", "case_file", metavar="FILE", help="Use this one case of your own.")
entry = click.option("--entry", metavar="NAME", help="The function to judge, such as Solver.solve.")
