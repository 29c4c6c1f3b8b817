"""The clock and the summary of a mock interview."""

from typing import Any

from rich.console import Console
from rich.text import Text

from judge.model.report import Report
from judge.practice.interview import Interview
from judge.views.as_json import SCHEMA
from judge.views.terminal import style_of
from judge.views.text import words


def clock(seconds: float) -> str:
    minutes, rest = divmod(max(0, round(seconds)), 60)
    return f"{minutes}:{rest:02}"


def print_follow_up(console: Console, report: Report) -> None:
    wishes = [] if report.stack.verdict == "safe" else ["survive large inputs on the usual stack"]
    if report.growth.verdict in ("exceeds", "unclear"):
        wishes.append("keep within the bound")
    console.print(Text(f"\nFollow-up: now make it {' and '.join(wishes)}. The clock runs on.", "bold"))


def print_interview(console: Console, interview: Interview) -> None:
    count = "1 attempt" if len(interview.attempts) == 1 else f"{len(interview.attempts)} attempts"
    if interview.seconds_to_accepted is None:
        console.print(Text(f"\nThe interview is over: not accepted, after {count}.", "bold"))
    else:
        console.print(
            Text(f"\nThe interview is over: accepted in {clock(interview.seconds_to_accepted)}, after {count}.", "bold")
        )
    if interview.seconds_to_sound not in (None, interview.seconds_to_accepted):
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
        "seconds_to_accepted": interview.seconds_to_accepted,
        "seconds_to_sound": interview.seconds_to_sound,
        "questions": interview.questions,
    }
