"""Speed as ratios, taken side by side. See docs/performance.md for the command."""

import copy
import runpy
import statistics
import subprocess
import sys
import time
from pathlib import Path

import pytest

from judge.catalog import references
from tests.driving import JUDGE, PROBLEM

FLOOR = [sys.executable, Path(__file__).parent / "floor.py"]
MISTAKES = sorted((PROBLEM.folder / "mistakes").glob("*.py"))


def wall_seconds(words):
    started = time.perf_counter()
    assert subprocess.run(words, stdout=subprocess.DEVNULL).returncode in (0, 1)
    return time.perf_counter() - started


def side_by_side(benchmark, words, yardstick, rounds):
    """Run the two commands in turn, and record the ratio of their medians."""
    others = []
    benchmark.pedantic(
        wall_seconds, setup=lambda: (others.append(wall_seconds(yardstick)), ((words,), {}))[1], rounds=rounds
    )
    ratio = benchmark.stats["median"] / statistics.median(others)
    benchmark.extra_info["ratio"] = ratio
    print(f"\n{benchmark.name}: {benchmark.stats['median']:.2f} s, {ratio:.2f}x the yardstick")


@pytest.mark.parametrize("name", references(PROBLEM))
def test_reference_on_a_full_cascade(benchmark, name):
    solve = runpy.run_path(references(PROBLEM)[name])["Solution"]().updateBoard
    arguments = PROBLEM.shapes[0].build(30)
    answer = benchmark.pedantic(solve, setup=lambda: ((), copy.deepcopy(arguments)), rounds=200)
    assert answer == PROBLEM.oracle(**arguments)


@pytest.mark.parametrize("name", references(PROBLEM))
def test_run_against_the_floor(benchmark, name):
    side_by_side(benchmark, [JUDGE, "run", name], FLOOR, rounds=15)


@pytest.mark.parametrize("path", MISTAKES, ids=lambda path: path.stem)
def test_mistake_against_a_right_run(benchmark, path):
    side_by_side(benchmark, [JUDGE, "run", path], [JUDGE, "run", "bfs"], rounds=3)


def test_compare_against_three_single_runs(benchmark):
    names = list(references(PROBLEM))
    singles = ["sh", "-c", 'for name in "$@"; do "$0" run "$name"; done', JUDGE, *names]
    side_by_side(benchmark, [JUDGE, "compare", *names], singles, rounds=7)
