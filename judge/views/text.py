"""Small pieces of wording that all views share."""

from judge.model.outcome import Error
from judge.model.report import Report
from judge.model.trial import Trial


def inert(text: str) -> str:
    """The user's text with anything that a terminal would obey written out as an escape."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text.expandtabs(4))


def clipped(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."


def milliseconds(seconds: float | None) -> str:
    if seconds is None:
        return "-"
    return f"{seconds * 1000:,.0f}" if seconds >= 0.1 else f"{seconds * 1000:.1f}"


def byte_size(count: int) -> str:
    return f"{count / (1 << 20):.1f} MB" if count >= 1 << 20 else f"{count / 1024:.0f} KB"


def words(identifier: str) -> str:
    return identifier.replace("_", " ")


def calls(report: Report, error: Error) -> list[str]:
    """The user's own lines that led to an error, outermost first."""
    lines = []
    for line, function, repeats in error.frames:
        times = f" ({repeats:,} times)" if repeats > 1 else ""
        lines.append(f"line {line}, in {function}{times}: {report.code_at(line)}")
    return lines


def traceback_text(report: Report, trial: Trial) -> str | None:
    error = trial.outcome.error
    return "\n".join([*calls(report, error), str(error)]) if error and error.kind else None
