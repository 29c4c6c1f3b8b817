"""What a site holds of each kata: what the page shows before Python starts, and the files of a teacher's own kata."""

import sys
from collections import Counter
from typing import Any

from markdown_it import MarkdownIt

from judge import catalog
from judge.checks.suite import Suite, spread
from judge.kit import Rows
from judge.languages.browser import empty_solution
from judge.model.errors import InputError
from judge.model.outcome import Case
from judge.model.problem import Problem
from judge.packing import Files, libraries_of_kata, paths_of_kata, read_files
from judge.practice.coaching import load_coaching
from judge.site.bundles import JUDGE_LIBRARIES
from judge.site.worker_api import examples

# HTML in a statement stays text, and a picture would be a request to another host.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
_MOST_PAINTS = 12
_DIGITS = list("0123456789")
_SMALL = 400
_SAMPLES = 100
_MOST_MEGABYTES = 8
# Hypothesis is only for --thorough, so worker_api.py gives a kata something in its place.
_IMPORTABLE = {*sys.stdlib_module_names, *JUDGE_LIBRARIES, "judge", "hypothesis"}


def describe(problem: Problem, address: str) -> dict[str, Any]:
    suite = Suite(problem, 0)
    has_hints = (problem.folder / "coaching.toml").exists()
    return {
        "name": problem.name,
        "address": address,
        "title": problem.title,
        "statement": _MARKDOWN.render(catalog.statement(problem)),
        "hints": load_coaching(problem).hints if has_hints else [],
        "starter": empty_solution(problem.signature),
        "examples": examples(suite),
        "drawing": _drawing(suite),
        "references": list(catalog.references(problem)),
        "processes": 2 if problem.trusted_file or any(each.again_elsewhere for each in problem.properties) else 1,
    }


def _drawing(suite: Suite) -> dict[str, Any] | None:
    """What the page needs to draw a case by clicks: the grid's argument, its cell values, and the start's arguments."""
    problem = suite.problem
    grid, grid_type = next(iter(problem.signature.parameter_types.items()))
    if not grid_type.is_grid or grid_type.levels > 2:
        return None
    small = [case.input for case in suite.cases if case.size <= _SMALL] or [suite.cases[0].input]
    if not (paints := _paints([each[grid] for each in small], [each[grid] for each in problem.examples])):
        return None
    start = _start_arguments(problem, spread(suite.cases, _SAMPLES))
    return {"grid": grid, "paints": paints, "start": start}


def _paints(grids: list[Rows], shown: list[Rows]) -> list[Any]:
    """The values that a cell can be painted with. The first is blank: the least number, or else the commonest."""
    counts = Counter(cell for grid in grids for row in grid for cell in row)
    if len(counts) > _MOST_PAINTS and 0 in counts:
        return list(range(10))
    if all(str(value).lstrip("-").isdigit() for value in counts):
        return sorted(sorted(counts, key=lambda value: abs(int(value)))[:_MOST_PAINTS], key=int)
    values = [value for value, _ in counts.most_common()]
    if len(values) > _MOST_PAINTS:
        values = list(dict.fromkeys([*(cell for grid in shown for row in grid for cell in row), *values]))
    digits = [value for value in values[:_MOST_PAINTS] if value in _DIGITS]
    between = [digit for digit in _DIGITS if digits and min(digits) <= digit <= max(digits)]
    return [value for value in values[:_MOST_PAINTS] if value not in digits] + between


def _start_arguments(problem: Problem, cases: list[Case]) -> list[str]:
    """The arguments that hold the start: one with a row and a column, or one for each, or none."""
    if not problem.picture:
        return []
    samples = [case.input for case in cases]
    starts = [problem.picture(**sample).start or (None, None) for sample in samples]

    def holding(values: list[Any]) -> list[str]:
        return [name for name in problem.signature.parameters if [each[name] for each in samples] == values][:1]

    apart = holding([row for row, _ in starts]) + holding([column for _, column in starts])
    return holding([list(start) for start in starts]) or (apart if len(set(apart)) == 2 else [])


def address_in_site(problem: Problem) -> str:
    return f"own/{problem.folder.name}"


def files_of(problem: Problem) -> Files:
    """The files of a teacher's own kata to publish."""
    if (trusted := problem.trusted_file) and trusted.suffix != ".py":
        raise InputError(f"The site runs only Python, and so cannot run {trusted}. Give the kata an oracle in Python.")
    for name, importer, line in libraries_of_kata(problem):
        if name.partition(".")[0] not in _IMPORTABLE:
            place = f"{importer}, line {line},"
            raise InputError(f"{place} imports {name}. On the site, a kata has only Python's own library.")
    paths = paths_of_kata(problem, references="*.py")
    if sum(path.stat().st_size for path in paths) > _MOST_MEGABYTES << 20:
        raise InputError(f"{problem.folder} is too large for the site: the limit is {_MOST_MEGABYTES} MB.")
    return read_files(paths, problem.folder, address_in_site(problem))
