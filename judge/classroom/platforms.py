"""The names that Canvas and Moodle give to hand-ins, and those that they want for feedback."""

import re
import unicodedata
from typing import Literal, NamedTuple

Platform = Literal["", "Canvas", "anonymous Canvas", "Moodle"]

_CANVAS_FILE = r"(?:(?P<attachment>\d+)_(?P<file>.+)|(?:text|link)\.html)"
_CANVAS = re.compile(
    rf"(?P<name>[^_]+|.+?(?=(?:_LATE)?_\d{{4,}}_(?:\d{{4,}}_|text\.|link\.)))(?P<late>_LATE)?_(?P<id>\d+)_{_CANVAS_FILE}",
    re.IGNORECASE,
)
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]+)_{_CANVAS_FILE}")
# The number is a participant's or a group's. The default group has none.
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[^\W_]+_?(?P<file>.*)", re.DOTALL)
# Canvas adds -1 to a file that is sent again, and a browser adds (1).
_SENT_AGAIN = re.compile(r"(?:-(\d{1,3})| ?\((\d{1,3})\))(?=(?:\.\w+)?$)")


class Student(NamedTuple):
    name: str
    id: str = ""
    platform: Platform = ""
    section: str = ""

    @property
    def label(self) -> str:
        """With what tells namesakes apart."""
        marks = [each for each in (self.id, self.section) if each and not self.name.endswith(f"_{each}")]
        return f"{self.name} ({', '.join(marks)})" if marks else self.name

    def is_called(self, name: str) -> bool:
        """By their name or id, as a teacher would type it for a file."""
        return bool(name) and unicodedata.normalize("NFC", name).casefold() in (self.name.casefold(), self.id)


class PlatformName(NamedTuple):
    student: Student
    file: str  # as the student named it, if it is part of this name
    late: bool = False
    attachment: str = ""


def canvas_name(name: str) -> PlatformName | None:
    if found := _ANONYMOUS.fullmatch(name):
        student = Student(f"anon_{found['id']}", found["id"], "anonymous Canvas")
    elif found := _CANVAS.fullmatch(name):
        student = Student(unicodedata.normalize("NFC", found["name"]), found["id"], "Canvas")
    else:
        return None
    return PlatformName(student, found["file"] or "", bool(found["late"]), found["attachment"] or "")


def moodle_name(name: str) -> PlatformName | None:
    if not (found := _MOODLE.fullmatch(name)):
        return None
    return PlatformName(
        Student(unicodedata.normalize("NFC", found["name"]), found["id"] or "", "Moodle"), found["file"]
    )


def platform_name(path: str) -> PlatformName | None:
    """From any part of the path. Its `file` is all that follows the platform's own words."""
    parts = re.split(r"[/\\]", path)
    for read in moodle_name, canvas_name:
        for place, part in enumerate(parts):
            if found := read(part):
                return found._replace(file="/".join(filter(None, [found.file, *parts[place + 1 :]])))
    return None


def times_sent_again(name: str) -> int:
    found = _SENT_AGAIN.search(name)
    return int(found[1] or found[2]) if found else 0


def as_first_sent(name: str) -> str:
    return _SENT_AGAIN.sub("", name)


def upload_name(student: Student, file: str) -> str:
    """For the student's feedback in a zip. Empty if the platform cannot take it, or there is none."""
    if student.platform == "Moodle":
        return "_".join(
            filter(None, [student.name.replace("_", " "), student.id, "assignsubmission_file/feedback.html"])
        )
    found = platform_name(file) if student.platform else None
    if not found or not found.attachment:  # Canvas hangs feedback on a file, and a text entry has none
        return ""
    owner = student.name if student.platform == "anonymous Canvas" else f"{student.name}_{student.id}"
    return f"{owner}_{found.attachment}_feedback.html"
