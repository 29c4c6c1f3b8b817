from contextlib import closing

import pytest

from judge.checks.options import GRADING
from judge.languages.register import in_child_processes, load_source
from judge.runners.budget import Budget
from judge.runners.runner import Mode
from judge.views.as_json import report_json
from judge.views.wording import message_of, note_text, overflow_text
from tests.driving import BFS, DFS, PROBLEM, SUITE, command_json, edited, judged, starting_with, verdicts
from tests.grading import KATA
from tests.styles import GUARDED, LEVELS

RAISED = "import sys\nsys.setrecursionlimit(10**6)\n"
CALL = """\
                for y, x in near:
                    if board[y][x] == "E":
                        reveal(y, x)
"""
THROUGH_C = {
    "any": edited(DFS, CALL, '                any(reveal(y, x) for y, x in near if board[y][x] == "E")\n'),
    "lru_cache": edited(DFS, "        def reveal", "        @lru_cache(None)\n        def reveal"),
    "map": edited(DFS, CALL, '                list(map(lambda p: board[p[0]][p[1]] == "E" and reveal(*p), near))\n'),
}


def overflows(report):
    return {each.shape: each.label for each in report.stack.overflows}


def test_recursion_is_right_and_unsafe_with_the_first_overflow_of_each_shape():
    report = judged(DFS)
    assert verdicts(report) == ("accepted", "unsafe", "within")
    assert set(overflows(report)) == {"square", "winding", "row", "column", "centre"}
    assert overflow_text(report.stack.overflows[0]) == "square boards: fine to 31x31, overflows at 32x32"
    assert report.stack.depth_grows
    assert 2400 < report.stack.max_depth <= 2501


def test_a_needless_raised_limit_is_safe():
    report = judged(RAISED + BFS)
    assert (report.stack.verdict, report.stack.depth_grows, report.stack.max_depth) == ("safe", False, 1)


@pytest.mark.parametrize(
    "text", [RAISED + GUARDED, starting_with("setrecursionlimit(len(board) * len(board[0]) + 50)", DFS)]
)
def test_a_limit_that_is_raised_far_enough(text):
    report = judged(text)
    assert (report.verdict, report.stack.verdict, report.stack.overflows) == ("accepted", "raised_limit", ())


def test_a_limit_that_is_raised_too_little_overflows_later():
    report = judged("import sys\nsys.setrecursionlimit(3000)\n" + DFS)
    assert (report.stack.verdict, overflows(report)["square"]) == ("unsafe", "55x55")


@pytest.mark.slow
def test_recursion_by_level_overflows_on_strips_only():
    text = edited(LEVELS, "    while level:\n", "    def spread(level):\n")
    text = edited(text, "        level = following\n", "        following and spread(following)\n    spread(level)\n")
    assert set(overflows(judged(text))) >= {"row", "column"}
    assert "square" not in overflows(judged(text))


def test_an_overflow_that_the_solution_swallows_still_counts():
    text = edited(DFS, "        reveal(y, x)", "        with suppress(Exception): reveal(y, x)")
    assert verdicts(judged("from contextlib import suppress\n" + text))[:2] == ("accepted", "unsafe")


@pytest.mark.parametrize("name", THROUGH_C)
def test_recursion_through_c_is_right_and_unsafe(name):
    assert verdicts(judged(THROUGH_C[name], profile=GRADING)) == ("accepted", "unsafe", "within")


def test_recursion_through_c_leaves_no_case_unchecked():
    report = judged(starting_with("if len(board) == 50 == click[0] + 1: return []", THROUGH_C["any"]))
    assert report.verdict == "wrong_answer"


@pytest.mark.parametrize("start", ["", RAISED])
def test_runaway_recursion_is_a_runtime_error(start):
    report = judged(start + starting_with("self.updateBoard(board, click)"))
    assert report.verdict == "runtime_error"
    assert "RecursionError" in message_of(report)
    assert len(report_json(report)["correctness"]["failure"]["traceback"].split("\n")) < 5


def test_a_failure_beyond_the_limits_is_only_a_note():
    report = judged(starting_with("[0][(len(board) > 50) + (len(board[0]) > 50)]"))
    assert verdicts(report) == ("accepted", "safe", "within")
    assert "Beyond the problem's limits" in note_text(report.notes[0])


def test_a_failure_on_a_legal_large_board_is_a_rejection():
    report = judged(starting_with("if len(board) == 32 == len(board[0]): return []"))
    assert verdicts(report) == ("wrong_answer", "skipped", "skipped")


def test_running_out_of_time_beyond_the_limits_is_no_rejection():
    report = judged(starting_with("while len(board) == 128: pass"), seconds=0.3, profile=GRADING)
    assert verdicts(report)[:2] == ("accepted", "safe")
    assert any("no rejection" in note_text(note) for note in report.notes)


def test_a_costly_set_up_is_not_made_again_for_each_input():
    text = "TABLE = [n * n % 7 for n in range(5_000_000)]\nCALLS = []\n" + starting_with(
        "CALLS.append(1); print(len(CALLS))"
    )
    source, inputs = load_source(text, "mine.py", PROBLEM.signature), [SUITE.cases[0].input] * 3
    with closing(in_child_processes(source, PROBLEM, Budget(20)).runner()) as runner:
        spared = [outcome.prints for outcome in runner.run(inputs, Mode(fresh=True, unless_costly=True))]
        [fresh] = runner.run(inputs[:1], Mode(fresh=True))
    assert (spared, fresh.prints) == (["1\n", "2\n", "3\n"], "1\n")


def test_a_recursion_that_only_a_case_makes_deep_is_unsafe(tmp_path):
    text = """def longestRun(items):
    def down(left): return down(left - 1) if left else 0
    down(2 * len(items) if len(set(items)) > 1 else len(items) // 100)
    return max((len(list(same)) for _, same in groupby(items)), default=0)
"""
    (tmp_path / "deep.py").write_text(text)
    stack = command_json("run", tmp_path / "deep.py", "--problem", KATA)[1]["stack"]
    assert (stack["verdict"], stack["max_depth"] > 2000) == ("unsafe", True)
