"""Grades a class on all cores. Only a few students' files and reports are in memory at a time."""

import queue
import tempfile
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass

from judge.classroom.delivery import Handed, unzipped
from judge.classroom.marking import Marked
from judge.classroom.result import Result, result_of
from judge.classroom.roster import Submission, is_late
from judge.classroom.rubric import Rubric, Score
from judge.classroom.workers import Worker
from judge.languages.register import languages
from judge.model.errors import InputError
from judge.model.report import Report
from judge.sources.solution_file import megabytes_for

MAX_FILES_PER_STUDENT = 30
# How many finished students may wait behind a slow one.
_AHEAD = 64


@dataclass(frozen=True)
class Grade:
    student: str
    id: str
    file: str
    late: bool
    report: Report | None
    score: Score
    summary: str
    notes: tuple[str, ...]


def grade_class(
    submissions: Sequence[Submission], problem: str | None, seed: int, rubric: Rubric, jobs: int, must_confine: bool
) -> Generator[Grade, None, None]:
    """In the order of the submissions."""
    idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()

    def grade(submission: Submission) -> Grade:
        files, notes = _read(submission.files)
        marked = Marked(submission.files[0].path if submission.files else "", None, ())
        if files:
            worker = idle.get()
            try:
                marked = worker.mark(files)
            finally:
                idle.put(worker)
        return Grade(
            student=submission.student.name,
            id=submission.student.id,
            file=marked.file,
            late=is_late(marked.file),
            report=marked.report,
            score=rubric.score(result_of(marked.report) if marked.report else Result(), is_late(marked.file)),
            summary=summary(marked.report),
            notes=(*marked.notes, *notes) if submission.files else ("No file was handed in.",),
        )

    with ExitStack() as cleanup:
        scratch = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="minejudge-", ignore_cleanup_errors=True))
        threads = ThreadPoolExecutor(jobs)
        cleanup.callback(threads.shutdown, cancel_futures=True)
        for _ in range(jobs):
            idle.put(cleanup.enter_context(closing(Worker(problem, seed, must_confine, scratch))))
        waiting: deque[Future[Grade]] = deque()
        for submission in submissions:
            waiting.append(threads.submit(grade, submission))
            if len(waiting) > jobs + _AHEAD:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def summary(report: Report | None) -> str:
    """A few words for a table."""
    if not report:
        return "no file that could be judged"
    if report.verdict != "accepted":
        return report.message
    parts = ["correct"]
    if report.stack.verdict != "safe":
        parts.append(f"needs depth {report.stack.max_depth}" if report.stack.max_depth else "needs a deep stack")
    if report.growth.verdict == "exceeds":
        parts.append(report.growth.message)
    return ", ".join(parts)


def _read(files: Sequence[Handed]) -> tuple[list[tuple[str, bytes]], list[str]]:
    opened: list[Handed] = []
    read, notes = [], []
    for handed in files:
        try:
            opened += unzipped(handed) if handed.path.lower().endswith(".zip") else [handed]
        except InputError as error:
            notes.append(str(error))
    if len(opened) > MAX_FILES_PER_STUDENT:
        notes.append(f"Only {MAX_FILES_PER_STUDENT} of {len(opened):,} files were looked at, code first.")
        code = tuple(suffix for language in languages() for suffix in language.suffixes)
        opened.sort(key=lambda handed: (not handed.path.endswith(code), len(handed.parts)))
    for handed in opened[:MAX_FILES_PER_STUDENT]:
        assert handed.read
        try:
            read.append((handed.path, handed.read(megabytes_for(handed.path))))
        except InputError as error:
            notes.append(str(error))
    return read, notes
