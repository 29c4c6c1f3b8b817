"""`judge run --watch`, with or without the clock of a mock interview."""

import contextlib
import gc
import json
import time
from collections.abc import Callable, Generator
from functools import cache
from pathlib import Path

import watchfiles
from rich.console import Console
from rich.live import Live
from rich.text import Text

from judge.model.errors import InputError
from judge.model.problem import Problem
from judge.model.report import Report
from judge.practice.coaching import Attempt, load_coaching, sum_up
from judge.sources.solution_file import read_solution
from judge.views.as_json import SCHEMA
from judge.views.practice import clock, interview_json, print_follow_up, print_interview
from judge.views.text import inert

_TICK_MILLISECONDS = 500
_QUIET_MILLISECONDS = 10  # without a write, after which judging begins
# An editor may empty the file, remove it, or write it in pieces. So nothing is shown of a save before this time is up.
_SETTLE_SECONDS = 0.1
# Judges a text. It calls the first function before it shows or records anything, and the second now and then.
Judge = Callable[[str, Callable[[], None], Callable[[], None]], Report]


class _Superseded(Exception):
    """The file has changed since this save."""


class _Save:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen = time.monotonic()
        self._stamp = _stamp(path)

    @property
    def is_current(self) -> bool:
        return _stamp(self.path) == self._stamp

    def check_in(self) -> None:
        if not self.is_current:
            raise _Superseded

    def confirm(self) -> None:
        time.sleep(max(0, self._seen + _SETTLE_SECONDS - time.monotonic()))
        self.check_in()


def keep_judging(
    path: Path, judge: Judge, problem: Problem, minutes: float | None, follow_up: bool, as_json: bool
) -> int:
    console = Console(stderr=as_json)
    started = time.monotonic()
    attempts: list[Attempt] = []

    def status() -> Text:
        left = f"{clock(minutes * 60 - (time.monotonic() - started))} left. " if minutes else ""
        return Text(f"{left}Watching {inert(path.name)}; Ctrl-C stops.", "bold")

    live = Live(console=console, auto_refresh=False, transient=True, redirect_stdout=False, redirect_stderr=False)
    with contextlib.suppress(KeyboardInterrupt), contextlib.closing(_saves(path)) as all_saves:
        try:
            for save in all_saves:
                seconds = time.monotonic() - started
                if minutes and seconds > minutes * 60:
                    break
                if save:
                    live.stop()
                    try:
                        report = _judge_or_explain(save, judge, console, as_json)
                    except _Superseded:
                        continue
                    if report:
                        if not attempts or report.lines != attempts[-1].report.lines:
                            attempts.append(Attempt(seconds, report))
                        if minutes and report.passes(strict=follow_up):
                            break
                        if minutes and report.verdict == "accepted":
                            print_follow_up(console, report)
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


def _judge_or_explain(save: _Save, judge: Judge, console: Console, as_json: bool) -> Report | None:
    @cache
    def before_showing() -> None:
        save.confirm()
        console.rule(time.strftime("%H:%M:%S"), characters="-")

    try:
        return judge(read_solution(save.path), before_showing, save.check_in)
    except InputError as error:
        before_showing()
        if as_json:
            print(json.dumps({"schema": SCHEMA, "error": str(error)}), flush=True)
        else:
            console.print(Text(inert(str(error))))
        return None


def _saves(path: Path) -> Generator[_Save | None, None, None]:
    """Yields the file as it is now and after each save, and None on each tick in between."""
    # The folder is watched, since an editor that saves by renaming replaces the file itself.
    changes = watchfiles.watch(
        path.resolve().parent,
        recursive=False,
        watch_filter=None,
        debounce=200,
        step=_QUIET_MILLISECONDS,
        rust_timeout=_TICK_MILLISECONDS,
        yield_on_timeout=True,
    )
    yield (last := _Save(path))
    for _ in changes:
        yield None if last.is_current else (last := _Save(path))


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
