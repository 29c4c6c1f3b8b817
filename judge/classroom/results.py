"""The folder of results. A run is written beside the last one, and takes its place only when it is whole."""

import contextlib
import re
import shutil
import signal
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from judge.model.errors import InputError

GRADES, CLASS_PAGE, FEEDBACK = "grades.csv", "class.html", "feedback"
_DRAFT = ".unfinished"
# On each page that the judge writes, to tell it from a file of the teacher's.
_OUR_PAGE = b'<meta name="generator" content="minejudge">'


class Results:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._draft = folder / _DRAFT
        self._taken: set[str] = set()

    def page_for(self, student: str, number: str) -> str:
        """A name that any file system takes, and that no other student of this run has."""
        letters = unicodedata.normalize("NFKC", f"{student} {number}")
        name = stem = re.sub(r"[\W_]+", "-", letters).strip("-")[:50] or "student"
        count = 1
        while name.casefold() in self._taken or re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d", name):
            count += 1
            name = f"{stem}-{count}"
        self._taken.add(name.casefold())
        return f"{FEEDBACK}/{name}.html"

    def write(self, name: str, text: str) -> None:
        (self._draft / name).write_bytes(text.encode(errors="backslashreplace"))

    @contextlib.contextmanager
    def drafting(self) -> Iterator[None]:
        try:
            self._refuse_to_replace_others()
            shutil.rmtree(self._draft, ignore_errors=True)
            (self._draft / FEEDBACK).mkdir(parents=True)
            yield
            with _undisturbed():
                self._publish()
        except OSError as error:
            raise InputError(f"The results cannot be written in {self.folder}: {error.strerror}.") from None
        finally:
            shutil.rmtree(self._draft, ignore_errors=True)

    def _refuse_to_replace_others(self) -> None:
        if _is_ours(self.folder / CLASS_PAGE):
            return
        grades = self.folder / GRADES
        is_our_table = grades.is_file() and b"student,file,verdict" in grades.read_bytes()[:100]
        for name in CLASS_PAGE, *([] if is_our_table else [GRADES]):
            if (self.folder / name).exists():
                raise InputError(f"{self.folder / name} was not written by the judge. Choose another --out.")

    def _publish(self) -> None:
        feedback, draft = self.folder / FEEDBACK, self._draft
        for kept in feedback.iterdir() if feedback.is_dir() else ():
            if not _is_ours(kept):
                copy = shutil.copytree if kept.is_dir() else shutil.copy2
                target = draft / FEEDBACK / kept.name
                copy(kept, target.with_name(f"kept-{kept.name}") if target.exists() else target)
        # The table goes first: if a spreadsheet holds it open, nothing has changed yet.
        (draft / GRADES).replace(self.folder / GRADES)
        (draft / CLASS_PAGE).replace(self.folder / CLASS_PAGE)
        if feedback.is_dir():
            feedback.rename(draft / "earlier")
        (draft / FEEDBACK).rename(feedback)


def _is_ours(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return _OUR_PAGE in file.read(500)


@contextlib.contextmanager
def _undisturbed() -> Iterator[None]:
    handlers = {number: signal.signal(number, signal.SIG_IGN) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
