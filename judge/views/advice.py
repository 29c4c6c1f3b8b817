"""What to do next. It is chosen from the facts of a report, and from the place where that is shown."""

from dataclasses import dataclass, field

from judge.model.report import Growth, Report, Stack
from judge.views.wording import NOTES, waste_map


@dataclass(frozen=True)
class Place:
    """What a reader can do where a report is shown. The defaults are for the command."""

    shows_the_fix: str = "--fix"
    after_not_started: str = "Read the statement with `judge show {kata}`, then write your solution."
    after_compile_error: str = "Mend that line and run again."
    after_own_case: str = "Run without --case to judge it on all the cases."
    after_success: str = "Nothing to mend. Solve it another way, and `judge compare` the two."
    after_a_doubtful_input: str = (
        "If this input is legal, mend your solution. To get a verdict, replace what was not read by a formula, such as "
        "`1 <= nums[i] <= 9`, or delete it if it rules out no input: in the statement, or in a kept kata's problem.py."
    )
    after_another_answer: str = (
        "Check this answer by hand. To get a verdict, write a `check` at the TO DO in the kata's problem.py. "
        "`judge new --kata FOLDER --from TRUSTED` writes that file."
    )
    notes: dict[str, str] = field(default_factory=lambda: NOTES)
    after_a_flaw: str = ""  # in place of the cure for a solution that is unsafe or too slow
    names_protections: bool = True  # they matter only to the one whose machine runs the code
    can_replay: bool = True  # so prints may be cut short
    own_cases: str = ""  # what to call the user's own cases, where the last few are drawn and not just one


COMMAND = Place()
INTERVIEW = Place(after_a_flaw="Be ready to say how it does on a far larger input.", after_success="Nothing to mend.")
NOTEBOOK = Place(shows_the_fix="fix=True", can_replay=False)
FEEDBACK = Place(
    shows_the_fix="judge run --fix",
    after_not_started="Write your solution in the method, and check that you hand in the right file.",
    after_compile_error="Mend that line.",
    after_success="Nothing to mend.",
    names_protections=False,
    can_replay=False,
)
SITE = Place(
    shows_the_fix="“Show the fix”",
    after_not_started="Read the statement, then write your solution in place of `pass`.",
    after_compile_error="Mend that line and run again. This page runs Python only.",
    after_own_case="Submit, to judge it on all the cases.",
    after_success="Nothing to mend. Solve it another way, or go on to the next kata.",
    notes=NOTES | {"rival_entries": "Judged the {} on this line. For another, take this one out."},
    can_replay=False,
    own_cases="case",
)

_AFTER_FAILURE = {
    "wrong_answer": "Work this case by hand, then compare with what the code does.",
    "runtime_error": "Start from the line that failed.",
    "time_limit": "Look for a loop that never ends, or for work that is done again and again.",
    "memory_limit": "Look for a collection, or anything else, that keeps growing.",
}


def next_step(report: Report, place: Place) -> str:
    failure = report.correctness.failure
    if report.foreign_language:
        return "Write it in one of those: `judge new --language NAME` gives a starter."
    if report.verdict == "not_started":
        return place.after_not_started.format(kata=report.address)
    if report.verdict == "compile_error":
        return place.after_compile_error
    if report.verdict == "undecided" and report.reading:
        return place.after_a_doubtful_input if report.reading.not_understood else place.after_another_answer
    if waste_map(report):
        return "Follow the search on that small input by hand, and watch what those lines do."
    if report.leads.repair:
        lines = "that line does" if len(report.leads.repair.lines) == 1 else "those lines do"
        return f"Work this case by hand, and watch what {lines}."
    if failure and failure.broken:
        return "Each answer is right on its own. Look at how they are chosen."
    if failure:
        return _AFTER_FAILURE[report.verdict]
    if report.correctness.own_case:
        return place.after_own_case
    cure = _what_to_improve(report.stack, report.growth)
    return (place.after_a_flaw or cure) if cure else place.after_success


def _what_to_improve(stack: Stack, growth: Growth) -> str | None:
    if growth.verdict == "exceeds":
        return f"Make line {growth.line} cheaper: what does it scan, copy or repeat each time?"
    if stack.verdict == "unsafe" and stack.depth_grows is False:
        return "Look for what fills the stack on large inputs, such as a large local array."
    if stack.verdict in ("unsafe", "raised_limit") or (stack.verdict == "skipped" and stack.depth_grows):
        return "Replace the recursion with a loop over a stack or a queue of your own."
    if growth.verdict == "unclear":
        return "Look for a library call whose cost grows with the input."
    return None
