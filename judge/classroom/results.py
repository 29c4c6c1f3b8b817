"""The folder of results. A run is written beside the last one, and takes its place only when it is whole."""

import contextlib
import filecmp
import hashlib
import re
import shutil
import signal
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from judge.classroom import first_release
from judge.classroom.journal import Journal
from judge.classroom.records import Record, Stored, as_text, stored_from
from judge.classroom.rubric import load_rubric
from judge.classroom.swapping import Swap
from judge.model.errors import InputError

GRADES, CLASS_PAGE, FEEDBACK = "grades.csv", "class.html", "feedback"
FEEDBACK_ZIP, GRADEBOOK, OVERRIDES = "feedback.zip", "gradebook.csv", "overrides.csv"
_RECORDS, _WORK = ".records.json", ".unfinished"
# On each page that the judge writes, to tell it from a file of the teacher's.
_OUR_PAGE = b'<meta name="generator" content="minejudge">'


class Results:
    def __init__(self, folder: Path, journal: Journal) -> None:
        self.folder = folder
        self.journal = journal
        self.is_published = False
        self._swap = Swap(folder, folder / _WORK)
        self._swap.settle([*folder.iterdir(), *self._pages()])

    def stored(self, is_needed: bool) -> Stored | None:
        """Unless it is needed, what cannot be read is simply made again."""
        path = self.folder / _RECORDS
        if path.exists():
            try:
                return stored_from(path.read_text(encoding="utf-8"))
            except (ValueError, TypeError, KeyError) as error:
                if is_needed:
                    raise InputError(f"{path} cannot be read: {error}. Grade the class without --update.") from None
        if is_needed and (self.folder / GRADES).exists():
            return Stored(load_rubric(), records=tuple(first_release.records_in(self.folder / GRADES)))
        return None

    def draft(self, name: str) -> Path:
        """Where to write what will become that file."""
        path = self._swap.new / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def publish(self, stored: Stored, earlier: Stored | None) -> dict[str, str]:
        """Gives the new name of each file of the teacher's that was in the way."""
        tables = [name for name in (GRADES, GRADEBOOK, FEEDBACK_ZIP) if self.draft(name).exists()]
        written = {name: _digest(self.draft(name)) for name in tables}
        self.draft(_RECORDS).write_text(as_text(replace(stored, written=written)), encoding="utf-8")
        was_written = earlier.written if earlier else {}
        outdated = [*was_written, *(f"{FEEDBACK}/{page.name}" for page in self._pages() if _is_ours(page))]
        names = [name for name in dict.fromkeys([*self._drafted(), *outdated]) if self._changes(name)]
        kept = {name: self._keep(name) for name in names if self._is_the_teachers(name, was_written)}
        (self.folder / FEEDBACK).mkdir(exist_ok=True)
        with _undisturbed():
            self._swap.run([*kept.values(), *names])
        self.is_published = True
        return kept

    def _drafted(self) -> list[str]:
        return sorted(
            path.relative_to(self._swap.new).as_posix() for path in self._swap.new.rglob("*") if path.is_file()
        )

    def _pages(self) -> list[Path]:
        return sorted((self.folder / FEEDBACK).iterdir()) if (self.folder / FEEDBACK).is_dir() else []

    def _changes(self, name: str) -> bool:
        old, new = self.folder / name, self.draft(name)
        return not (old.is_file() and new.is_file() and filecmp.cmp(old, new, shallow=False))

    def _is_the_teachers(self, name: str, was_written: dict[str, str]) -> bool:
        """An edit makes it so. The first release kept no digests, so its table is taken as the judge's."""
        path = self.folder / name
        if not path.is_file() or name == _RECORDS or _is_ours(path):
            return False
        return _digest(path) != was_written.get(name) and (name != GRADES or GRADES in was_written)

    def _keep(self, name: str) -> str:
        path = Path(name)
        names = (path.with_name(f"kept-{number or ''}{'-' if number else ''}{path.name}") for number in count())
        kept = next(each.as_posix() for each in names if not (self.folder / each).exists())
        shutil.copy2(self.folder / name, self.draft(kept))
        return kept


@contextlib.contextmanager
def open_results(folder: Path) -> Iterator[Results]:
    """Until they are published, what has been graded stays in the journal."""
    work, is_new = folder / _WORK, not folder.exists()
    try:
        _refuse_to_replace_others(folder)
        work.mkdir(parents=True, exist_ok=True)
        with contextlib.closing(Journal(work / "journal")) as journal:
            results = Results(folder, journal)
            try:
                yield results
            finally:
                if results.is_published or not journal.records():
                    journal.close()
                    shutil.rmtree(work, ignore_errors=True)
                if is_new and not any(folder.iterdir()):
                    folder.rmdir()
    except OSError as error:
        raise InputError(f"The results cannot be written in {folder}: {error.strerror}.") from None


def with_pages(records: Sequence[Record]) -> list[Record]:
    """Each that lacks one gets a name that any file system takes, and that no other student has."""
    taken = {each.page.casefold() for each in records}
    named = []
    for record in records:
        student, page = record.student, record.page
        letters = unicodedata.normalize("NFKC", student.label)
        name = stem = re.sub(r"[\W_]+", "-", letters).strip("-")[:50] or "student"
        number = 1
        while not page:
            if f"{FEEDBACK}/{name}.html".casefold() in taken or re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d", name):
                number += 1
                name = f"{stem}-{number}"
            else:
                page = f"{FEEDBACK}/{name}.html"
        taken.add(page.casefold())
        named.append(replace(record, page=page))
    return named


def _refuse_to_replace_others(folder: Path) -> None:
    if _is_ours(folder / CLASS_PAGE) or (folder / _RECORDS).exists():
        return
    grades = folder / GRADES
    is_our_table = grades.is_file() and re.search(rb"student.file.verdict", grades.read_bytes()[:100])
    for name in CLASS_PAGE, *([] if is_our_table else [GRADES]):
        if (folder / name).exists():
            raise InputError(f"{folder / name} was not written by the judge. Choose another --out.")


def _is_ours(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return _OUR_PAGE in file.read(500)


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


@contextlib.contextmanager
def _undisturbed() -> Iterator[None]:
    handlers = {number: signal.signal(number, signal.SIG_IGN) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
