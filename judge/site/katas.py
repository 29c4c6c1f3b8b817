"""What the page shows of a kata before Python has started."""

from collections import Counter
from typing import Any

from markdown_it import MarkdownIt

from judge import catalog
from judge.checks.sifting import spread
from judge.checks.suite import Suite
from judge.languages.browser import empty_solution
from judge.model.problem import Problem
from judge.model.value_types import Input
from judge.practice.coaching import load_coaching
from judge.site.examples import examples

# HTML in a statement stays text, and a picture would be a request to another host.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
_MOST_PAINTS = 12
_SAMPLES = 300


def describe(problem: Problem, address: str) -> dict[str, Any]:
    suite = Suite(problem, 0)
    samples = [case.input for case in spread([each for each in suite.cases if each.size <= 400], _SAMPLES)]
    has_hints = (problem.folder / "coaching.toml").exists()
    return {
        "name": problem.name,
        "address": address,
        "title": problem.title,
        "statement": _MARKDOWN.render(catalog.statement(problem)),
        "hints": load_coaching(problem).hints if has_hints else [],
        "starter": empty_solution(problem.signature),
        "examples": examples(suite),
        "drawing": _drawing(problem, samples or [suite.cases[0].input]),
        "references": list(catalog.references(problem)),
        "processes": 2 if any(each.again_elsewhere for each in problem.properties) else 1,
    }


def _drawing(problem: Problem, samples: list[Input]) -> dict[str, Any] | None:
    """For drawing a case by clicks: which argument is the grid, what its cells hold, and where the start is."""
    if not problem.signature.starts_with_grid:
        return None
    grid = next(iter(problem.signature.parameters))
    counts = Counter(cell for sample in samples for row in sample[grid] for cell in row)
    paints = [value for value, _ in counts.most_common(_MOST_PAINTS)]
    if not paints or any(isinstance(each, list) for each in paints):
        return None
    digits = sorted(each for each in paints if str(each).isdigit())
    in_order = [each for each in paints if each not in digits] + digits
    return {"grid": grid, "paints": in_order, "blank": paints[0], "start": _start_arguments(problem, samples)}


def _start_arguments(problem: Problem, samples: list[Input]) -> list[str]:
    """One that holds a row and a column, or one for each, or none."""
    if not problem.picture:
        return []
    starts = [problem.picture(**sample).start or (None, None) for sample in samples]

    def holding(values: list[Any]) -> list[str]:
        return [name for name in problem.signature.parameters if [each[name] for each in samples] == values][:1]

    apart = holding([row for row, _ in starts]) + holding([column for _, column in starts])
    return holding([list(start) for start in starts]) or (apart if len(set(apart)) == 2 else [])
