import csv
import io
import os
import signal
import subprocess
import zipfile

import psutil
import pytest

from tests.driving import BFS, DFS, JUDGE, SAMPLES, command, edited, starting_with

WRAPS = (SAMPLES / "wraps.py").read_text()
STEPS, USES_HELPER = BFS.partition("class")[0], "from steps import *\nclass" + BFS.partition("class")[2]
HOSTILE = "=cmd|<img src=x onerror=alert(1)>;+1"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def grade(*words):
    return command("grade", *words, "--trust")


def rows_in(out):
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as table:
        return {row["student"]: row for row in csv.DictReader(table)}


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.slow
def test_a_mixed_class(tmp_path, page):
    (tmp_path / "class.zip").write_bytes(
        zipped(
            {
                "studentä_1_10_mine.py": WRAPS,
                "studentä_LATE_1_11_mine-1.py": DFS,
                "studentä_1_12_README.md": "I used updateBoard.",
                "b_2_13_work.zip": zipped({"work/starter.py": "", "work/mine.py": USES_HELPER, "work/steps.py": STEPS}),
                "c_3_14_scan.pdf": b"%PDF-1.4\0",
                "d_4_15_mine.py": starting_with("print('<script>alert(1)</script>')", WRAPS),
                "e_5_16_mine.py": starting_with("import os; os._exit(1)"),
                "f_6_17_mine.py": edited(WRAPS, "Solution", "First") + edited(BFS, "Solution", "Second"),
                "g_7_18_mine.py": "x = " + "-" * 200_000 + "1",
                f"{HOSTILE}.py": WRAPS,
            }
        )
    )
    done = grade(tmp_path / "class.zip", "--out", tmp_path / "out")
    assert done.returncode == 0
    assert (tmp_path / "out" / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    rows = rows_in(tmp_path / "out")
    escaped = "'=cmd|<img src=x onerror=alert(1)>;'+1"
    assert {name: (row["verdict"], row["mistake"]) for name, row in rows.items()} == {
        "studentä": ("accepted", ""),
        "b": ("accepted", ""),
        "c": ("not_graded", ""),
        "d": ("wrong_answer", "negative-index-wraps"),
        "e": ("runtime_error", ""),
        "f": ("accepted", ""),
        "g": ("compile_error", ""),
        escaped: ("wrong_answer", "negative-index-wraps"),
    }
    resubmitted = [rows["studentä"][column] for column in ("file", "late", "score", "summary")]
    assert resubmitted == ["studentä_LATE_1_11_mine-1.py", "yes", "90", "correct, needs depth 2495"]
    assert (rows["b"]["score"], rows["c"]["score"]) == ("100", "0")
    assert rows["d"]["score"] == "50"
    assert "Chose studentä_LATE_1_11_mine-1.py over" in done.stdout
    assert "c_3_14_scan.pdf is a binary file" in done.stdout

    page.goto((tmp_path / "out" / "class.html").as_uri())
    group = page.locator("section", has_text="negative-index-wraps (2)")
    assert group.locator("a").all_inner_texts() == [HOSTILE, "d"]
    assert group.locator(".minejudge").count() == 1
    group.locator("a").last.click()
    assert page.locator("td.wrong").all_inner_texts() == ["1", "4"]
    assert "<script>alert(1)</script>" in page.inner_text("body")

    assert grade(tmp_path / "class.zip", "--out", tmp_path / "again", "--jobs", 8).returncode == 0
    assert contents(tmp_path / "again") == contents(tmp_path / "out")


def test_a_rubric_results_inside_the_class_and_links(tmp_path):
    (tmp_path / "rubric.toml").write_text("[correctness]\naccepted = 7\n[stack]\nsafe = 3\n[growth]\nwithin = 1.5")
    folder = tmp_path / "class"
    (folder / "out" / "feedback").mkdir(parents=True)
    (folder / "out" / "feedback" / "remarks.html").write_text("the teacher's own")
    (folder / "a.py").write_text(DFS)
    (folder / "b.py").symlink_to(SAMPLES / "no_imports.py")
    grade(folder, "--out", folder / "out", "--rubric", tmp_path / "rubric.toml")
    assert {name: row["score"] for name, row in rows_in(folder / "out").items()} == {"a": "9.5", "b": "0"}
    assert (folder / "out" / "feedback" / "remarks.html").read_text() == "the teacher's own"


def test_a_table_of_the_teachers_own_is_not_replaced(tmp_path):
    (tmp_path / "grades.csv").write_text("precious")
    assert grade(SAMPLES, "--out", tmp_path).returncode == 2
    assert (tmp_path / "grades.csv").read_text() == "precious"


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
@pytest.mark.slow
def test_an_interrupted_run_leaves_the_earlier_results_and_no_process(ending, tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "a.py").write_text("")
    assert grade(tmp_path / "class", "--out", tmp_path / "out").returncode == 0
    earlier = contents(tmp_path / "out")
    (tmp_path / "class" / "a.py").write_text("oops here now")
    (tmp_path / "class" / "b.py").write_text(starting_with("import time; time.sleep(99)"))

    words = [JUDGE, "grade", tmp_path / "class", "--out", tmp_path / "out", "--trust", "--jobs", "1"]
    judge = psutil.Popen(words, stderr=subprocess.PIPE, env={**os.environ, "TMPDIR": str(tmp_path)})
    assert judge.stderr.readline() == b"1 of 2\n"
    while len(children := judge.children(recursive=True)) < 3:
        assert judge.poll() is None
    judge.send_signal(getattr(signal, ending))
    assert b"Traceback" not in judge.communicate(timeout=30)[1]
    assert [each for each in psutil.wait_procs(children, 5)[1] if each.status() != psutil.STATUS_ZOMBIE] == []
    assert {name: data for name, data in contents(tmp_path / "out").items() if name.parts[0][0] != "."} == earlier
