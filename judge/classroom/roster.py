"""Works out whose each file is, from the names that Canvas, Moodle or a teacher gave them."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

from judge.classroom.delivery import Handed

_CANVAS = re.compile(
    r"(?P<name>[^_]+|.+?(?=(?:_LATE)?_\d{4,}_\d{4,}_))(?P<late>_LATE)?_(?P<id>\d+)_(?P<attachment>\d+)_.+",
    re.IGNORECASE,
)
_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_\w.*", re.DOTALL)
_RESUBMISSION = re.compile(r"(?:-(\d{1,3})| ?\((\d{1,3})\))(?:\.\w+)?$")


class Student(NamedTuple):
    name: str
    id: str = ""


@dataclass(frozen=True)
class Submission:
    student: Student
    files: tuple[Handed, ...]  # the latest first


def submissions(delivery: list[Handed]) -> list[Submission]:
    depth = _wrapping_depth(delivery)
    loose = {each.parts[depth] for each in delivery if each.read and len(each.parts) == depth + 1}
    folders = {each.parts[depth] for each in delivery if len(each.parts) > depth + 1}
    groupings = {each.parts[depth] for each in delivery if len(each.parts) > depth and _platform_match(each)}
    stems = Counter([*(PurePosixPath(name).stem for name in loose), *folders])

    files: defaultdict[Student, list[Handed]] = defaultdict(list)
    for handed in delivery:
        if len(handed.parts) <= depth:
            continue
        name = handed.parts[depth]
        if match := _platform_match(handed):
            student = Student(match["name"], match["id"])
        elif name in loose and stems[PurePosixPath(name).stem] == 1:
            student = Student(PurePosixPath(name).stem)
        elif handed.read or name not in groupings:
            student = Student(name)
        else:
            continue  # a folder that only groups other students' work
        files[Student(unicodedata.normalize("NFC", student.name), student.id)] += [handed] if handed.read else []
    ordered = sorted(files, key=lambda student: (student.name.casefold(), student))
    return [Submission(student, tuple(sorted(files[student], key=_age))) for student in ordered]


def is_late(path: str) -> bool:
    return any((match := _CANVAS.fullmatch(part)) and match["late"] for part in path.split("/"))


def _platform_match(handed: Handed) -> re.Match[str] | None:
    moodle = next(filter(None, map(_MOODLE.fullmatch, handed.parts)), None)
    return moodle or (_CANVAS.fullmatch(handed.parts[-1]) if handed.read else None)


def _age(handed: Handed) -> tuple[int, int, str]:
    canvas, again = _CANVAS.fullmatch(handed.parts[-1]), _RESUBMISSION.search(handed.parts[-1])
    return -int(canvas["attachment"]) if canvas else 0, -int(again[1] or again[2]) if again else 0, handed.path


def _wrapping_depth(delivery: list[Handed]) -> int:
    """How many folders are wrapped around the whole class, as when a folder is zipped."""
    depth = 0
    while True:
        inside = [each for each in delivery if len(each.parts) > depth]
        if len({each.parts[depth] for each in inside}) != 1:
            return depth
        deeper = [each for each in inside if len(each.parts) > depth + 1]
        names = {each.parts[depth + 1] for each in deeper}
        holds_one_file = len(names) == 1 and any(each.read and len(each.parts) == depth + 2 for each in deeper)
        if not names or holds_one_file:  # a class of one student
            return depth
        depth += 1
