"""Grading into a folder that already holds results."""

import os
import signal
import subprocess
import sys
import zipfile

import psutil
import pytest

from judge.classroom.results import open_results
from tests.driving import JUDGE, MARK_BEGUN, has_begun, starting_with, survivors, wait_until
from tests.grading import KATA, RIGHT, WRONG, grade, scores, visible, written, zipped

# Dies at the given rename or removal.
KILLED = """
import itertools, os, sys
from judge.cli import main
moments = itertools.count()
last = int(sys.argv.pop(1))
def hook(event, arguments):
    if event in ("os.rename", "os.remove") and "out" in str(arguments[0]) and next(moments) == last:
        os._exit(9)
sys.addaudithook(hook)
main()
"""


@pytest.mark.slow
def test_an_update_keeps_the_others_the_settings_and_the_overrides(tmp_path):
    files = {f"{name}_{number}_assignsubmission_file/mine.py": WRONG for number, name in enumerate("abc", 1)}
    sheet = "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade)\n"
    sheet += "".join(f"Participant {number},x,Submitted,{{}},10.00,Yes,-\n" for number in (1, 2, 3))
    written(tmp_path / "class", files)
    written(tmp_path, {"sheet.csv": sheet.format("", "", ""), "20.toml": "[correctness]\naccepted = 20", "b.py": RIGHT})
    out = tmp_path / "out"
    options = ["--problem", KATA, "--gradebook", tmp_path / "sheet.csv", "--rubric", tmp_path / "20.toml"]
    assert grade(tmp_path / "class", "--out", out, *options).returncode == 0
    before = scores(out)
    own = 'student;score;comment\r\nA;2,5/10;"Nice <b>try</b>"\r\nnobody;1/10;\r\n'.encode("utf-16")
    (out / "overrides.csv").write_bytes(own)
    (out / "grades.csv").write_text("edited by the teacher")

    done = grade(tmp_path / "b.py", "--out", out, "--update")
    assert scores(out) == {"a": "12.5", "b": "50", "c": before["c"]}
    assert (out / "gradebook.csv").read_text() == sheet.format("2.50", "10.00", f"{float(before['c']) / 5:.2f}")
    assert ("Kept 2 students" in done.stdout, "nobody" in done.stdout) == (True, True)
    assert (out / "kept-grades.csv").read_text() == "edited by the teacher"
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        assert b"Nice &lt;b&gt;try" in archive.read("a_1_assignsubmission_file_/feedback.html")
        assert b"10 of 10" in archive.read("b_2_assignsubmission_file_/feedback.html")

    assert f"x (2): {float(before['b']) / 5:g} -> 10" in done.stdout

    done = grade(tmp_path / "class", "--out", out, *options)
    assert ("2 had not changed" in done.stdout, "x (2): b.py" in done.stdout) == (True, True)
    assert (scores(out)["b"], (out / "overrides.csv").read_bytes()) == ("50", own)
    grade(tmp_path / "class" / "b_2_assignsubmission_file", "--out", out, "--update", "--student", "2")
    assert scores(out)["b"] == before["b"]


@pytest.mark.slow
def test_a_students_own_folder_and_a_namesake(tmp_path):
    names = ["section 1/aa/mine.py", "section 1/bb/mine.py", "section 2/aa/mine.py", "section 2/cc/mine.py"]
    folder, out = written(tmp_path / "class", dict.fromkeys(names, "def longestRun(items): pass")), tmp_path / "out"
    grade(folder, "--out", out, "--problem", KATA)
    written(folder, {"section 2/aa/mine.py": RIGHT, "section 2/aa/helper.py": "", "../aa.py": RIGHT})
    assert "could be aa (section 1) or aa (section 2)" in grade(tmp_path / "aa.py", "--out", out, "--update").stderr
    grade(folder / "section 2" / "aa", "--out", out, "--update")
    assert [line.split(",")[6] for line in (out / "grades.csv").read_text().splitlines()[1:]] == ["0", "100", "0", "0"]


@pytest.mark.slow
def test_a_mailed_zip_or_folder_that_bears_a_students_name(tmp_path):
    folder, out = written(tmp_path / "class", dict.fromkeys(["aa.py", "bb.py"], "")), tmp_path / "out"
    assert "no results to update" in grade(folder, "--out", out, "--problem", KATA, "--update").stdout
    (tmp_path / "AA.zip").write_bytes(zipped({"mine.py": RIGHT, "helper.py": ""}))
    written(tmp_path / "Bb", {"mine.py": RIGHT, "helper.py": ""})
    for mailed in "AA.zip", "Bb":
        grade(tmp_path / mailed, "--out", out, "--update")
    assert scores(out) == {"aa": "100", "bb": "100"}


def test_two_judges_cannot_share_a_folder(tmp_path):
    with open_results(tmp_path / "out"):
        assert "Another judge" in grade(KATA / "solutions", "--out", tmp_path / "out").stderr


@pytest.mark.skipif(os.name != "posix", reason="needs links")
@pytest.mark.slow
def test_a_kill_at_any_moment_leaves_the_old_results_or_the_new(tmp_path):
    written(tmp_path, {"old/a.py": "", "old/b.py": "", "new/a.py": RIGHT, "new/c.py": ""})
    grade(tmp_path / "old", "--out", tmp_path / "start", "--problem", KATA)
    words = ["grade", "new", "--out", "out", "--update", "--remove", "b", "--trust"]

    def killed_at(moment):
        subprocess.run(["sh", "-c", "rm -rf out && cp -r start out"], cwd=tmp_path, check=True)
        status = subprocess.run([sys.executable, "-c", KILLED, str(moment), *words], cwd=tmp_path, capture_output=True)
        return status.returncode, visible(tmp_path / "out")

    old, (status, new) = visible(tmp_path / "start"), killed_at(-1)
    seen = []
    for moment in range(0, 100, 3):
        status, found = killed_at(moment)
        assert found in (old, new)
        seen.append(found == new)
        if status == 0:
            break
        if moment % 2:
            again = ["--update"] if found == new else ["--update", "--remove", "b"]
            assert "had not changed" in grade(tmp_path / "new", "--out", tmp_path / "out", *again).stdout
            assert visible(tmp_path / "out") == new
            assert not any(path.is_symlink() for path in (tmp_path / "out").rglob("*"))
    assert (status, seen.count(False) > 1, seen.count(True) > 2) == (0, True, True)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize(("ending", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
@pytest.mark.slow
def test_an_interrupted_run_leaves_the_earlier_results_and_no_process_and_resumes(ending, status, tmp_path):
    folder, out = written(tmp_path / "class", {"a.py": ""}), tmp_path / "out"
    assert grade(folder, "--out", out).returncode == 0
    earlier = visible(out)
    written(folder, {"a.py": "def updateBoard(", "b.py": starting_with(f"{MARK_BEGUN}; import time; time.sleep(99)")})

    words = [JUDGE, "grade", folder, "--out", out, "--trust", "--jobs", "1"]
    judge = psutil.Popen(words, stderr=subprocess.PIPE, env={**os.environ, "TMPDIR": str(tmp_path)})
    assert judge.stderr.readline() == b"1 of 2\n"
    wait_until(lambda: has_begun(tmp_path), judge)
    children = judge.children(recursive=True)
    judge.send_signal(getattr(signal, ending))
    assert b"Traceback" not in judge.communicate(timeout=30)[1]
    assert (judge.returncode, survivors(children, tmp_path)) == (status, [])
    assert visible(out) == earlier
    written(folder, {"b.py": "def updateBoard("})
    assert "1 had not changed" in grade(folder, "--out", out).stdout
