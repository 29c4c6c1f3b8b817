"""Works out whose each file is, from the names that Canvas, Moodle or a teacher gave them."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import PurePosixPath

from judge.classroom.delivery import Handed
from judge.classroom.platforms import Student, as_first_sent, canvas_name, moodle_name, platform_name, times_sent_again
from judge.classroom.sections import section_folders

# What a teacher, or a download, leaves beside the folder of submissions.
_PAPERWORK = re.compile(r"readme.*|.*\.(csv|tsv|xlsx?|pdf|docx?|html|toml|ya?ml|json)", re.IGNORECASE)
_DRAFT = re.compile(r"(?<![a-z])(draft|old|backup|bak|broken|wip)(?![a-z])", re.IGNORECASE)


@dataclass(frozen=True)
class Submission:
    student: Student
    files: tuple[Handed, ...]  # the latest first


def submissions(
    delivery: list[Handed],
    is_attempt: Callable[[Handed], bool],
    has_sections: bool | None = None,
    known: Collection[Student] = (),
) -> list[Submission]:
    """Students who are `known` from an earlier run settle what a folder of their name, or their section's, is."""
    outer = {part for handed in delivery for part in handed.parts[:-1][:3]} if known else set()
    known_names = {name for name in outer if any(each.is_called(name) for each in known)}
    known_sections = {each.section for each in known}
    depth = _wrapping_depth(delivery, known_names | known_sections)
    folders = {each.parts[depth] for each in delivery if len(each.parts) > depth + 1}
    if has_sections is None:
        sections = (section_folders(delivery, depth, is_attempt) - known_names) | (folders & known_sections)
    else:
        sections = folders if has_sections else set()

    by_section: defaultdict[str, list[Handed]] = defaultdict(list)
    for handed in delivery:
        is_inside = len(handed.parts) > depth and handed.parts[depth] in sections
        by_section[handed.parts[depth] if is_inside else ""].append(handed)
    found = []
    for section, inside in by_section.items():
        for student, files in _files_by_student(inside, depth + 1 if section else depth).items():
            in_section = student._replace(section=unicodedata.normalize("NFC", section))
            found.append(Submission(in_section, tuple(sorted(files, key=_age))))
    return sorted(found, key=lambda each: in_order(each.student))


def in_order(student: Student) -> tuple[str, Student]:
    return student.name.casefold(), student


def _files_by_student(delivery: list[Handed], depth: int) -> dict[Student, list[Handed]]:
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
            student = Student(unicodedata.normalize("NFC", PurePosixPath(name).stem if is_alone else name))
        files[student] += [handed] if handed.read else []
    return files


def _platform_owners(delivery: list[Handed], depth: int) -> dict[str, Student]:
    """By path. A student's own `hw_1_2_final.py` looks like a name from Canvas, so those are weighed."""
    canvas = {each: name for each in delivery if each.read and (name := canvas_name(each.parts[-1]))}
    in_folder: defaultdict[str, set[str]] = defaultdict(set)
    by_attachment: defaultdict[tuple[Student, str], set[str]] = defaultdict(set)
    for handed, name in canvas.items():
        in_folder[handed.parts[0 if len(handed.parts) <= depth else depth]].add(name.student.id)
        by_attachment[name.student, name.attachment].add(as_first_sent(name.file).partition(".")[0])
    # Canvas never gives two files of a student the same number.
    doubtful = {student for (student, _), names in by_attachment.items() if len(names) > 1}

    owners = {}
    for handed in delivery:
        found = next(filter(None, map(moodle_name, handed.parts)), None)
        if not found and handed in canvas and canvas[handed].student not in doubtful:
            in_own_folder = len(handed.parts) > depth + 1 and len(in_folder[handed.parts[depth]]) == 1
            found = None if in_own_folder else canvas[handed]
        if found:
            owners[handed.path] = found.student
    return owners


def _age(handed: Handed) -> tuple[int, int, int, bool, int, str]:
    canvas = canvas_name(handed.parts[-1])
    attachment = int(canvas.attachment or 0) if canvas else 0
    minute = int(handed.seconds // 60)  # files that were copied together differ by chance
    own = platform_name(handed.path)
    name = own.file if own else "/".join(handed.parts[1:] or handed.parts)
    version = max(map(int, re.findall(r"\d{1,9}", name)), default=0)
    return -attachment, -times_sent_again(handed.parts[-1]), -minute, bool(_DRAFT.search(name)), -version, handed.path


def _wrapping_depth(delivery: list[Handed], known_folders: set[str]) -> int:
    """How many folders are wrapped around the whole class, as when a folder is zipped."""
    depth = 0
    while True:
        inside = [each for each in delivery if len(each.parts) > depth and not _is_paperwork(each, depth)]
        tops = {each.parts[depth] for each in inside}
        if len(tops) != 1 or tops <= known_folders:
            return depth
        deeper = [each for each in inside if len(each.parts) > depth + 1]
        names = {each.parts[depth + 1] for each in deeper}
        holds_one_file = len(names) == 1 and any(each.read and len(each.parts) == depth + 2 for each in deeper)
        if not names or holds_one_file:  # a class of one student
            return depth
        depth += 1


def _is_paperwork(handed: Handed, depth: int) -> bool:
    return bool(handed.read and len(handed.parts) == depth + 1 and _PAPERWORK.fullmatch(handed.parts[-1]))
