"""Keeps each attempt in SQLite, and works out from them where someone stands with each kata and what to do next.

The file is in the user's data folder. One that cannot be used is never changed.
"""

import os
import sqlite3
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Literal

from judge.files import data_folder
from judge.model.errors import InputError
from judge.model.report import Report, is_sound

VERSION = 1
OFF_SWITCH = "MINEJUDGE_NO_HISTORY"
_SECONDS_TO_WAIT = 5  # for another judge that is writing
_TABLE = """
    CREATE TABLE attempts (
        number INTEGER PRIMARY KEY, kata TEXT NOT NULL, time REAL NOT NULL, language TEXT NOT NULL,
        verdict TEXT NOT NULL, stack TEXT NOT NULL, growth TEXT NOT NULL, mistake TEXT, source TEXT NOT NULL
    )
"""

DAY = 24 * 3600
# Each time that a kata is solved again when it is due, the next gap is longer.
_GAPS_IN_DAYS = (1, 3, 7, 14, 30, 60, 120)

Task = Literal["finish", "improve", "repeat", "start"]


class HistoryError(InputError):
    """The history cannot be read or written."""


@dataclass(frozen=True)
class PastAttempt:
    number: int
    kata: str  # a name, or the folder of a teacher's own
    time: float  # in seconds since 1970
    language: str
    verdict: str
    stack: str
    growth: str
    mistake: str | None
    source: str

    @property
    def is_accepted(self) -> bool:
        return self.verdict == "accepted"

    @property
    def is_sound(self) -> bool:
        return self.is_accepted and is_sound(self.stack, self.growth)


def is_on() -> bool:
    return os.environ.get(OFF_SWITCH, "") in ("", "0")


def record(kata: str, report: Report, source: str) -> None:
    """Stores an attempt, unless it repeats the kata's last one with the same result."""
    kata = _storable(kata)
    result = (report.verdict, report.stack.verdict, report.growth.verdict, report.mistake, _storable(source))
    last = "SELECT verdict, stack, growth, mistake, source FROM attempts WHERE kata = ? ORDER BY number DESC LIMIT 1"
    with _opened(to_write=True) as database:
        assert database
        if database.execute(last, [kata]).fetchone() != result:
            row = (kata, time.time(), report.language, *result)
            database.execute("INSERT INTO attempts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", row)


def attempts(kata: str | None = None) -> list[PastAttempt]:
    """The attempts at one kata or at all, the oldest first."""
    query = "SELECT number, kata, time, language, verdict, stack, growth, mistake, source FROM attempts ORDER BY number"
    with _opened(to_write=False) as database:
        found = [PastAttempt(*row) for row in database.execute(query)] if database else []
    return [each for each in found if kata is None or each.kata == _storable(kata)]


@contextmanager
def _opened(to_write: bool) -> Iterator[sqlite3.Connection | None]:
    """Opens the history for one transaction. Yields None if there is nothing to read yet."""
    place = "The history"
    try:
        path = data_folder() / "history.sqlite"
        place = f"The history in {path}"
        if to_write:
            path.parent.mkdir(parents=True, exist_ok=True)
        elif not path.exists():
            yield None
            return
        with closing(sqlite3.connect(path, _SECONDS_TO_WAIT, isolation_level=None)) as database:
            database.execute("BEGIN IMMEDIATE" if to_write else "BEGIN")
            is_new = _is_new(database, path.stat().st_size)
            if is_new and to_write:
                database.execute(_TABLE)
                database.execute(f"PRAGMA user_version = {VERSION}")
            yield None if is_new and not to_write else database
            database.commit()
    except (sqlite3.Error, OSError) as error:
        cause = getattr(error, "strerror", None) or error
        raise HistoryError(f"{place} cannot be {'written' if to_write else 'read'}: {cause}.") from None


def _is_new(database: sqlite3.Connection, size: int) -> bool:
    [version] = database.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise sqlite3.DatabaseError(f"it is of version {version}, from a later judge")
    if version != VERSION and size:
        raise sqlite3.DatabaseError("it is not a history of attempts")
    return not size


def _storable(text: str) -> str:
    """Replaces the surrogates that come with a name that is not valid UTF-8, since SQLite refuses them."""
    return text.encode(errors="replace").decode()


@dataclass(frozen=True)
class Standing:
    kata: str
    attempts: tuple[PastAttempt, ...]

    @property
    def accepted(self) -> list[PastAttempt]:
        return [each for each in self.attempts if each.is_accepted]

    @property
    def flawed(self) -> PastAttempt | None:
        """The last accepted attempt, as long as none has been sound."""
        return None if not self.accepted or any(each.is_sound for each in self.accepted) else self.accepted[-1]

    @property
    def tries_to_accepted(self) -> int | None:
        return self.attempts.index(self.accepted[0]) + 1 if self.accepted else None

    @property
    def seconds_to_accepted(self) -> float | None:
        return max(0, self.accepted[0].time - self.attempts[0].time) if self.accepted else None

    @property
    def due(self) -> float | None:
        """When to solve the kata again, by spaced repetition."""
        due, gaps = None, iter(_GAPS_IN_DAYS)
        for attempt in self.accepted:
            if due is None or attempt.time >= due:
                due = attempt.time + DAY * next(gaps, _GAPS_IN_DAYS[-1])
        return due


def standings(katas: Sequence[str], attempts: Sequence[PastAttempt]) -> list[Standing]:
    return [Standing(kata, tuple(each for each in attempts if each.kata == kata)) for kata in katas]


def overdue(ladder: Sequence[Standing], now: float) -> list[str]:
    """The katas that are due, the one that has been so the longest first."""
    return [kata for _, kata in sorted((each.due, each.kata) for each in ladder if each.due and each.due <= now)]


def next_task(ladder: Sequence[Standing], now: float) -> tuple[Task, str] | None:
    """What to do next: the latest unsolved or flawed kata, else the longest overdue, else the first untried."""
    tried = sorted((each for each in ladder if each.attempts), key=lambda each: -each.attempts[-1].number)
    tasks: list[tuple[Task, str]] = [("finish", each.kata) for each in tried if not each.accepted]
    tasks += [("improve", each.kata) for each in tried if each.flawed]
    tasks += [("repeat", kata) for kata in overdue(ladder, now)]
    tasks += [("start", each.kata) for each in ladder if not each.attempts]
    return tasks[0] if tasks else None


def recurring_mistakes(attempts: Sequence[PastAttempt]) -> list[tuple[str, int]]:
    """The mistakes made more than once, the most frequent first. A file that was run again counts only once."""
    by_source = {each.source: each.mistake for each in attempts}
    counts = Counter(mistake for mistake in by_source.values() if mistake)
    return [(mistake, count) for mistake, count in counts.most_common() if count > 1]
