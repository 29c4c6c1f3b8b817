"""The page and the command find the same. docs/site.md lists where they may not."""

import csv

import pytest

from judge.catalog import gallery, ladder, load_problem
from tests.driving import ROOT, SAMPLES, command_json
from tests.site.visiting import findings

pytestmark = pytest.mark.slow
SLIPS = SAMPLES.parent / "one_slip"


def table(folder):
    with (folder / "expected.tsv").open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def by_both(visit, path, kata="minesweeper"):
    """The command's status and report, once the page has agreed."""
    visit.choose(kata)
    visit.open(path)
    shown = visit.press("submit")
    status, report = command_json("run", path, *([] if kata == "minesweeper" else ["--problem", kata]))
    assert visit.report, shown
    assert findings(visit.report) == findings(report)
    return status, report


# Where the table's remark names a line.
LINES = {"seen_list.py": 18, "scans_queue.py": 17, "missing_helper.py": 14, "print_statement.py": 3, "prose.py": 1}
NOTE_LINES = {"pop_front.py": 11, "demo_below.py": 25, "two_ways.py": 21, "xrange.py": 4}


@pytest.mark.parametrize("row", table(SAMPLES), ids=lambda row: row["file"])
def test_samples(lasting_visit, row):
    status, report = by_both(lasting_visit, SAMPLES / row["file"])
    found = findings(report)
    wanted = {key: row[key] for key in ("verdict", "stack", "growth", "mistake") if row[key]}
    assert {key: found[key] for key in wanted} == wanted
    assert status == (row["verdict"] != "accepted")
    if row["file"] in LINES:
        assert (found["line"] or found["growth line"]) == LINES[row["file"]]
    if row["file"] in NOTE_LINES:
        assert NOTE_LINES[row["file"]] in [note["line"] for note in report["notes"]]


@pytest.mark.parametrize("row", table(SLIPS), ids=lambda row: row["file"])
def test_slips(lasting_visit, row):
    path = SLIPS / row["file"]
    by_both(lasting_visit, path)
    assert path.read_text().split("\n")[int(row["line"]) - 1] in lasting_visit.marked


@pytest.mark.parametrize(
    ("kata", "path"),
    [
        pytest.param(problem.name, path, id=f"{problem.name}/{path.stem}")
        for problem in ladder()
        for path in sorted((ROOT / "problems" / problem.folder.name / "mistakes").glob("*.py"))
    ],
)
def test_galleries(lasting_visit, kata, path):
    _, report = by_both(lasting_visit, path, kata)
    mistake = gallery(load_problem(kata))[path.stem.replace("_", "-")]
    assert (report["verdict"], findings(report)["mistake"]) == (mistake.verdict, mistake.name)
