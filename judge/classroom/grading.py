"""Grades a class on all cores, or one student. Code that was judged before in the same way is not run again."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from judge import cache, catalog
from judge.checks.suite import Suite
from judge.classroom.delivery import open_delivery
from judge.classroom.hand_in import HandIn, read_hand_in
from judge.classroom.marking import OUR_FAILURE, Marked, Terms, mark_hand_in
from judge.classroom.platforms import Clues, moodle
from judge.classroom.records import Record
from judge.classroom.result import Result, result_of, to_store
from judge.classroom.roster import Submission, roster_of_one
from judge.classroom.student import Student, is_code
from judge.classroom.workers import Workers
from judge.languages.register import language_named, language_of, languages
from judge.model.errors import InputError
from judge.model.problem import Problem
from judge.runners.budget import Budget
from judge.runners.confinement.guard import protections


def grade_class(
    submissions: Sequence[Submission], terms: Terms, earlier: Iterable[Record], workers: Workers
) -> Iterator[tuple[Record, bool]]:
    """Each student's record as soon as it is ready, and whether it is new."""
    # A file of which not even the kata came out is tried again: what was in the way may be gone.
    by_run = {each.run: each for each in earlier if each.result.problem}
    judge = _digest_of_the_judge(terms)

    def grade(submission: Submission) -> tuple[Record, bool]:
        hand_in = read_hand_in(submission.files)
        run = hashlib.sha256(judge + ascii((hand_in, submission.entry)).encode()).hexdigest()
        record = by_run.get(run) or _record(submission, hand_in, _marked(submission, hand_in, terms, workers))
        return _as_theirs(replace(record, run=run), submission), run not in by_run

    return workers.each(grade, submissions)


def mark_folder(folder: Path, terms: Terms, taken: Sequence[str]) -> Marked:
    """Marks a folder that is all one student's. Only code in the languages that are `taken` counts."""
    student, problem = Student(folder.name), catalog.load_problem(terms.problem)
    try:
        with open_delivery(folder, ()) as delivery:
            [submission] = roster_of_one(delivery, student, Clues()).submissions or [Submission(student, ())]
            hand_in = _only_in(taken, read_hand_in(submission.files), problem)
    except InputError as error:
        return Marked("", notes=(str(error),))
    with closing(Workers(1)) as workers:
        marked = _marked(submission, hand_in, terms, workers)
    other = [f"This answers {marked.other_kata}, which is not the kata that was set."] if marked.other_kata else []
    return marked._replace(notes=(*marked.notes, *other, *hand_in.notes))


def _only_in(taken: Sequence[str], hand_in: HandIn, problem: Problem) -> HandIn:
    texts, notes = dict(hand_in.texts), list(hand_in.notes)
    titles = " or ".join(language_named(each).title for each in taken)
    for name, text in hand_in.texts.items():
        language = language_of(text, name)
        if language.name not in taken and (is_code(name) or language.defines(text, problem.signature.method)):
            del texts[name]
            notes.append(f"{name} is {language.title}, and this assignment takes {titles}.")
    return hand_in._replace(texts=texts, notes=tuple(notes))


def _marked(submission: Submission, hand_in: HandIn, terms: Terms, workers: Workers) -> Marked:
    file = submission.files[0].path if submission.files else ""
    if not hand_in.texts:
        return Marked(file)
    marked = workers.call(partial(mark_hand_in, hand_in, replace(terms, entry=submission.entry)))
    return marked or Marked(file, notes=(OUR_FAILURE,), is_our_failure=True)


def _record(submission: Submission, hand_in: HandIn, marked: Marked) -> Record:
    return Record(
        student=submission.student,
        file=marked.file,
        result=result_of(marked.report) if marked.report else Result(problem=marked.other_kata),
        report=marked.report and to_store(marked.report),
        notes=(*marked.notes, *hand_in.notes),
        is_our_failure=marked.is_our_failure,
        attempts=marked.attempts,
        other_files=tuple(path for path in hand_in.own_names if not f"{marked.file}/".startswith(f"{path}/")),
        has_unread_code=hand_in.has_unread_code,
        entry=submission.entry,
        fingerprint=marked.fingerprint,
        reference=marked.reference,
        contents=hand_in.contents,
    )


def _as_theirs(record: Record, submission: Submission) -> Record:
    """The record with what the platform says of the file that was judged, or of the zip that held it."""
    origins = (each.origin for each in submission.files if f"{record.file}/".startswith(f"{each.path}/"))
    origin, student = next(origins, None), submission.student
    upload_name = moodle.upload_name(student) if student.platform == "Moodle" else ""  # the others go by the file
    return replace(
        record,
        student=student,
        late=bool(origin and origin.late),
        upload_name=origin.upload_name if origin else upload_name,
        order=submission.order,
        page="",
        superseded=(),
    )


def _digest_of_the_judge(terms: Terms) -> bytes:
    """A digest of all that has a say in a result, except the hand-in."""
    problem, budget = catalog.load_problem(terms.problem), Budget()
    parts: list[object] = [terms, protections(), budget.case_seconds, budget.total_seconds, budget.megabytes]
    parts += [language.toolchain() for language in languages()]
    parts += [catalog.ROOT / "problems", *sorted((catalog.ROOT / "solutions").glob("*/"))]
    if not catalog.is_shipped(problem):  # its folder may hold hand-ins and results too
        parts += sorted(problem.folder.glob("*.py"))
        parts += [each.parent for each in sorted(problem.folder.glob("*/__init__.py"))]
        parts += [problem.folder / name for name in ("data", "mistakes", "solutions")]
        parts.append(Suite(problem, terms.seed).cases)  # these speak for any other file that it reads
    return cache.key(*parts).encode()
