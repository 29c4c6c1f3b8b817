"""`judge run --watch`, with or without the clock of a mock interview."""

import contextlib
import gc
import json
import time
from collections.abc import Callable, Generator
from pathlib import Path
from typing import NamedTuple

import watchfiles
from rich.console import Console
from rich.live import Live
from rich.text import Text

from judge.model.errors import InputError
from judge.model.problem import Problem
from judge.model.report import Report
from judge.practice.coaching import load_coaching
from judge.practice.interview import Attempt, sum_up
from judge.sources.solution_file import read_solution
from judge.views.as_json import SCHEMA
from judge.views.interview import clock, interview_json, print_interview
from judge.views.text import inert

_TICK_MILLISECONDS = 500
# An editor may empty or remove the file for a moment while it saves.
_SETTLE_SECONDS = 0.1
_QUIET_MILLISECONDS = 10  # without a write, after which a save is taken to be whole


def keep_judging(
    path: Path, judge: Callable[[str], Report], problem: Problem, minutes: float | None, as_json: bool
) -> int:
    console = Console(stderr=as_json)
    started = time.monotonic()
    attempts: list[Attempt] = []

    def status() -> Text:
        left = f"{clock(minutes * 60 - (time.monotonic() - started))} left. " if minutes else ""
        return Text(f"{left}Watching {inert(path.name)}; Ctrl-C stops.", "bold")

    live = Live(console=console, auto_refresh=False, transient=True, redirect_stdout=False, redirect_stderr=False)
    with contextlib.suppress(KeyboardInterrupt), contextlib.closing(_versions(path)) as versions:
        try:
            for version in versions:
                seconds = time.monotonic() - started
                if minutes and seconds > minutes * 60:
                    break
                if version is not None:
                    live.stop()
                    console.rule(time.strftime("%H:%M:%S"), characters="-")
                    if report := _judge_or_explain(version, judge, console, as_json):
                        attempts.append(Attempt(seconds, report))
                        if minutes and report.verdict == "accepted":
                            break
                    gc.collect()  # now, and not in the middle of the next run
                    if console.is_terminal:
                        live.start()
                    else:
                        console.print(status())
                live.update(status(), refresh=True)
        finally:
            live.stop()

    if not minutes:
        return 0
    interview = sum_up(attempts, load_coaching(problem))
    if as_json:
        print(json.dumps(interview_json(interview)))
    else:
        print_interview(console, interview)
    return 1 if interview.seconds_to_accepted is None else 0


def _judge_or_explain(
    version: str | InputError, judge: Callable[[str], Report], console: Console, as_json: bool
) -> Report | None:
    try:
        if isinstance(version, InputError):
            raise version
        return judge(version)
    except InputError as error:
        if as_json:
            print(json.dumps({"schema": SCHEMA, "error": str(error)}), flush=True)
        else:
            console.print(Text(inert(str(error))))
        return None


def _versions(path: Path) -> Generator[str | InputError | None, None, None]:
    """The file now and after each save, and None on each tick in between."""
    seen = _stamp(path)
    yield _read(path)
    # The folder is watched, since an editor that saves by renaming replaces the file itself.
    folder = path.resolve().parent
    changes = watchfiles.watch(
        folder,
        recursive=False,
        watch_filter=None,
        debounce=200,
        step=_QUIET_MILLISECONDS,
        rust_timeout=_TICK_MILLISECONDS,
        yield_on_timeout=True,
    )
    for _ in changes:
        if (stamp := _stamp(path)) != seen:
            if not stamp or not stamp.size:
                time.sleep(_SETTLE_SECONDS)
            version = _read(path)
            if _stamp(path) == stamp:
                seen = stamp
                yield version
                continue
        yield None


class _Stamp(NamedTuple):
    inode: int
    size: int
    modified: int


def _stamp(path: Path) -> _Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return _Stamp(status.st_ino, status.st_size, status.st_mtime_ns)


def _read(path: Path) -> str | InputError:
    try:
        return read_solution(path)
    except InputError as error:
        return error
