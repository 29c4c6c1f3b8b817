"""Where the time goes on people's own files, and whether their reports have changed. See docs/reference/performance.md.

python -m tests.benchmarks.folder FOLDER --keep before.jsonl
python -m tests.benchmarks.folder FOLDER --compare before.jsonl
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.benchmarks.timing import BASELINE, wall_seconds

_SUFFIXES = (".py", ".java", ".cpp", ".c")
_FILES_BETWEEN_BASELINES = 8
_BY_THE_CLOCK = ("timings", "points", "peak_memory")


def judged(file):
    with tempfile.TemporaryDirectory() as scratch:
        phases = Path(scratch, "phases.json")
        words = [sys.executable, Path(__file__).with_name("phases.py"), phases, "run", file, "--json", "--fix"]
        started = time.perf_counter()
        done = subprocess.run(words, capture_output=True, text=True)
        seconds = time.perf_counter() - started
        return {"seconds": seconds, "phases": json.loads(phases.read_text()), "report": json.loads(done.stdout)}


def runs_of(files):
    baselines = [wall_seconds(BASELINE) for _ in range(2)]
    for number, file in enumerate(files):
        if number % _FILES_BETWEEN_BASELINES == 0:
            baselines.append(wall_seconds(BASELINE))
        yield {"file": str(file), "baseline": statistics.median(baselines[-3:]), **judged(file)}


def differences(old, new, path=""):
    """Where two reports differ, apart from times and memory."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in sorted((old.keys() | new.keys()) - {*_BY_THE_CLOCK}):
            yield from differences(old.get(key), new.get(key), f"{path}.{key}")
    elif old != new:
        yield f"{path}: {old!r:.200} -> {new!r:.200}"


def sum_up(title, runs):
    ratios = sorted(run["seconds"] / run["baseline"] for run in runs)
    median, decile = statistics.median(ratios), ratios[len(ratios) * 9 // 10]
    print(f"\n{len(runs)} {title}, in baselines: median {median:.1f}, ninth decile {decile:.1f}, most {ratios[-1]:.1f}")
    phases = Counter()
    for run in runs:
        phases.update({name: seconds / run["baseline"] / len(runs) for name, seconds in run["phases"].items()})
    for name, mean in phases.most_common():
        print(f"  {mean:5.2f} on average: {name}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", type=Path, nargs="+", help="solutions, or folders of them")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth file")
    parser.add_argument("--keep", type=Path, help="add each run to this file")
    parser.add_argument("--compare", type=Path, help="print how each report differs from the one kept there")
    given = parser.parse_args()
    files = [file for path in given.paths for file in (path, *sorted(path.rglob("*"))) if file.suffix in _SUFFIXES]
    kept = map(json.loads, given.compare.read_text().splitlines()) if given.compare else ()
    earlier, by_verdict = {run["file"]: run["report"] for run in kept}, {"accepted": [], "rejected": []}
    for run in runs_of(files[:: given.every]):
        verdict = run["report"].get("verdict")
        if verdict not in (None, "compile_error"):
            by_verdict["accepted" if verdict == "accepted" else "rejected"].append(run)
        for difference in differences(earlier.get(run["file"], run["report"]), run["report"]):
            print(run["file"], difference, flush=True)
        if given.keep:
            with given.keep.open("a") as keep:
                print(json.dumps(run), file=keep)
    for title, runs in by_verdict.items():
        if runs:
            sum_up(title, runs)
