"""Generation and solving beside their peers, and the bias of each no-guess method."""

import shutil
import subprocess
import time
from collections import Counter
from statistics import mean, median

import ms_toollib
import pytest

from judge.mines import Grid, Position, generate, probabilities
from judge.mines.playout import Playout

EXPERT = Grid(16, 30)


def times_as_fast(benchmark, ours, theirs):
    others = []

    def time_theirs():
        started = time.perf_counter()
        theirs()
        others.append(time.perf_counter() - started)

    benchmark.pedantic(ours, setup=time_theirs, rounds=3)
    own = benchmark.stats["median"]
    print(f"\n{benchmark.name}: {own:.2f} s, {median(others) / own:.1f}x as fast as the yardstick")


def test_rejection_against_ms_toollib(benchmark):
    times_as_fast(
        benchmark,
        lambda: [generate(EXPERT, 99, seed, no_guess="rejection") for seed in range(500)],
        lambda: [ms_toollib.laymine_solvable(16, 30, 99, 8, 15) for _ in range(500)],
    )


def test_repair_against_sgt_mines(benchmark):
    program = shutil.which("sgt-mines") or shutil.which("/usr/games/sgt-mines") or pytest.skip("needs sgt-puzzles")
    times_as_fast(
        benchmark,
        lambda: [generate(EXPERT, 99, seed, no_guess="repair") for seed in range(2000)],
        lambda: subprocess.run([program, "--generate", "2000", "30x16n99#1"], capture_output=True, check=True),
    )


def test_probabilities_against_ms_toollib(benchmark):
    """On expert positions where pairs of numbers find nothing more."""
    positions = []
    for board in (generate(EXPERT, 99, seed) for seed in range(500)):
        playout = Playout(EXPERT, board.mine_set, 1 << board.click)
        positions += [] if playout.run("pairs") else [Position.of(board, playout.opened)]
    views = [[[each.shown.get(r * 30 + c, 10) for c in range(30)] for r in range(16)] for each in positions]
    times_as_fast(
        benchmark,
        lambda: [probabilities(each) for each in positions],
        lambda: [ms_toollib.cal_probability_enum(each, 99) for each in views],
    )


@pytest.mark.parametrize("method", [None, "rejection", "constructive", "repair"])
def test_bias(method):
    boards = [generate(EXPERT, 99, seed, no_guess=method) for seed in range(1000)]
    on_rim = mean(sum(len(EXPERT.neighbours(mine)) < 8 for mine in board.mines) for board in boards)
    playouts = [Playout(EXPERT, board.mine_set, 1 << board.click) for board in boards]
    rules = Counter(each.hardest if each.run("exact") else "guess" for each in playouts)
    assert method is None or not rules["guess"]
    three_bv = mean(board.three_bv for board in boards)
    opening = mean(board.opening(board.click).bit_count() for board in boards)
    print(f"\n{method}: 3BV {three_bv:.1f}, rim {on_rim:.1f}, opening {opening:.1f}, {dict(rules)}")
