"""Runs the judge's command, and writes the seconds of each of its phases to a file.

    python tests/benchmarks/phases.py OUT.json run mine.py

A thread looks at the main one every few milliseconds, so the judge needs no timers and is imported as it always is.
"""

import json
import sys
import threading
import time
from collections import Counter
from pathlib import Path

_LOOK_SECONDS = 0.004
# The innermost of these functions names the phase.
PHASES = {
    "judge_text": "reading and building",
    "_every_check": "hard cases and large inputs",
    "_make_forecast": "the forecast",
    "explained": "waiting for the run in earnest",
    "locate": "leads",
    "go_on": "cases",
    "_runaway": "named mistakes",
    "check_properties": "cases",
    "cross_checked": "the clock's cross-check",
    "wrong_smaller_case": "a wrong answer instead",
    "study": "shrinking",
    "diagnose": "named mistakes",
    "_busy_loop": "the busy loop",
    "findings_of_failure": "findings",
    "_with_waste": "findings",
    "_repairs": "screening edits",
    "_failing_case": "judging repairs",
}
_HOLD_OTHERS = ("_failing_case",)


def phase_of(frame):
    names = []
    while frame:
        names.append(frame.f_code.co_name)
        frame = frame.f_back
    known = [name for name in names if name in _HOLD_OTHERS] or [name for name in names if name in PHASES]
    return PHASES[known[0]] if known else "start and end"


def keep_looking(seconds, main_thread):
    last = time.perf_counter()
    while True:
        time.sleep(_LOOK_SECONDS)
        now = time.perf_counter()
        seconds[phase_of(sys._current_frames().get(main_thread))] += now - last
        last = now


if __name__ == "__main__":
    out, seconds = Path(sys.argv.pop(1)), Counter()
    threading.Thread(target=keep_looking, args=(seconds, threading.get_ident()), daemon=True).start()
    from judge.cli import main

    try:
        main()
    finally:
        out.write_text(json.dumps(dict(seconds)))
