"""What a folder of results remembers, so that a later run can build on it. The format is promised for good."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any

from judge.classroom.platforms import Student
from judge.classroom.result import Result
from judge.classroom.rubric import Rubric
from judge.model.report import CaseGroup

VERSION = 1


@dataclass(frozen=True)
class FixedScore:
    """From a folder of the first release, which kept too little to work a score out again."""

    total: float
    most: dict[str, float]
    page: str  # the whole of it, as HTML


@dataclass(frozen=True)
class Record:
    """One student's judged hand-in, before any rubric."""

    student: Student
    file: str = ""
    late: bool = False
    result: Result = field(default_factory=Result)
    summary: str = ""
    notes: tuple[str, ...] = ()
    attempts: int = 1
    report_html: str = ""
    code_html: str = ""
    page: str = ""  # its path in the folder
    upload_name: str = ""
    fingerprint: str = ""
    reference: str = ""
    contents: str = ""  # a digest of the files
    run: str = ""  # a digest of all that had a say in the result
    fixed: FixedScore | None = None


@dataclass(frozen=True)
class Export:
    """The teacher's gradebook, as it was given."""

    name: str
    data: str  # a character for each byte
    column: str | None


@dataclass(frozen=True)
class Stored:
    rubric: Rubric
    problem: str | None = None  # as the teacher chose it
    kata: str | None = None  # the name of that, or else of the one that the class plainly did
    seed: int = 0
    export: Export | None = None
    records: tuple[Record, ...] = ()
    written: dict[str, str] = field(default_factory=dict)  # a digest of each table and zip, to tell if it was edited


def as_text(value: Stored | Record) -> str:
    return json.dumps({"version": VERSION, **asdict(value)})


def stored_from(text: str) -> Stored:
    """Raises ValueError, TypeError or KeyError if it is damaged."""
    fields = _fields(text)
    fields["rubric"] = Rubric(**fields["rubric"])
    fields["export"] = fields["export"] and Export(**fields["export"])
    fields["records"] = tuple(map(_record, fields["records"]))
    return Stored(**fields)


def record_from(text: str) -> Record:
    return _record(_fields(text))


def _fields(text: str) -> dict[str, Any]:
    fields = dict(json.loads(text))
    if (version := fields.pop("version")) != VERSION:
        raise ValueError(f"it is of version {version!r}, and this judge reads version {VERSION}")
    return fields


def _record(fields: dict[str, Any]) -> Record:
    fields["result"]["groups"] = tuple(CaseGroup(**each) for each in fields["result"]["groups"])
    fields["result"] = Result(**fields["result"])
    fields["student"] = Student(*fields["student"])
    fields["notes"] = tuple(fields["notes"])
    fields["fixed"] = fields["fixed"] and FixedScore(**fields["fixed"])
    return Record(**fields)
