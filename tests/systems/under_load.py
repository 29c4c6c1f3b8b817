"""Judges each of some files many times beside 8 busy processes, and checks that the reports are equal.

`under_load.py ROUNDS`. The first C++ build, headers and all, happens under that load too.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

MISJUDGED = Path(__file__).resolve().parent.parent / "data" / "misjudged"
BUSY = 8
MEASURED = ("seconds", "reference_seconds", "peak_memory")


def report_of(file, cache):
    words = [sys.executable, "-m", "judge", "run", str(file), "--json"]
    done = subprocess.run(words, capture_output=True, env=os.environ | {"XDG_CACHE_HOME": cache})
    report = json.loads(done.stdout, object_hook=lambda fields: {k: v for k, v in fields.items() if k not in MEASURED})
    assert report["verdict"] == "accepted", report
    return json.dumps(report)


def main(rounds):
    files = {MISJUDGED / "big_thread.py": rounds, MISJUDGED / "remove_last.java": rounds, "bfs.cpp": 2}
    busy = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(BUSY)]
    try:
        with tempfile.TemporaryDirectory() as cache:
            for file, count in files.items():
                reports = {report_of(file, cache) for _ in range(count)}
                assert len(reports) == 1, reports
                print(f"{Path(file).name}: {count} equal reports", flush=True)
    finally:
        for each in busy:
            each.kill()


if __name__ == "__main__":
    main(int(sys.argv[1]))
