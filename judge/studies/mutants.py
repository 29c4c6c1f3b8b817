"""Tests a kata's cases: it spoils a right solution in many small ways, and sees which of them the cases let pass."""

from contextlib import closing
from typing import NamedTuple

from judge.checks.bench import Bench
from judge.checks.sifting import Sifter, small_rounds
from judge.checks.suite import Suite
from judge.languages.edits import Edit
from judge.languages.register import in_child_processes, language_named
from judge.languages.source import Source
from judge.runners.limits import Limits


class Mutation(NamedTuple):
    tried: int
    survivors: list[str]


def mutate(source: Source, suite: Suite) -> Mutation:
    editor = language_named(source.language).editor
    assert editor
    shaped = (suite.sketch(shape, step) for shape in suite.problem.shapes for step in shape.steps)
    legal = [suite.case(case.name, case.input) for case in shaped if suite.is_legal(case)]
    rounds = small_rounds(suite)
    with closing(Bench(source, suite, Limits(), in_child_processes, side_by_side=True)) as bench:
        sifter = Sifter(bench)

        def surviving(edits: list[Edit]) -> list[Edit]:
            for cases in rounds:
                edits = sifter.passing(edits, cases)
            edits = sifter.passing(edits, [*suite.cases, *legal], capped=False)
            for each in suite.problem.properties:
                edits = sifter.keeping(edits, each)
            return edits

        sifter.fit_caps(rounds[2])
        clues = sifter.clues(rounds[1])
        edits = [edit for edit in editor.edits(source, clues) if edit.oddness == 1]
        survivors = [(edit.lines[0], _changed_line(source, edit)) for edit in surviving(edits)]
        tried = len(edits)
        # Once a bound survives, so would each wider one.
        series = list(editor.narrowings(source, clues).values())
        while series := [each for each in series if each]:
            alive = surviving([bounds[0][1] for bounds in series])
            tried += len(series)
            survivors += [(edit.lines[0], words) for (words, edit), *_ in series if edit in alive]
            series = [bounds[1:] for bounds in series if bounds[0][1] not in alive]
    return Mutation(tried, [f"line {line}: {words}" for line, words in sorted(survivors)])


def _changed_line(source: Source, edit: Edit) -> str:
    index, lines = edit.lines[0] - 1, edit.applied("\n".join(source.lines)).split("\n")
    if lines[index] == source.lines[index]:
        return f"{lines[index + 1].strip()} (added below it)"
    return lines[index].strip() + (" (indented anew)" if lines[index].strip() == source.lines[index].strip() else "")
