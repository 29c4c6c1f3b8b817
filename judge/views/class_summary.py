"""A graded class in words: what needs the teacher, and the summary that `judge grade` prints."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from judge.classroom.class_run import Changes
from judge.classroom.gradebook import Filling
from judge.classroom.grades import Grade, MarkScale
from judge.classroom.overview import Flag, Overview
from judge.classroom.records import Record
from judge.classroom.results import CLASS_PAGE, FEEDBACK, FEEDBACK_ZIP, GRADEBOOK, GRADES, OVERRIDES
from judge.runners.confinement.guard import protections
from judge.views.text import counted, one_line
from judge.views.wording import growth_text, message_of

# For each flag: a word for the tables, a heading, and what to do.
_FLAGS: dict[Flag, tuple[str, str, str]] = {
    "other_kata": ("another kata", "Answered another kata", f"They have no score. Give one in {OVERRIDES}."),
    "not_graded": (
        "not graded",
        "Could not be graded",
        f"They have no score. Give one in {OVERRIDES}, or name a misnamed method with --entry.",
    ),
    "unread_code": (
        "code not read",
        "Handed in code that could not be read",
        "Another file was judged, perhaps an older one. Get the file, and give it with --update --student.",
    ),
    "not_started": ("not started", "Handed in no solution", "They score 0. It may be the wrong file."),
    "compile_error": (
        "does not compile",
        "Does not compile",
        "They score 0, unless a small edit or two make them right.",
    ),
    "no_row": (
        "not in the gradebook",
        "Have no row in the gradebook",
        "Enter these grades yourself, or say whose with --student.",
    ),
    "several_attempts": (
        "several attempts",
        "Handed in several attempts",
        "Of several files, the latest was judged; of several functions, one that passes, or else the last.",
    ),
    "unclear_growth": (
        "growth unclear",
        "May grow faster than the bound",
        "Some of their work cannot be counted. They have the rubric's points for unclear growth.",
    ),
    "reference": ("same as a reference", "Same as a reference", "Apart from names, comments and layout. Only a hint."),
    "same_code": (
        "same as another",
        "Same as each other",
        "Apart from names, comments and layout. Only a hint: short right solutions can coincide.",
    ),
}
_TOLD_WITH_NOTES = {"not_graded", "unread_code", "several_attempts"}
_SAME_AS_SHOWN = 3
_UNUSED_NAMED = 5


class Entry(NamedTuple):
    grades: list[Grade]
    detail: str = ""


class Matter(NamedTuple):
    title: str
    advice: str
    entries: list[Entry]


def matters(overview: Overview) -> list[Matter]:
    """What needs the teacher, the most pressing first."""
    absent = [row for row in overview.absent if row not in overview.row_scores]
    entries = [Entry([], row.label + (f": {row.closed}" if row.closed else "")) for row in absent]
    found = [Matter("In the gradebook, with no hand-in", "Their cells are as they were.", entries)]
    found += [Matter(title, advice, _entries(flag, overview)) for flag, (_, title, advice) in _FLAGS.items()]
    unknown = [Entry([], each.label) for each in overview.unknown_overrides]
    found.append(Matter(f"In {OVERRIDES}, but not in the class", "Nothing was applied. Check the name.", unknown))
    advice = "Only a whole score is applied, since they have no page and no mark of their own."
    in_part = [Entry([], row.label) for row in overview.applied_in_part]
    found.append(Matter(f"In {OVERRIDES}, but with no hand-in of their own", advice, in_part))
    found += _on_groups(overview)
    own = [Entry([each], _beside_the_judges(each)) for each in overview.grades if each.is_overruled]
    own += [Entry([], f"{row.label}: {overview.scale.text(score)}") for row, score in overview.row_scores.items()]
    found.append(Matter(f"Have a score from {OVERRIDES}", "It also holds for what they hand in later.", own))
    found += _in_the_gradebook(overview.filling) if overview.filling else []
    return [each for each in found if each.entries]


def flag_words(grade: Grade, overview: Overview) -> list[str]:
    words = []
    for flag in overview.flags[grade.student]:
        if flag == "reference":
            words.append(f"same as the reference {grade.record.reference}")
        elif flag == "same_code":
            alike = overview.alike[grade.record.fingerprint]
            others = [each.listed.label for each in alike[: _SAME_AS_SHOWN + 1] if each is not grade][:_SAME_AS_SHOWN]
            more = len(alike) - 1 - len(others)
            words.append(f"same as {', '.join(others)}" + (f" and {more} more" if more else ""))
        else:
            words.append(_FLAGS[flag][0])
    return words


def _entries(flag: Flag, overview: Overview) -> list[Entry]:
    if flag == "same_code":
        return [Entry(each) for each in overview.alike.values()]
    return [Entry([each], _detail(flag, each)) for each in overview.grades if flag in overview.flags[each.student]]


def _detail(flag: Flag, grade: Grade) -> str:
    record = grade.record
    if flag == "other_kata":
        return record.result.problem
    if flag == "reference":
        return record.reference
    if flag == "no_row":
        cause = "" if record.student.platform else "; the file's name has no id"
        cause = "; Canvas hides who it is" if record.student.platform == "anonymous Canvas" else cause
        return grade.scale.text(grade.total) + cause
    return " ".join(record.notes) if flag in _TOLD_WITH_NOTES else summary_of(record)


def _beside_the_judges(grade: Grade) -> str:
    judged = "none" if grade.judged_total is None else f"{grade.scale.mark(grade.judged_total):g}"
    return f"{grade.scale.text(grade.total)}, where the judge gives {judged}"


def _on_groups(overview: Overview) -> Iterator[Matter]:
    split = [
        Entry([each for each in overview.grades if each.student in senders], group)
        for group, senders in overview.split_groups.items()
    ]
    yield Matter("Handed in apart, though in one group", "To keep one mark for all, --remove the others.", split)
    without = [Entry([], f"{each.label}: {each.group or 'in no group'}") for each in overview.members_without_mark]
    yield Matter("Got no mark from a group", "Their group has no graded hand-in, or has several.", without)
    seeming = [Entry([each]) for each in overview.grades if each.student in overview.seeming_groups]
    advice = "If they are groups, only the member in the file's name has the mark. Give the others with --groups."
    yield Matter("Bear another name than in the gradebook", advice, seeming)


def _in_the_gradebook(filling: Filling) -> Iterator[Matter]:
    left = [Entry([], f"{row.label}: {cause}") for row, cause in filling.left if cause != "not graded"]
    yield Matter("Handed in, but left as it was in the gradebook", "Enter these yourself if they should count.", left)
    kept = [Entry([], f"{row.label}: {row.grade} stays, not {new}") for row, new in filling.withheld.items()]
    yield Matter("Have another grade in the gradebook", "To write the judge's there too, pass --replace-grades.", kept)
    replaced = [Entry([], f"{row.label}: {row.grade} becomes {new}") for row, new in filling.replaced.items()]
    yield Matter("Had another grade in the gradebook", f"To keep one, put it in {OVERRIDES}, like 15/20.", replaced)


def class_summary(overview: Overview, changes: Changes, out: Path) -> str:
    lines = [_opening(overview, changes)]
    lines += [f"{len(grades):>6}  {title}" for title, grades in overview.groups.items()]
    for matter in matters(overview):
        lines += ["", f"{matter.title}. {matter.advice}"]
        for entry in matter.entries:
            names = ", ".join(each.listed.label for each in entry.grades)
            lines.append(f"  {': '.join(filter(None, [names, entry.detail]))}")
    lines += _since_the_last_run(overview, changes)
    noted = [each for each in overview.grades if not _TOLD_WITH_NOTES & set(overview.flags[each.student])]
    notes = [f"{each.listed.label}: {note}" for each in noted for note in each.record.notes]
    lines += ["", *notes, *_remarks(overview, changes)]
    lines.append(f"Wrote {GRADES}, {CLASS_PAGE}, {FEEDBACK}/ and {FEEDBACK_ZIP} in {out}.")
    if overview.filling:
        lines += _on_the_gradebook(overview.filling, changes, out)
    return "\n".join(map(one_line, lines))


def _opening(overview: Overview, changes: Changes) -> str:
    sentences = [f"Graded {counted(changes.graded, 'student')}."] if changes.graded else []
    if changes.reused:
        sentences.append(f"{changes.reused:,} had not changed, and did not run again.")
    if kept := len(overview.grades) - changes.graded:
        sentences.append(f"Kept {counted(kept, 'student')} from before.")
    return " ".join([*sentences, f"Protections: {', '.join(protections())}."])


def _since_the_last_run(overview: Overview, changes: Changes) -> Iterator[str]:
    grades = {each.student: each for each in overview.grades}
    if changes.newer:
        yield from ["", "Have a newer hand-in than the one given, which stands. To go back, use --update --student."]
        yield from (f"  {grades[each.student].listed.label}: {each.file}" for each in changes.newer)
    if changes.moved or changes.removed:
        yield from ["", "Marks that moved:"]
        for student, old, new in changes.moved:
            grade = grades[student]
            yield f"  {grade.listed.label}: {_mark(old, grade.scale)} -> {_mark(new, grade.scale)}"
        yield from (
            f"  {student.label}: {_mark(old, overview.scale)} -> removed" for student, old, _ in changes.removed
        )


def _mark(points: float | None, scale: MarkScale) -> str:
    return "no score" if points is None else f"{scale.mark(points):g}"


def _remarks(overview: Overview, changes: Changes) -> Iterator[str]:
    grades, filling = overview.grades, overview.filling
    if sections := sorted({each.student.section for each in grades} - {""}):
        yield f"Sections: {', '.join(sections)}. If those are students, pass --no-sections."
    if changes.had_nothing_to_update:
        yield "The folder held no results to update, so it now holds only these. Check --out."
    if changes.added:
        yield f"New to the class: {', '.join(each.listed.label for each in grades if each.student in changes.added)}."
    if changes.left_out:
        names = ", ".join(each.label for each in changes.left_out)
        yield f"Removed before, and so left out: {names}. To bring one back, use --update --student."
    if any(each.record.attempts > 1 and not each.student.platform and not each.student.section for each in grades):
        yield "If a folder with several attempts is a section, pass --sections."
    if unused := overview.unused:
        more = f" and {len(unused) - _UNUSED_NAMED:,} more: see {CLASS_PAGE}" if len(unused) > _UNUSED_NAMED else ""
        yield f"Not used, as they are no student's work: {', '.join(unused[:_UNUSED_NAMED])}{more}."
    if len(overview.problems) > 1:
        yield f"Several katas were attempted: {', '.join(overview.problems)}. To grade only one, pass --problem."
    if fixed := [each.record.fixed for each in grades if each.record.fixed]:
        students = counted(len(fixed), "student")
        yield f"For {students}, an earlier release gave the score. It stays until they are graded again."
        if any(each.most and each.most != overview.rubric.most for each in fixed):
            yield "Those were scored with other points than today's. Give the same --rubric as then."
    is_from_canvas = any("Canvas" in each.student.platform for each in grades)
    knows_lateness = is_from_canvas or (filling and filling.sheet.tells_lateness)
    if overview.rubric.has_late_penalty and not knows_lateness:
        way = "Say so" if filling else "Give Moodle's worksheet with --gradebook, or say so"
        yield f"Nothing here tells who was late. {way} in {OVERRIDES}."
    if unsent := [each.listed.label for each in grades if each.student.platform and not each.record.upload_name]:
        yield f"Feedback needs an uploaded file to go with, so {FEEDBACK_ZIP} lacks {', '.join(unsent)}."
    for name, kept in changes.kept_files.items():
        yield f"{name} may hold changes of yours, and is kept as {kept}. Scores of your own go in {OVERRIDES}."


def _on_the_gradebook(filling: Filling, changes: Changes, out: Path) -> Iterator[str]:
    sheet = filling.sheet
    students = counted(len(filling.cells), "student")
    yield f'Filled "{sheet.title}" for {students} in {out / GRADEBOOK}, for {sheet.platform}.'
    if changes.is_export_old:
        yield "It rests on the export that you gave before. If grades have changed since, give a new --gradebook."
    if sheet.platform == "Moodle" and (sheet.table.encoding, sheet.table.separator) != ("utf-8", ","):
        yield f"When you upload it, choose the separator {sheet.table.separator!r} and the encoding of your own file."
    elif sheet.table.encoding != "utf-8" or sheet.table.separator not in ",;":
        yield 'It is saved as your own file was. If Canvas refuses it, save it as "CSV UTF-8".'


def summary_of(record: Record) -> str:
    """A few words on a hand-in, for a table."""
    if record.earlier_page:
        return record.earlier_page.summary
    if not (report := record.report):
        if record.is_our_failure:
            return "the judge could not mark it"
        other_kata = record.result.problem
        return f"an answer to another kata, {other_kata}" if other_kata else "no file that could be judged"
    if report.verdict != "accepted":
        return message_of(report)
    parts = ["correct"]
    if report.stack.verdict != "safe":
        parts.append(f"needs depth {report.stack.max_depth}" if report.stack.max_depth else "needs a deep stack")
    if report.growth.verdict == "exceeds":
        parts.append(growth_text(report))
    return ", ".join(parts)
