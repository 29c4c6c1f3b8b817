"""The solutions behind the names on a command line, for commands that take several."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.catalog import address, find_solution
from judge.checks.options import COMPARISON, Options
from judge.checks.suite import Suite
from judge.detection import attempt_of
from judge.judging import judge_text
from judge.languages.language import Build
from judge.languages.register import in_child_processes, language_of, load_source
from judge.languages.source import NothingToRun, Source
from judge.model.problem import Problem
from judge.model.report import Report
from judge.sources.solution_file import files_beside, read_solution


class Entrant(NamedTuple):
    name: str
    file: str
    text: str
    entry: str | None

    def source(self, problem: Problem) -> Source:
        return load_source(self.text, self.file, problem.signature, self.entry, files_beside(Path(self.file)))

    def report(self, suite: Suite, build: Build = in_child_processes) -> Report:
        options = Options(COMPARISON, self.entry, files_beside(Path(self.file)))
        return judge_text(self.text, self.file, suite, options, build)


def entrants(files: Sequence[str], problem: Problem, entry: str | None) -> list[Entrant]:
    """An entrant for each implementation in each file, under the shortest names that tell them apart."""
    found = []
    base_names = Counter(Path(file).name for file in set(files))
    for file in files:
        path = find_solution(file, problem)
        text = read_solution(path)
        name = Path(file).name if base_names[Path(file).name] == 1 else file
        rivals = [] if entry else _rival_entries(text, file, problem)
        if len(rivals) > 1:
            found += [Entrant(_rival_name(name, each), file, text, each) for each in rivals]
        else:
            attempt = attempt_of(text, file, address(problem), entry, beside=files_beside(path))
            found.append(Entrant(name, file, text, attempt.entry))
    seen: Counter[str] = Counter()
    for index, each in enumerate(found):
        seen[each.name] += 1
        found[index] = each._replace(name=f"{each.name} ({seen[each.name]})") if seen[each.name] > 1 else each
    return found


def _rival_entries(text: str, file: str, problem: Problem) -> list[str]:
    try:
        return language_of(text, file).outline(text, file, problem.signature).rivals()
    except NothingToRun:
        return []


def _rival_name(file_name: str, selector: str) -> str:
    """`mine.py:21` where the line tells them apart, and `mine.py Bfs.updateBoard` where the name does."""
    name, _, line = selector.partition(":")
    return f"{file_name}:{line}" if line else f"{file_name} {name}"
