"""Wall times of whole commands."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

FLOOR = [sys.executable, Path(__file__).parent / "floor.py"]


def wall_seconds(words, verdict=None):
    """A command must succeed, or end in the rejection that is expected of it."""
    started = time.perf_counter()
    done = subprocess.run(words, capture_output=True, text=True)
    seconds = time.perf_counter() - started
    assert (done.returncode, done.stderr) == (1 if verdict else 0, "")
    assert not verdict or done.stdout.startswith(verdict.upper().replace("_", " "))
    return seconds


def side_by_side(benchmark, words, yardstick, rounds, verdict=None):
    """Run the two commands in turn, and record the ratio of their medians."""
    others = []
    benchmark.pedantic(
        lambda: wall_seconds(words, verdict), setup=lambda: others.append(wall_seconds(yardstick)), rounds=rounds
    )
    ratio = benchmark.stats["median"] / statistics.median(others)
    benchmark.extra_info["ratio"] = ratio
    print(f"\n{benchmark.name}: {benchmark.stats['median']:.2f} s, {ratio:.2f}x the yardstick")
