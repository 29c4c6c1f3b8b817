"""Speed as ratios, taken side by side. See docs/performance.md for the command."""

import contextlib
import copy
import itertools
import runpy
import shutil
import statistics
import time

import psutil
import pytest

from judge.catalog import Mistake, ladder, references
from tests.benchmarks.timing import FLOOR, side_by_side, wall_seconds
from tests.driving import JUDGE, PROBLEM, SAMPLES

MISTAKES = sorted((PROBLEM.folder / "mistakes").glob("*.py"))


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
    verdict = Mistake(path.stem, path.read_text()).verdict
    side_by_side(benchmark, [JUDGE, "run", path], [JUDGE, "run", "bfs"], rounds=3, verdict=verdict)


def test_compare_against_three_single_runs(benchmark):
    names = list(references(PROBLEM))
    singles = ["sh", "-c", 'for name in "$@"; do "$0" run "$name" || exit; done', JUDGE, *names]
    side_by_side(benchmark, [JUDGE, "compare", *names], singles, rounds=7)


@pytest.mark.parametrize("students", [120, 1200])
def test_grade_against_the_floor(benchmark, students, tmp_path):
    """The samples in turn: right, slow, wrong, endless and broken files."""
    samples = sorted(path for path in SAMPLES.iterdir() if path.suffix != ".tsv")
    (tmp_path / "class").mkdir()
    for number, sample in zip(range(students), itertools.cycle(samples)):
        shutil.copy(sample, tmp_path / "class" / f"{number}{sample.suffix}")
    peak = 0

    def grade():
        nonlocal peak
        judge = psutil.Popen([JUDGE, "grade", tmp_path / "class", "--out", tmp_path / "out", "--jobs", "2"])
        while judge.poll() is None:
            with contextlib.suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [judge, *judge.children()]))
            time.sleep(0.2)
        assert judge.returncode == 0

    floors = [wall_seconds(FLOOR) for _ in range(9)]
    benchmark.pedantic(grade)
    floors += [wall_seconds(FLOOR) for _ in range(9)]
    ratio = benchmark.stats["median"] / statistics.median(floors)
    print(f"\n{benchmark.name}: {benchmark.stats['median']:.1f} s, {ratio:.0f}x the yardstick, {peak >> 20} MB")


@pytest.mark.parametrize("language", ["java", "cpp", "c"])
def test_warm_run_against_a_compile_and_two_python_runs(benchmark, language, tmp_path):
    """The bare compile has LeetCode's headers and flags, and makes a program."""
    before, after, compiler = {
        "java": ("import java.util.*;", "", "javac -d ."),
        "cpp": (
            "#include <bits/stdc++.h>\nusing namespace std;",
            "int main() { vector<vector<char>> b; vector<int> c; Solution().updateBoard(b, c); }",
            "c++ -std=c++20 -O2 -fsanitize=address",
        ),
        "c": ("#include <stdlib.h>", "int main(void) {}", "cc -O2 -fsanitize=address"),
    }[language]
    text = references(PROBLEM)["bfs"].with_suffix(f".{language}").read_text()
    (tmp_path / f"Solution.{language}").write_text(f"{before}\n{text}\n{after}\n")
    allowance = [
        "sh",
        "-c",
        f'cd "$1" && {compiler} Solution.{language} && "$0" run bfs && "$0" run bfs',
        JUDGE,
        tmp_path,
    ]
    wall_seconds([JUDGE, "run", f"bfs.{language}"])
    side_by_side(benchmark, [JUDGE, "run", f"bfs.{language}"], allowance, rounds=5)


@pytest.mark.parametrize("problem", ladder(), ids=lambda problem: problem.name)
def test_kata_against_the_floor(benchmark, problem):
    side_by_side(benchmark, [JUDGE, "run", problem.reference, "--problem", problem.name], FLOOR, rounds=5)
