"""Tells a folder that holds a section of the class from one that holds a single student's work."""

import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import PurePosixPath

from judge.catalog import problem_names
from judge.classroom.delivery import Handed
from judge.classroom.platforms import moodle_name, platform_name
from judge.languages.register import languages

_SECTION = re.compile(
    r"(?i)(?:\b|_)(?:section|sect?|period|class|cohort|tutorial|tut|seminar|recitation|lab)s?(?![a-z]{2})"
)
# What students call their own files and folders.
_WORK_WORDS = """
    mine my main src source code solution solutions sol answer submission test tests demo helper helpers util utils
    bfs dfs recursive iterative queue stack fast slow v version ver try attempt part task problem exercise ex hw
    homework assignment lab project final draft old new first second last copy backup fixed fix update board
    py leetcode lc notebook untitled readme notes starter of
"""
_USUAL = {"", *_WORK_WORDS.split(), *problem_names(), "sweeper", "flood", "fill", *(each.name for each in languages())}


def section_folders(delivery: list[Handed], depth: int, is_attempt: Callable[[Handed], bool]) -> set[str]:
    """Of the folders at that depth. A section holds attempts under names that could be different students'."""
    inside: defaultdict[str, list[Handed]] = defaultdict(list)
    for handed in delivery:
        if handed.read and len(handed.parts) > depth + 1 and not moodle_name(handed.parts[depth]):
            inside[handed.parts[depth]].append(handed)

    downloads = {folder: _platform_ids(files, depth) for folder, files in inside.items()}
    if any(len(ids) > 1 for ids in downloads.values()):
        return {folder for folder, ids in downloads.items() if ids}

    names = {folder: _personal_names(files, depth, is_attempt) for folder, files in inside.items()}
    crowded = {folder for folder in inside if len(names[folder]) > 1}
    named = {folder for folder in inside if names[folder] and _SECTION.search(folder)}
    are_alike = len({frozenset(each) for each in names.values()}) == 1  # files that the teacher asked for
    are_mostly_crowded = all(names.values()) and len(crowded) >= len(inside) / 2
    if crowded and (crowded | named == set(inside) or are_mostly_crowded) and not are_alike:
        return set(inside)
    return named if crowded & named else set()


def _platform_ids(files: list[Handed], depth: int) -> set[str]:
    """None, unless most of the files have one: a student's own hw_1_2_final.py looks like a name from Canvas."""
    found = [name for each in files if (name := platform_name("/".join(each.parts[depth + 1 :])))]
    theirs = [each.student for each in found if each.student.platform == "Moodle" or _personal(each.student.name)]
    return {each.id for each in theirs} if len(theirs) > len(files) / 2 else set()


def _personal_names(files: list[Handed], depth: int, is_attempt: Callable[[Handed], bool]) -> set[str]:
    folder_words = _words(files[0].parts[depth])
    names: set[str] = set()
    for handed in files:
        name = handed.parts[depth + 1]
        words = _personal(PurePosixPath(name).stem if len(handed.parts) == depth + 2 else name)
        if not _SECTION.search(handed.parts[depth]):  # students put their own name on a file
            words = [word for word in words if word not in folder_words]
        if words and " ".join(words) not in names and is_attempt(handed):
            names.add(" ".join(words))
    return names


def _personal(name: str) -> list[str]:
    """The words of a name that say whose it is, and not what it is."""
    return [word for word in _words(name) if word.rstrip("0123456789") not in _USUAL or re.fullmatch(r"\d{4,}", word)]


def _words(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.findall(r"[^\W\d_]+\d*|\d+", spaced.casefold())
