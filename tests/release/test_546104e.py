"""What users stored with the second release still opens."""

import json
import shutil
import zipfile

import pytest

from tests.driving import ROOT, command, command_json, edited
from tests.grading import rows_in, written
from tests.site.visiting import Visit

SECOND = ROOT / "tests" / "data" / "release" / "546104e"


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(SECOND, tmp_path / "stored")


def test_the_history(stored):
    home = {"XDG_DATA_HOME": str(stored / "data")}
    assert command_json("history", env=home)[1] == json.loads((SECOND / "history.json").read_text())
    assert command("history", "--show", 2, env=home).stdout == (SECOND / "canvas" / "dd_14_904_mine.py").read_text()
    command("run", SECOND / "canvas" / "dd_14_904_mine.py", env=home)
    assert len(command_json("history", env=home)[1]["attempts"]) == 5


@pytest.mark.parametrize(("name", "given"), [("results", []), ("results", ["canvas"]), ("moodle-results", [])])
def test_a_grading_folder_keeps_its_marks_settings_and_overrides(name, given, stored):
    """Given again, the hand-ins are run again, since the judge has changed."""
    results = stored / name
    before, overrides = rows_in(results), (results / "overrides.csv").read_bytes()
    done = command("grade", *given, "--update", "--out", name, "--trust", cwd=stored)
    assert done.returncode == 0, done.stderr
    after = rows_in(results)
    assert before and after.keys() == before.keys()
    for student, row in before.items():
        moves = ["score", "summary"] if given and row["verdict"] == "wrong_answer" else []  # with the cases
        row["section"] = row["section"] or after[student]["section"]  # the gradebook's, where there was none
        assert all(after[student][column] == row[column] for column in row if column not in moves)
    assert ((results / "overrides.csv").read_bytes(), list(results.glob("kept-*"))) == (overrides, [])
    with zipfile.ZipFile(results / "feedback.zip") as archive:
        assert len(archive.namelist()) == len(before)
    assert ("15.84" if name == "results" else "9.00") in (results / "gradebook.csv").read_text()


def test_a_rubric():
    done = command("run", "canvas/bb_LATE_12_902_mine.py", "--format=gradescope", "--rubric=rubric.toml", cwd=SECOND)
    assert json.loads(done.stdout)["score"] == 44


def test_a_kata(stored):
    done = command("verify", "lakes", "--quick", cwd=stored)
    assert (done.returncode, "ok      mistake" in done.stdout) == (0, True)


def test_a_grading_folder_knows_its_own_grades_in_a_new_export(stored):
    export = edited((stored / "results" / "gradebook.csv").read_text(), "4.96", "6.00")
    written(stored, {"new.csv": export, "late.toml": "late.percent = 50"})
    done = command("grade", "--update", "--out=results", "--gradebook=new.csv", "--rubric=late.toml", cwd=stored)
    assert all(words in done.stdout for words in ("B, B (12, One): 7.92 -> 9", "C, C (13, One): 6.00 stays"))
    assert '"B, B",12,1012,bb,One,9.00\n' in (stored / "results" / "gradebook.csv").read_text()


@pytest.mark.slow
def test_a_record_of_the_site(page, address):
    text = (SECOND / "site-record.json").read_text()
    visit = Visit(page, address)
    page.evaluate("text => localStorage.setItem('minejudge:/~course/week3/:kata:minesweeper', text)", text)
    visit.reload()
    assert visit.code == json.loads(text)["draft"]
    assert (page.locator("#hints li").count(), "1 try" in page.text_content("[aria-current=page] small")) == (1, True)
