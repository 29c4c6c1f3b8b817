"""A time limit is foreseen from counted work, and decided by a real run."""

import pytest

from judge.checks.options import GRADING, SCORING
from judge.runners.child_runner import ChildRunner
from tests.driving import BFS, SAMPLES, SUITE, edited, judged, line_of, verdicts


def scanning(condition="True", then="pass"):
    """A BFS that walks all that it has seen at each cell, on the boards that meet the condition."""
    scan = f"if {condition}:\n                for each in seen:\n                    pass\n            "
    text = edited(BFS, "r, c = queue.popleft()", scan + "r, c = queue.popleft()")
    return edited(text, "        queue, seen =", f"        {then}\n        queue, seen =")


@pytest.fixture
def late_runs(monkeypatch):
    """The runs that have used up the limit that these tests set."""
    late, run = [], ChildRunner.run

    def watched(runner, inputs, mode):
        for outcome in run(runner, inputs, mode):
            late.extend([mode] * (outcome.ending == "out_of_time" and mode.seconds == 0.15))
            yield outcome

    monkeypatch.setattr(ChildRunner, "run", watched)
    return late


SLOW = edited(scanning(), "for each in seen:", "for each in [*seen] * 10:")


def test_one_run_decides_a_foreseen_limit(late_runs):
    report = judged(SLOW, seconds=0.15)
    assert (report.verdict, len(late_runs)) == ("time_limit", 1)
    assert report.correctness.failure.trial.outcome.error.message == "used more than 0.15 s of CPU"
    assert report.line == line_of(SLOW, "for each in")


def test_a_solution_that_is_slow_only_on_small_boards_is_accepted():
    assert verdicts(judged(scanning("rows * cols <= 256")))[0] == "accepted"


@pytest.mark.slow
def test_nothing_is_told_of_a_foreseen_limit_that_the_run_does_not_reach():
    waits = "import time; time.sleep(1.5 * (rows == 50 and board[-1][-1] == 'M' and click == [0, 0]))"
    told = []
    report = judged(scanning("rows * cols <= 256", waits), profile=GRADING, on_rejection=told.append)
    assert (report.verdict, told) == ("accepted", [])


def test_a_wrong_answer_goes_before_a_foreseen_limit():
    text = edited(SLOW, "return board\n\n", "return board\n        if (rows, cols) == (4, 9):\n            return []\n")
    assert judged(text, seconds=0.15).verdict == "wrong_answer"


@pytest.mark.slow
def test_a_foreseen_limit_is_reported_alike_with_and_without_threads():
    def facts(report):
        correctness, failure = report.correctness, report.correctness.failure
        return (
            report.verdict,
            report.line,
            correctness.passed,
            failure.trial.input,
            failure.findings,
            report.leads.repair,
        )

    assert facts(judged(SLOW, seconds=0.15, profile=GRADING)) == facts(judged(SLOW, seconds=0.15, profile=SCORING))


@pytest.mark.slow
def test_the_edits_of_a_slow_and_wrong_solution_wait_for_the_limit_only_once(late_runs):
    slow = edited(BFS, "not in seen:", "not in [*seen] * 9:")
    report = judged(edited(slow, "str(mines)", "mines"), seconds=0.15, profile=GRADING)
    assert report.verdict == "wrong_answer"
    assert len(late_runs) in (1, 2)  # the solution's own run may end before it is called off


@pytest.mark.slow
def test_a_foreseen_limit_is_explained_on_a_small_case_that_runs_away():
    original = (SAMPLES.parent / "slips" / "third" / "minesweeper_queue_seen.py").read_text()
    report = judged(
        edited(original, "                    seen.add(cell)\n", ""), seconds=0.3, suite=SUITE, profile=GRADING
    )
    assert ([each.kind for each in report.findings], bool(report.leads.repair)) == (["queued-twice"], True)
