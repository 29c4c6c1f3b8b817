"""Who a student is, and what the name of a file says of its owner and its version."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

from judge.catalog import problem_names
from judge.languages.register import languages
from judge.model.errors import InputError

Platform = Literal["", "Canvas", "anonymous Canvas", "Moodle", "Blackboard", "Brightspace"]
# Canvas adds -1 to a file that is sent again, and a browser adds (1).
_SENT_AGAIN = re.compile(r"(?:-(\d{1,3})| ?\((\d{1,3})\))(?=(?:\.\w+)?$)")
# What students call their own files and folders.
_WORK_WORDS = """
    mine my main src source code solution solutions sol answer submission test tests demo helper helpers util utils
    bfs dfs recursive iterative queue stack fast slow v version ver try attempt part task problem exercise ex hw
    homework assignment lab project final draft old new first second last copy backup fixed fix update board
    py leetcode lc notebook untitled readme notes starter of
"""
_USUAL = {"", *_WORK_WORDS.split(), *problem_names(), "sweeper", "flood", "fill", *(each.name for each in languages())}


class Student(NamedTuple):
    name: str
    id: str = ""
    platform: Platform = ""
    section: str = ""

    @property
    def label(self) -> str:
        """The name, with what tells namesakes apart."""
        marks = [each for each in (self.id, self.section) if each and not f"_{self.name}".endswith(f"_{each}")]
        return f"{self.name} ({', '.join(marks)})" if marks else self.name

    def is_called(self, name: str) -> bool:
        """Whether a teacher who types this means the student's name or id."""
        if name == self.id or composed(name).casefold() == self.name.casefold():
            return bool(name)
        last, _, first = self.name.partition(",")
        return bool(self.platform) and _plain(name) in (_plain(self.name), _plain(f"{first} {last}"))


def student_called(name: str, students: Sequence[Student], others: Sequence[Student] = ()) -> Student:
    """Finds a student by the id, name or label that the teacher typed: among `students`, or else the `others`."""
    fitting = [each for each in students if name in (each.id, each.label)]
    fitting = fitting or [each for each in students if each.is_called(name)]
    if not fitting and others:
        return student_called(name, others)
    if not fitting:
        raise InputError(f'No student has the id or name "{name}". See the columns student and id of grades.csv.')
    if len(fitting) > 1:
        labels = " or ".join(f'"{each.label}"' for each in fitting)
        raise InputError(f"{name} could be {labels}. Give one of those in full.")
    return fitting[0]


def in_order(student: Student) -> tuple[str, Student]:
    return student.name.casefold(), student


def composed(name: str) -> str:
    """A name in Unicode's NFC form, since macOS stores a letter and its accent apart."""
    return unicodedata.normalize("NFC", name)


def times_sent_again(name: str) -> int:
    found = _SENT_AGAIN.search(name)
    return int(found[1] or found[2]) if found else 0


def as_first_sent(name: str) -> str:
    return _SENT_AGAIN.sub("", name)


def is_code(name: str) -> bool:
    return any(name.lower().endswith(language.suffixes) for language in languages())


def personal_words(name: str) -> list[str]:
    """The words of a name that say whose it is, and not what it is."""
    return [word for word in words(name) if word.rstrip("0123456789") not in _USUAL or re.fullmatch(r"\d{4,}", word)]


def words(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.findall(r"[^\W\d_]+\d*|\d+", spaced.casefold())


@cache
def _plain(name: str) -> tuple[str, ...]:
    """The words of a name, without case or accents."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    unaccented = "".join(each for each in letters if not unicodedata.combining(each))
    return tuple(re.findall(r"[^\W_]+", unaccented)) or (name,)
