"""Practice, as text and JSON: the list of katas, past attempts, and a mock interview."""

import math
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import PurePath
from typing import Any

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from judge import catalog
from judge.leetcode import listing_in
from judge.model.problem import Problem
from judge.model.report import Report
from judge.practice.coaching import Interview
from judge.practice.history import DAY, PastAttempt, Standing, next_task, recurring_mistakes, standings
from judge.views.as_json import SCHEMA, fields_of
from judge.views.terminal import style_of
from judge.views.text import counted, inert, words

_ADVICE = {
    "finish": "finish {0}. `judge hint {0}` gives a nudge.",
    "improve": "{0} is right, so now make it safe and within its bound. `judge run FILE` says how.",
    "repeat": "{0} is due again. `judge new {0}` gives a fresh file and the statement.",
    "start": "`judge show {0}` for the statement, `judge new {0}` for a file.",
}
_MOST_SHOWN = 20


def print_ladder(console: Console, problems: Sequence[Problem], standings: Sequence[Standing], now: float) -> None:
    """Prints the list of katas. The third column has each method's name, until there is progress to show."""
    has_begun = any(each.attempts for each in standings)
    thirds = (
        [_progress(each, now) for each in standings]
        if has_begun
        else [Text(each.signature.method) for each in problems]
    )
    heading = Text("progress" if has_begun else "method")
    widths = (2, max(len(each.name) for each in problems), max(map(len, [heading, *thirds])))

    def print_row(*cells: str | Text, style: str = "") -> None:
        """Each row is a table, so that a line of the whole width can stand between two."""
        table = Table(*(Column(width=each) for each in widths), "", box=None, pad_edge=False, show_header=False)
        table.add_row(*cells, style=style)
        console.print(table, highlight=False)

    print_row("", "kata", heading, "teaches", style="bold")
    for problem, third in zip(problems, thirds, strict=True):
        print_row(f"{problem.rung:2}", problem.name, third, Text(problem.teaches))
        if listing := listing_in(problem.folder):
            console.print(Text(f"      LeetCode {listing.number}, {listing.title} ({listing.difficulty})", "dim"))
    task = next_task(standings, now)
    advice = _ADVICE[task[0]].format(task[1]) if task else "all are solved, and none is due."
    console.print(Text(f"\nNext: {advice}"))


def _progress(standing: Standing, now: float) -> Text:
    if not standing.due:
        return Text(f"unsolved, {len(standing.attempts)} tried" if standing.attempts else "", "red")
    if flawed := standing.flawed:
        return Text(f"right, not yet {'linear' if flawed.stack == 'safe' else 'safe'}", "yellow")
    if standing.due <= now:
        return Text("solved, due again", "yellow")
    return Text(f"solved, due in {math.ceil((standing.due - now) / DAY)} d", "green")


def ladder_json(problems: Sequence[Problem], standings: Sequence[Standing]) -> dict[str, Any]:
    entries = [
        {
            "name": problem.name,
            "title": problem.title,
            "leetcode": (listing := listing_in(problem.folder)) and listing._asdict(),
            "method": problem.signature.method,
            "teaches": problem.teaches,
            "references": [*catalog.references(problem)],
            "solved": bool(standing.accepted),
            "attempts": len(standing.attempts),
        }
        for problem, standing in zip(problems, standings, strict=True)
    ]
    return {"schema": SCHEMA, "problems": entries}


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
        console.print(Text(f"{_name(standing.kata)}: {_history_summary(standing)}."))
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
                **fields_of(each, "language", "verdict", "stack", "growth", "mistake"),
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


def _history_summary(standing: Standing) -> str:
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


def clock(seconds: float) -> str:
    minutes, rest = divmod(max(0, round(seconds)), 60)
    return f"{minutes}:{rest:02}"


def print_follow_up(console: Console, report: Report) -> None:
    wishes = [] if report.stack.verdict == "safe" else ["survive large inputs on the usual stack"]
    if report.growth.verdict in ("exceeds", "unclear"):
        wishes.append("keep within the bound")
    console.print(Text(f"\nFollow-up: now make it {' and '.join(wishes)}. The clock runs on.", "bold"))


def print_interview(console: Console, interview: Interview) -> None:
    count = counted(len(interview.attempts), "attempt")
    seconds = interview.seconds_to_accepted
    result = "not accepted" if seconds is None else f"accepted in {clock(seconds)}"
    console.print(Text(f"\nThe interview is over: {result}, after {count}.", "bold"))
    if interview.seconds_to_sound not in (None, seconds):
        console.print(Text(f"The follow-up was answered at {clock(interview.seconds_to_sound or 0)}.", "bold"))
    for attempt in interview.attempts:
        report = attempt.report
        mistake = f" ({report.mistake})" if report.mistake else ""
        verdict = (words(report.verdict), style_of(report.verdict))
        console.print(Text.assemble(f"{clock(attempt.seconds):>7}  ", verdict, mistake))
    console.print(Text("\nFollow-up questions", "bold"))
    for number, question in enumerate(interview.questions, 1):
        console.print(Text(f"{number}. {question}"))


def interview_json(interview: Interview) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        "attempts": [{"seconds": each.seconds, "verdict": each.report.verdict} for each in interview.attempts],
        **fields_of(interview, "seconds_to_accepted", "seconds_to_sound", "questions"),
    }
