"""What a folder of results remembers, so that a later run can build on it. The format is promised for good."""

import json
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar

import msgspec

from judge.classroom.groups import Member
from judge.classroom.result import Result
from judge.classroom.rubric import Rubric
from judge.classroom.student import Student
from judge.model.report import Report

VERSION = 2
ANY_DOWNLOAD = "*"  # stands for a hand-in that was replaced before such digests were kept

# Files of these names are replaced and removed, so none may lead out of the folder.
Page = Annotated[str, msgspec.Meta(pattern=r"^(feedback/[^/\\]+\.html)?$")]
WrittenFile = Annotated[str, msgspec.Meta(pattern=r"^(feedback/)?[^/\\:]+\.(html|csv|zip)$")]


@dataclass(frozen=True)
class FixedScore:
    """From a folder of the first release, which kept too little to work a score out again."""

    total: float
    most: dict[str, float]


@dataclass(frozen=True)
class EarlierPage:
    """What an earlier release stored of a student's page, in place of a report. All but the summary is HTML."""

    summary: str
    report: str = ""
    code: str = ""
    # The first release kept only the finished page.
    whole: str = ""
    body: str = ""  # of that, below its heading
    score: str = ""  # in that heading


@dataclass(frozen=True)
class Record:
    """One student's judged hand-in, before any rubric."""

    student: Student
    file: str = ""
    late: bool = False
    result: Result = field(default_factory=Result)
    report: Report | None = None
    earlier_page: EarlierPage | None = None
    notes: tuple[str, ...] = ()
    is_our_failure: bool = False  # rather than the hand-in's, if it was not graded
    attempts: int = 1
    other_files: tuple[str, ...] = ()  # of the student's, besides the one that was judged
    has_unread_code: bool = False
    entry: str | None = None  # as the teacher named it for this hand-in
    page: Page = ""  # its path in the folder
    upload_name: str = ""
    fingerprint: str = ""
    reference: str = ""
    contents: str = ""  # a digest of the files
    order: int = 0  # greater for a later hand-in, if the platform tells
    superseded: tuple[str, ...] = ()  # the contents of the hand-ins that it took the place of
    run: str = ""  # a digest of all that had a say in the result. Empty if an earlier release made the record
    fixed: FixedScore | None = None

    @property
    def has_report(self) -> bool:
        return bool(self.report or (self.earlier_page and self.earlier_page.report))


@dataclass(frozen=True)
class Export:
    """The teacher's gradebook, as it was given."""

    name: str
    data: str  # a character for each byte
    column: str | None
    ours: tuple[str, ...] = ()  # the ids of the rows whose grade came from this folder
    replaces_others: bool = False


@dataclass(frozen=True)
class Stored:
    rubric: Rubric
    problem: str | None = None  # as the teacher chose it
    kata: str | None = None  # the name of that, or else of the one that the class plainly did
    seed: int = 0
    secret_seed: int | None = None
    entry: str | None = None  # for the files that lack the kata's method
    export: Export | None = None
    groups: tuple[Member, ...] = ()
    records: tuple[Record, ...] = ()
    removed: tuple[Student, ...] = ()  # so that the next download does not bring them back
    unused: tuple[str, ...] = ()  # the files that were given last, and are no student's
    # The keys of the overrides that were given by the rubric's scale. None, from an earlier release, stands for all.
    by_the_rubric: tuple[str, ...] | None = ()
    # What was last written:
    marks: dict[str, float | None] = field(default_factory=dict)  # by page
    cells: dict[str, str] = field(default_factory=dict)  # of the gradebook, by id
    written: dict[WrittenFile, str] = field(default_factory=dict)  # a digest of each file, to tell if it was edited


Kept = TypeVar("Kept", Stored, Record)


def as_text(value: Stored | Record) -> str:
    return json.dumps({"version": VERSION, **msgspec.to_builtins(value)})


def validated(fields: Any, kind: type[Kept]) -> Kept:
    """From what `as_text` gave, once it is parsed. Raises ValueError if it is not just so."""
    if isinstance(fields, dict) and fields.get("version") != VERSION:
        raise ValueError(f"it is of version {fields.get('version')!r}, and this judge reads up to {VERSION}")
    try:
        value = msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from None
    if _without_reports(json.loads(as_text(value))) != _without_reports(fields):
        raise ValueError("a field is missing or misspelt")
    return value


def _without_reports(fields: dict[str, Any]) -> dict[str, Any]:
    """A report may lack the fields that came after it was stored. No mark rests on it."""
    if "records" in fields:
        return fields | {"records": [*map(_without_reports, fields["records"])]}
    return fields | {"report": bool(fields["report"])} if "report" in fields else fields
