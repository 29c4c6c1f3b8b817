"""Past attempts, as text and as JSON."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import PurePath
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from judge.practice.history import PastAttempt
from judge.practice.standing import DAY, Standing, recurring_mistakes, standings
from judge.views.as_json import SCHEMA
from judge.views.terminal import style_of
from judge.views.text import inert, words

_MOST_SHOWN = 20


def print_history(console: Console, attempts: Sequence[PastAttempt], in_full: bool) -> None:
    shown = attempts if in_full else attempts[-_MOST_SHOWN:]
    table = Table("", "when", "kata", "language", "result", box=None, pad_edge=False)
    for each in shown:
        when = datetime.fromtimestamp(each.time).strftime("%Y-%m-%d %H:%M")
        table.add_row(str(each.number), when, Text(_name(each.kata)), Text(inert(each.language)), _result(each))
    console.print(table, highlight=False)
    if len(shown) < len(attempts):
        console.print(Text(f"These are the last {len(shown)} of {len(attempts):,}. Name a kata to see all of its own."))
    console.print()
    for standing in _by_kata(attempts):
        console.print(Text(f"{_name(standing.kata)}: {_summary(standing)}."))
    if mistakes := recurring_mistakes(attempts):
        listed = ", ".join(f"{inert(mistake)} ({count} times)" for mistake, count in mistakes)
        console.print(Text(f"Mistakes that recur: {listed}."))
    console.print(Text(f"\nNext: `judge history --show {attempts[-1].number}` prints the code of that attempt."))


def history_json(attempts: Sequence[PastAttempt]) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        "attempts": [
            {
                "number": each.number,
                "problem": each.kata,
                "time": datetime.fromtimestamp(each.time, UTC).isoformat(timespec="seconds"),
                "language": each.language,
                "verdict": each.verdict,
                "stack": each.stack,
                "growth": each.growth,
                "mistake": each.mistake,
            }
            for each in attempts
        ],
        "seconds_to_accepted": {each.kata: each.seconds_to_accepted for each in _by_kata(attempts)},
        "recurring_mistakes": dict(recurring_mistakes(attempts)),
    }


def _by_kata(attempts: Sequence[PastAttempt]) -> list[Standing]:
    return standings(list(dict.fromkeys(each.kata for each in attempts)), attempts)


def _name(kata: str) -> str:
    return inert(PurePath(kata).name)


def _result(attempt: PastAttempt) -> Text:
    details = [attempt.stack, attempt.growth] if attempt.is_accepted else [attempt.mistake or ""]
    rest = "".join(f", {words(each)}" for each in details if each not in ("", "skipped"))
    return Text.assemble((inert(words(attempt.verdict)), style_of(attempt.verdict)), inert(rest))


def _summary(standing: Standing) -> str:
    if standing.seconds_to_accepted is None:
        return f"not accepted yet, after {len(standing.attempts)} tried"
    if standing.tries_to_accepted == 1:
        return "accepted at the first attempt"
    return f"accepted at attempt {standing.tries_to_accepted}, {_span(standing.seconds_to_accepted)} after the first"


def _span(seconds: float) -> str:
    for length, unit in (DAY, "days"), (3600, "hours"), (60, "minutes"):
        if seconds >= 2 * length:
            return f"{seconds / length:.0f} {unit}"
    return f"{seconds:.0f} s"
