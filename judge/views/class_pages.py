"""The page on a class, and each student's own. Their templates are class.html and feedback.html."""

from itertools import pairwise
from statistics import median
from typing import NamedTuple

from markupsafe import Markup

from judge.classroom.grades import Grade
from judge.classroom.overview import SOUND, Overview
from judge.classroom.records import Record
from judge.model.report import OF_AN_EDIT
from judge.runners.confinement.guard import protections
from judge.views.advice import FEEDBACK
from judge.views.class_summary import Entry, Matter, flag_words, matters, summary_of
from judge.views.findings import idea_of
from judge.views.html import render, report_html
from judge.views.points import group_result, on_groups, points_of
from judge.views.text import counted, words
from judge.views.wording import guilty_lines

_BANDS = 5


class Band(NamedTuple):
    """One bar of the spread of marks."""

    title: str
    marks: int


def class_page(overview: Overview) -> str:
    struggling = [
        Entry([each], f"{each.scale.text(each.total)}. {_trouble(each.record)}") for each in overview.rejected
    ]
    first = [Matter("Struggling", "Their solutions were rejected. The lowest mark comes first.", struggling)]
    return render(
        "class.html",
        overview=overview,
        lead=_lead(overview),
        spread=_spread(overview),
        matters=[*(first if struggling else []), *matters(overview)],
        protections=protections(),
        sound=SOUND,
        flag_words=flag_words,
        idea_of=idea_of,
        report_part=_report_part,
        summary_of=summary_of,
    )


def feedback_page(grade: Grade) -> str:
    record, scale, earlier = grade.record, grade.scale, grade.record.earlier_page
    is_as_then = earlier and earlier.score == f"{grade.total or 0:g}" and scale.out_of == scale.most_points
    if earlier and earlier.whole and is_as_then and not grade.override.comment:
        return earlier.whole
    return render(
        "feedback.html",
        grade=grade,
        points=points_of(grade.score, record.result, scale) if grade.score else [],
        guilty=guilty_lines(record.report) if record.report else [],
        group_result=group_result,
        on_groups=on_groups(record.result.groups),
        report_part=_report_part,
        summary_of=summary_of,
    )


def _report_part(record: Record) -> Markup:
    if record.report:
        return report_html(record.report, FEEDBACK)
    return Markup(record.earlier_page.report if record.earlier_page else "")


def _trouble(record: Record) -> str:
    verdict, mistake = words(record.result.verdict).capitalize(), record.result.mistake
    findings = record.report.findings if record.report else ()
    name = mistake or next((each.kind for each in findings if each.kind not in OF_AN_EDIT), "")
    return f"{verdict}: {name}" if name else verdict


def _lead(overview: Overview) -> str:
    grades, rejected = overview.grades, len(overview.rejected)
    accepted = sum(each.record.result.verdict == "accepted" and not each.is_other_kata for each in grades)
    counts = {"accepted": accepted, "rejected": rejected, "with nothing to judge": len(grades) - accepted - rejected}
    parts = ", ".join(f"{count:,} {title}" for title, count in counts.items() if count)
    sentences = [f"{counted(len(grades), 'hand-in')}: {parts}."] if grades else []
    if not overview.filling:
        sentences.append("Without a gradebook, the judge cannot tell who handed in nothing.")
    elif absent := len(overview.absent):
        sentences.append(f"{counted(absent, 'student')} handed in nothing.")
    if marks := _marks(overview):
        sentences.append(f"The median mark is {round(median(marks), 2):g} of {overview.scale.out_of:g}.")
    return " ".join(sentences)


def _marks(overview: Overview) -> list[float]:
    given = [overview.scale.mark(overview.row_scores[row]) for row in overview.absent if row in overview.row_scores]
    return [each.mark for each in overview.grades if each.mark is not None] + given


def _spread(overview: Overview) -> list[Band]:
    """How many marks lie in each range, the highest first."""
    marks, full = _marks(overview), overview.scale.out_of
    if not marks or not full:
        return []
    edges = [round(full * step / _BANDS, 2) for step in range(_BANDS + 1)]
    bands = [
        Band(f"{low:g} to under {high:g}", sum(low <= mark < high for mark in marks)) for low, high in pairwise(edges)
    ]
    top = f"{full:g} or more" if max(marks) > full else f"{full:g}"
    return [Band(top, sum(mark >= full for mark in marks)), *reversed(bands)]
