"""Works out whose each file is, from the names that Canvas, Moodle or a teacher gave them."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

from judge.classroom.delivery import Handed

_CANVAS = re.compile(
    r"(?P<name>[^_]+|.+?(?=(?:_LATE)?_\d{4,}_\d{4,}_))(?P<late>_LATE)?_(?P<id>\d+)_"
    r"(?:(?P<attachment>\d+)_(?P<file>.+)|(?:text|link)\.html)",
    re.IGNORECASE,
)
# What a teacher, or a download, leaves beside the folder of submissions.
_PAPERWORK = re.compile(r"readme.*|.*\.(csv|tsv|xlsx?|pdf|docx?|html|toml|ya?ml|json)", re.IGNORECASE)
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
    owners = _platform_owners(delivery, depth)
    # Each file's own name, or that of the folder that it stands in, below any wrapping.
    tops = {each.path: each.parts[min(depth, len(each.parts) - 1)] for each in delivery}
    loose = {tops[each.path] for each in delivery if each.read and len(each.parts) <= depth + 1}
    stems = Counter(PurePosixPath(name).stem if name in loose else name for name in set(tops.values()))
    groupings = {tops[path] for path in owners}

    files: defaultdict[Student, list[Handed]] = defaultdict(list)
    for handed in delivery:
        name = tops[handed.path]
        if handed.path in owners:
            student = owners[handed.path]
        elif not handed.read and (len(handed.parts) <= depth or name in groupings):
            continue  # a folder that only holds other students' work
        else:
            is_alone = name in loose and stems[PurePosixPath(name).stem] == 1
            student = Student(PurePosixPath(name).stem if is_alone else name)
        files[Student(unicodedata.normalize("NFC", student.name), student.id)] += [handed] if handed.read else []
    ordered = sorted(files, key=lambda student: (student.name.casefold(), student))
    return [Submission(student, tuple(sorted(files[student], key=_age))) for student in ordered]


def is_late(path: str) -> bool:
    return any((match := _CANVAS.fullmatch(part)) and match["late"] for part in path.split("/"))


def _platform_owners(delivery: list[Handed], depth: int) -> dict[str, Student]:
    """By path. A student's own `hw_1_2_final.py` looks like a name from Canvas, so those are weighed."""
    canvas = {each: match for each in delivery if each.read and (match := _CANVAS.fullmatch(each.parts[-1]))}
    in_folder: defaultdict[str, set[str]] = defaultdict(set)
    by_attachment: defaultdict[tuple[str, str, str], set[str]] = defaultdict(set)
    for handed, match in canvas.items():
        in_folder[handed.parts[0 if len(handed.parts) <= depth else depth]].add(match["id"])
        by_attachment[match["name"], match["id"], match["attachment"]].add(
            _RESUBMISSION.sub("", match["file"] or "").partition(".")[0]
        )
    # Canvas never gives two files of a student the same number.
    doubtful = {key[:2] for key, names in by_attachment.items() if len(names) > 1}

    owners = {}
    for handed in delivery:
        found = next(filter(None, map(_MOODLE.fullmatch, handed.parts)), None)
        if not found and handed in canvas and (canvas[handed]["name"], canvas[handed]["id"]) not in doubtful:
            in_own_folder = len(handed.parts) > depth + 1 and len(in_folder[handed.parts[depth]]) == 1
            found = None if in_own_folder else canvas[handed]
        if found:
            owners[handed.path] = Student(found["name"], found["id"])
    return owners


def _age(handed: Handed) -> tuple[int, int, int, str]:
    canvas, again = _CANVAS.fullmatch(handed.parts[-1]), _RESUBMISSION.search(handed.parts[-1])
    attachment = int(canvas["attachment"] or 0) if canvas else 0
    # By the minute, since files that were copied together differ by chance.
    return -attachment, -int(again[1] or again[2]) if again else 0, -int(handed.seconds // 60), handed.path


def _wrapping_depth(delivery: list[Handed]) -> int:
    """How many folders are wrapped around the whole class, as when a folder is zipped."""
    depth = 0
    while True:
        inside = [each for each in delivery if len(each.parts) > depth and not _is_paperwork(each, depth)]
        if len({each.parts[depth] for each in inside}) != 1:
            return depth
        deeper = [each for each in inside if len(each.parts) > depth + 1]
        names = {each.parts[depth + 1] for each in deeper}
        holds_one_file = len(names) == 1 and any(each.read and len(each.parts) == depth + 2 for each in deeper)
        if not names or holds_one_file:  # a class of one student
            return depth
        depth += 1


def _is_paperwork(handed: Handed, depth: int) -> bool:
    return bool(handed.read and len(handed.parts) == depth + 1 and _PAPERWORK.fullmatch(handed.parts[-1]))
