import html
import json
import re
import zipfile

import pytest

from judge.catalog import load_problem, references
from tests.driving import BFS, DFS, SAMPLES, edited, starting_with
from tests.grading import grade, rows_in, visible, written, zipped

WRAPS = (SAMPLES / "wraps.py").read_text()
STEPS, USES_HELPER = BFS.partition("class")[0], "from steps import *\nclass" + BFS.partition("class")[2]
HOSTILE = "=cmd|<img src=x onerror=alert(1)>;+1"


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
    assert (rows["b"]["score"], rows["c"]["score"]) == ("100", "")
    assert rows["d"]["score"] == "50"
    assert "Chose studentä_LATE_1_11_mine-1.py over" in done.stdout
    assert "c_3_14_scan.pdf is a binary file" in done.stdout

    page.goto((tmp_path / "out" / "class.html").as_uri())
    group = page.locator("section", has_text="negative-index-wraps (2)")
    assert group.locator("a").all_inner_texts() == [HOSTILE, "d (4)"]
    assert group.locator(".minejudge").count() == 1
    group.locator("a").last.click()
    assert page.locator("td.wrong").all_inner_texts() == ["1", "4"]
    assert "<script>alert(1)</script>" in page.inner_text("body")

    assert grade(tmp_path / "class.zip", "--out", tmp_path / "again", "--jobs", 8).returncode == 0
    assert visible(tmp_path / "again") == visible(tmp_path / "out")


def test_a_rubric_results_inside_the_class_and_links(tmp_path):
    (tmp_path / "rubric.toml").write_text("[correctness]\naccepted = 7\n[stack]\nsafe = 3\n[growth]\nwithin = 1.5")
    folder = tmp_path / "class"
    (folder / "out" / "feedback").mkdir(parents=True)
    (folder / "out" / "feedback" / "remarks.html").write_text("the teacher's own")
    (folder / "a.py").write_text(DFS)
    (folder / "b.py").symlink_to(SAMPLES / "no_imports.py")
    grade(folder, "--out", folder / "out", "--rubric", tmp_path / "rubric.toml")
    assert {name: row["score"] for name, row in rows_in(folder / "out").items()} == {"a": "9.5", "b": ""}
    assert (folder / "out" / "feedback" / "remarks.html").read_text() == "the teacher's own"


def test_a_table_of_the_teachers_own_is_not_replaced(tmp_path):
    (tmp_path / "grades.csv").write_text("precious")
    assert grade(SAMPLES, "--out", tmp_path).returncode == 2
    assert (tmp_path / "grades.csv").read_text() == "precious"


@pytest.mark.slow
def test_from_canvas_and_back(tmp_path, page):
    typed = "".join(f"<p>{html.escape(line).replace('  ', '&nbsp; ') or '&nbsp;'}</p>\n" for line in DFS.splitlines())
    notebook = {"cells": [{"cell_type": "markdown", "source": BFS}, {"cell_type": "code", "source": "print(1)"}]}
    files = {
        "aa_11_901_mine.py": edited(BFS, "mines", "bombs") + "# my own\n",
        "aa_LATE_12_902_mine.py": WRAPS,
        "bb_13_903_mine.py": USES_HELPER,
        "bb_13_904_steps-1.py": STEPS,
        "cc_14_text.html": f"<h1>Mines: cc</h1><div><p>Here it is:</p>{typed}<p>Thanks.</p></div>",
        "dd_15_905_mine.py": references(load_problem("islands"))["bfs"].read_text(),
        "ee_16_906_mine.ipynb": json.dumps(notebook),
        "LATE_anon_x7Yz2_907_mine.py": "def updateBoard(board, click): return board",
    }
    export = "Student,ID,Section,Mines (5),Quiz (6)\n    Points Possible,,,20.00,5.00\n"
    export += "".join(f'"S, {number}",{number},A,{{}},4.50\n' for number in range(11, 18))
    (tmp_path / "class.zip").write_bytes(zipped(files))
    written(tmp_path, {"export.csv": export.format(*[""] * 6, "7.00"), "late.toml": "version = 2\nlate.percent = 10"})
    out, options = tmp_path / "out", ["--gradebook", tmp_path / "export.csv", "--rubric", tmp_path / "late.toml"]

    refused = grade(tmp_path / "class.zip", "--out", out, *options)
    assert (refused.returncode, '"Mines (5)", "Quiz (6)"' in refused.stderr, out.exists()) == (2, True, False)
    done = grade(tmp_path / "class.zip", "--out", out, *options, "--column", "mines")
    filled = export.format("20.00", "9.00", "20.00", "18.00", "", "", "7.00").partition('"S, 15"')[0]
    assert (out / "gradebook.csv").read_text() == re.sub(r",[^,]*\n", "\n", filled)
    for words in (
        "S, 17 (17, A)",
        "S, 15 (15, A): islands",
        "in a Markdown cell",
        "Canvas hides who",
        "lacks S, 14 (14, A)",
    ):
        assert words in done.stdout
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        owners = ["aa_11_901", "aa_12_902", "anon_x7Yz2_907", "bb_13_903", "dd_15_905", "ee_16_906"]
        assert archive.namelist() == [f"{owner}_feedback.html" for owner in owners]
        assert b"9 of 20" in archive.read("aa_12_902_feedback.html")
        assert b"same as" not in archive.read("aa_11_901_feedback.html").lower()

    def column(number):
        return page.locator(f"#grades tbody td:nth-child({number})").all_inner_texts()

    page.set_viewport_size({"width": 390, "height": 844})
    page.goto((out / "class.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.locator("h2").first.inner_text() == "Needs your attention"
    assert "S, 11 (11, A), S, 13 (13, A)" in page.inner_text("#attention")
    assert column(5)[0] == "same as the reference bfs.py\nsame as S, 13 (13, A)"
    page.get_by_role("button", name="mark").click()
    assert column(2) == ["not graded", "not graded", "0", "9", "18", "20", "20"]
    page.keyboard.press("Enter")
    assert column(2)[0] == "20"
    page.get_by_role("button", name="late").click()
    assert column(1)[:3] == ["S, 12 (12, A)", "anon_x7Yz2", "S, 11 (11, A)"]
