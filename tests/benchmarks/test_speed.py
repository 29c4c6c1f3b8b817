"""Speed as ratios, taken side by side. See docs/reference/performance.md for the command."""

import contextlib
import copy
import csv
import faulthandler
import itertools
import json
import random
import runpy
import statistics
import subprocess
import time

import psutil
import pytest

from judge.catalog import ladder, references
from tests.benchmarks.timing import BASELINE, Draft, beside, side_by_side, wall_seconds
from tests.driving import JUDGE, PROBLEM, SAMPLES, starting_with

REFERENCES = references(PROBLEM)["bfs"].parent
SLIPS = SAMPLES.parent / "slips"
SLOW = {
    "exponential": (SAMPLES / "queued_twice.py").read_text(),
    "never ends": starting_with("while click[0] >= 0:\n    turns = 1"),
    "takes all memory": starting_with("kept = []\nwhile True:\n    kept.append([0] * 100_000)"),
}


@pytest.mark.parametrize("name", references(PROBLEM))
def test_reference_on_a_full_cascade(benchmark, name):
    solve = runpy.run_path(references(PROBLEM)[name])["Solution"]().updateBoard
    arguments = PROBLEM.shapes[0].build(30)
    answer = benchmark.pedantic(solve, setup=lambda: ((), copy.deepcopy(arguments)), rounds=200)
    assert answer == PROBLEM.oracle(**arguments)


def run_against_the_baseline(benchmark, original, folder, rounds, verdict=None):
    draft = Draft(original, folder)
    side_by_side(benchmark, [JUDGE, "run", draft.path], BASELINE, rounds, verdict, before=draft.save)


@pytest.mark.parametrize("name", ["bfs.py", "dfs_recursive.py", "bfs.java", "bfs.cpp", "bfs.c"])
def test_run(benchmark, name, tmp_path):
    run_against_the_baseline(benchmark, REFERENCES / name, tmp_path, rounds=21 if name.endswith(".py") else 9)


@pytest.mark.parametrize("problem", [each for each in ladder() if each is not PROBLEM], ids=lambda each: each.name)
def test_kata(benchmark, problem, tmp_path):
    run_against_the_baseline(benchmark, references(problem)[problem.reference], tmp_path, rounds=9)


def slow_file(name, folder):
    (folder / "slow.py").write_text(SLOW[name])
    return folder / "slow.py"


@pytest.mark.parametrize("name", SLOW)
def test_slow_with_its_line(benchmark, name, tmp_path):
    verdict = "memory_limit" if name == "takes all memory" else "time_limit"
    run_against_the_baseline(benchmark, slow_file(name, tmp_path), tmp_path, rounds=5, verdict=verdict)


def test_runaway_until_its_verdict(benchmark, tmp_path):
    draft, judges = Draft(SAMPLES / "queued_twice.py", tmp_path), []

    def finish():
        for judge in judges:
            judge.communicate()
        judges.clear()

    def first_line():
        judges.append(subprocess.Popen([JUDGE, "run", draft.path], stdout=subprocess.PIPE, text=True))
        assert judges[0].stdout.readline().startswith("TIME LIMIT")

    beside(benchmark, first_line, BASELINE, rounds=5, before=draft.save, after=finish)


def test_watch(benchmark, tmp_path):
    draft = Draft(REFERENCES / "bfs.py", tmp_path)

    def read_report():
        lines = list(itertools.takewhile(lambda line: not line.startswith("Watching"), judge.stdout))
        assert lines[1].startswith("ACCEPTED")

    def save_and_read():
        draft.save()
        read_report()

    with subprocess.Popen([JUDGE, "run", draft.path, "--watch"], stdout=subprocess.PIPE, text=True) as judge:
        try:
            read_report()
            beside(benchmark, save_and_read, BASELINE, rounds=21)
        finally:
            judge.terminate()


def test_compare_against_three_single_runs(benchmark):
    names = list(references(PROBLEM))
    singles = ["sh", "-c", 'for name in "$@"; do "$0" run "$name" || exit; done', JUDGE, *names]
    side_by_side(benchmark, [JUDGE, "compare", *names], singles, rounds=7)


def hand_in(students, folder):
    """Right solutions in all the styles that there are, and for every fourth student a slip. No two files are equal."""
    right = [*sorted(SLIPS.glob("*/minesweeper_*.py")), *references(PROBLEM).values()]
    slips = [
        (index.parent / slip["file"]).read_text().replace(slip["old"], slip["new"])
        for index in sorted(SLIPS.glob("*/slips.json"))
        for slip in json.loads(index.read_text())
        if slip["file"].startswith("minesweeper")
    ]
    wrong = itertools.cycle(random.Random(0).sample(slips, 30))
    rights = itertools.cycle([right[index % len(right)].read_text() for index in range(90)])
    folder.mkdir()
    for number in range(students):
        (folder / f"{number}.py").write_text(f"{next(rights if number % 4 else wrong)}\nSTUDENT = {number}\n")


@pytest.mark.parametrize("students", [120, 1200])
def test_grade(benchmark, students, tmp_path):
    faulthandler.cancel_dump_traceback_later()  # the large class takes longer than pytest's limit for a hang
    hand_in(students, tmp_path / "class")
    peak = 0

    def grade():
        nonlocal peak
        judge = psutil.Popen([JUDGE, "grade", tmp_path / "class", "--out", tmp_path / "out", "--jobs", "2"])
        while judge.poll() is None:
            with contextlib.suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [judge, *judge.children()]))
            time.sleep(0.2)
        assert judge.returncode == 0

    baselines = [wall_seconds(BASELINE) for _ in range(9)]
    benchmark.pedantic(grade)
    baselines += [wall_seconds(BASELINE) for _ in range(9)]
    with (tmp_path / "out" / "grades.csv").open(encoding="utf-8-sig") as grades:
        assert sum(row["verdict"] == "accepted" for row in csv.DictReader(grades)) == students * 3 // 4
    ratio = benchmark.stats["median"] / statistics.median(baselines)
    print(f"\n{benchmark.name}: {benchmark.stats['median']:.1f} s, {ratio:.0f}x the yardstick, {peak >> 20} MB")
