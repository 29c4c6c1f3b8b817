"""Reads the submission_metadata.json that Gradescope puts beside a submission."""

import json
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from judge.model.errors import InputError


class Metadata(NamedTuple):
    is_late: bool = False
    points: float | None = None  # of the whole assignment


def read_metadata(path: Path) -> Metadata:
    """Without the file, as when the autograder is tried by hand, nothing is late."""
    if not path.exists():
        return Metadata()
    try:
        fields = json.loads(path.read_bytes())
        assignment = fields.get("assignment") or {}
        # A student with an extension has dates of their own. A group has the latest of its members'.
        own = [(user.get("assignment") or {}).get("due_date") for user in fields.get("users") or [{}]]
        dates = [each or assignment.get("due_date") for each in own]
        due = max((datetime.fromisoformat(each) for each in dates if each), default=None)
        is_late = due is not None and datetime.fromisoformat(fields["created_at"]) > due
        return Metadata(is_late, float(assignment.get("total_points") or 0) or None)
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise InputError(f"{path} is not as Gradescope describes it: {error!r}") from None
