"""The search for the line that is wrong, and the other leads."""

import json
from contextlib import closing

import pytest

from judge.catalog import ladder, load_problem, references
from judge.checks.options import GRADING, SCORING
from judge.checks.pool import RunnerPool
from judge.checks.suite import suite_of
from judge.diagnosis.screening import Screen
from judge.languages.edits import UNEDITED
from judge.languages.register import in_child_processes, load_source
from judge.runners import process
from judge.runners.budget import Budget
from judge.runners.runner import Mode
from tests.driving import BFS, DFS, PROBLEM, SAMPLES, SUITE, edited, judged, line_of, starting_with


def located(text, **options):
    return judged(text, **{"profile": GRADING, "diff": lambda old, new: new} | options)


def without_repairs(monkeypatch):
    monkeypatch.setattr("judge.languages.python.editing.EDITS", [])


def slipped(text, old, new):
    """The text with the slip, and the line at which that starts."""
    return edited(text, old, new), line_of(text, old)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        slipped(BFS, "c + dc < cols", "c + dc <= cols"),
        slipped(BFS, "seen.add((y, x))", "seen.add((x, y))"),
        slipped(BFS, 'board[r][c] = "X"', 'board[r][c] == "X"'),
        slipped(BFS, "str(mines) if", "mines if"),
        slipped(BFS, "(1, -1), ", ""),
        slipped(BFS, "queue.popleft()", "queue[0]"),
        slipped(DFS, "reveal(y, x)", "return reveal(y, x)"),
        slipped(DFS, 'if board[y][x] == "E"', 'if board[r][c] == "E"'),
        slipped(DFS, "len(board[0])", "len(board)"),
    ],
    ids=["bound", "swap", "equals", "conversion", "table", "endless", "return", "pair", "crash elsewhere"],
)
def test_the_line_of_a_slip(text, line):
    repair = located(text, seconds=0.3).leads.repair
    assert (repair.lines, repair.changes) == ((line,), 1)
    assert judged(repair.diff).verdict == "accepted"


@pytest.mark.parametrize(
    ("kata", "old", "new"),
    [
        ("netsweeper", "count(other)", "count(node)"),
        pytest.param("place-mines", "Random(seed)", "Random()", marks=pytest.mark.slow),
        pytest.param("place-mines", "randrange(place, len(cells))", "randrange(len(cells))", marks=pytest.mark.slow),
    ],
)
def test_other_katas(kata, old, new):
    problem = load_problem(kata)
    text, line = slipped(references(problem)[problem.reference].read_text(), old, new)
    assert located(text, suite=suite_of(problem, 0)).leads.repair.lines == (line,)


@pytest.mark.slow
def test_two_slips():
    text = edited(BFS, 'board[r][c] = "X"', 'board[r][c] = "B"', "mines == 0", "mines != 0")
    repair = located(text).leads.repair
    assert (repair.lines, repair.changes) == ((line_of(text, '= "B"'), line_of(text, "mines != 0")), 2)


def test_state_that_outlives_a_call():
    text = edited(BFS, "class Solution:\n", "class Solution:\n    seen = set()\n", "not in seen", "not in self.seen")
    text = edited(text, "seen.add", "self.seen.add")
    assert located(text).leads.repair.lines == (line_of(text, "seen = set()"),)


@pytest.mark.slow
def test_a_change_that_passes_only_small_cases_is_no_repair():
    text = starting_with('if len(board) == 50 and min(click) > 9: raise OSError("a")', DFS)
    text = starting_with('assert len(board) < 50, "b"; assert len(board[0]) < 50, "c"', text)
    assert located(edited(text, "mines == 0", "mines != 0")).leads.repair is None


@pytest.mark.slow
def test_candidates_that_hang_fill_memory_or_spoil_a_module_do_not_disturb_the_next():
    traps = """
        if len(board) < 1: sum(range(10**12))
        if len(board) < 1: hog = [0] * 10**10
        if len(board) < 1: builtins.len = builtins.str = None
    """
    text, line = slipped(starting_with(traps), "mines == 0", "mines != 0")
    reports = [located(text, profile=profile) for profile in (GRADING, SCORING)]
    assert reports[0].leads == reports[1].leads
    assert reports[0].leads.repair.lines == (line,)


@pytest.mark.slow
def test_without_a_repair_the_first_wrong_write_is_given():
    text = edited(BFS, "str(mines) if", "hex(id(0))[0] if")
    report = located(text)
    wrote = report.leads.wrote
    assert (report.leads.repair, wrote.line, wrote.value) == (None, line_of(text, "hex("), "0")
    assert (dict(wrote.variables)["r"], dict(wrote.variables)["c"]) == tuple(map(str, wrote.cell))


def test_the_first_wrong_cell_is_the_first_in_time():
    text = edited(BFS, 'else "B"', 'else "b"')
    report = located(text, own_case=[{"board": [["E"] * 3], "click": [0, 2]}])
    assert report.leads.wrote.cell == (0, 2)


def test_a_cell_that_is_never_reached_gets_its_neighbour(monkeypatch):
    without_repairs(monkeypatch)
    text = edited(DFS, '[x] == "E"', '[x] == "E" and y >= r')
    report = located(text, own_case=[{"board": [["E"], ["E"]], "click": [1, 0]}])
    missed = report.leads.missed
    assert (missed.cell, missed.neighbour) == ((0, 0), (1, 0))


@pytest.mark.slow
def test_a_time_limit_names_the_loop_that_holds_the_work():
    text = (SAMPLES / "queued_twice.py").read_text()
    assert {judged(text, seconds=seconds).line for seconds in (0.2, 0.3)} == {line_of(text, "while todo")}


def test_a_default_that_every_call_shares():
    text = edited(BFS, "click: list[int])", "click: list[int], done=set())", "not in seen", "not in done")
    text = edited(text, "seen.add", "done.add")
    repair = located(text).leads.repair
    assert repair.lines == (line_of(text, "done=set()"),)
    assert "if done is None:" in repair.diff


def test_a_slip_in_a_match_statement():
    text = edited(BFS, 'if board[r][c] == "M":\n', 'match board[r][c]:\n          case "X":\n')
    assert located(text).leads.repair.lines == (line_of(text, 'case "X"'),)


def test_a_print_in_a_loop_does_not_disturb_the_edits():
    text = edited(BFS, "r, c = queue.popleft()", "print(queue)\n            r, c = queue.popleft()")
    text, line = slipped(text, "str(mines)", "mines")
    assert located(text).leads.repair.lines == (line,)


def test_a_stray_break_is_dropped():
    text = edited(BFS, "queue.append((y, x))\n", "queue.append((y, x))\n" + " " * 24 + "break\n")
    assert located(text).leads.repair.diff == BFS


@pytest.mark.slow
def test_a_solution_that_fills_the_memory_ends_the_search_soon(monkeypatch):
    children, start = [], process.start
    monkeypatch.setattr(process, "start", lambda *terms: children.append(terms) or start(*terms))
    report = located(starting_with("hog = [0] * 10**11"))
    assert report.verdict == "memory_limit"
    assert len(children) < 60


def test_sleep_counts_as_work_in_the_search():
    source = load_source("import time\n" + starting_with("time.sleep(0.4)"), "mine.py", PROBLEM.signature)
    with closing(RunnerPool(source, SUITE, Budget(), in_child_processes, side_by_side=False)) as pool:
        [screened] = Screen(pool).run([UNEDITED], SUITE.cases[:1])
    assert (screened.passes, screened.was_killed) == (False, False)


def test_a_plain_run_after_a_search_has_no_cap():
    source = load_source(BFS, "mine.py", PROBLEM.signature)
    with closing(RunnerPool(source, SUITE, Budget(), in_child_processes, side_by_side=False)) as pool:
        Screen(pool).run([UNEDITED], SUITE.cases[:1])
        cascade = next(case for case in SUITE.cases if case.name == "a full cascade")
        assert SUITE.run(cascade, pool.runner(), Mode()).right


def test_a_runaway_recursion_is_put_down_to_the_call_that_repeats():
    text = edited(DFS, '== "E"', '!= "M"')
    assert judged(text).line == line_of(text, "reveal(y, x)")


def test_a_slip_in_python_2_that_needs_its_division():
    text = edited(BFS, "r, c = queue.popleft()", "r, c = queue.popleft(); xrange; r = (2 * r + 1) / 2")
    text, line = slipped(text, "mines == 0", "mines != 0")
    assert located(text).leads.repair.lines == (line,)


@pytest.mark.slow
def test_most_slips_are_repaired():
    """The search counts steps, so this holds on any machine. tests/benchmarks/test_slips.py tries all of them."""
    folder, named = SAMPLES.parent / "slips" / "third", []
    for slip in json.loads((folder / "slips.json").read_text())[::5]:
        original = (folder / slip["file"]).read_text()
        suite = suite_of(next(each for each in ladder() if slip["file"].startswith(each.folder.name)), 0)
        repair = located(edited(original, slip["old"], slip["new"]), suite=suite, seconds=0.3).leads.repair
        named.append(bool(repair and {*repair.lines, *repair.other_lines} & {*slip["lines"]}))
    assert (len(named), sum(named) >= 19) == (22, True), sum(named)
