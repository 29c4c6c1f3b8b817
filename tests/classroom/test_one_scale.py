"""A class whose assignment is out of 20: the marks that people see, the overrides, and the pages."""

import html
import re
import shutil

import pytest

from tests.browsing import scrolls_sideways
from tests.driving import ROOT, SAMPLES, starting_with
from tests.grading import KATA, RIGHT, WRONG, grade, rows_in, written

EXPORT = """Student,ID,SIS User ID,Section,Runs (5)
Points Possible,,,,20
"One, Student",11,,Lab 1,
"Two, Student",12,,Lab 2,
"Three, Student",13,,Lab 2,
"Four, Student",14,,Lab 1,
"""
LONG_LINE = "run = run + 2 if i and item == items[i - 1] else 1  # the run goes on while the neighbours are equal"
HAND_INS = {
    "in/onestudent_11_1_a.py": RIGHT,
    "in/twostudent_LATE_12_2_a.py": re.sub(r"run = run \+ 1.*", LONG_LINE, RIGHT),
    "in/threestudent_13_3_a.py": WRONG,
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = written(
        tmp_path_factory.mktemp("class"), HAND_INS | {"export.csv": EXPORT, "r.toml": "[late]\npercent=10"}
    )
    words = "--problem", KATA, "--gradebook", folder / "export.csv", "--rubric", folder / "r.toml"
    assert grade(folder / "in", "--out", folder / "out", *words).returncode == 0
    return folder / "out"


@pytest.fixture
def out(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "out")


def text_of(path):
    return " ".join(html.unescape(re.sub(r"<style>.*</style>|<[^>]*>", " ", path.read_text(), flags=re.S)).split())


def page_of(out, student):
    return text_of(out / rows_in(out)[student]["page"])


def cells(out):
    return dict(re.findall(r",(1\d),.*,([\d.]+)$", (out / "gradebook.csv").read_text(), re.M))


def overruled(out, *rows):
    (out / "overrides.csv").write_text("\n".join(["student,id,score", *rows]))
    return grade("--out", out, "--update")


def test_each_page_has_the_gradebooks_figure_and_names(graded):
    assert cells(graded) == {"11": "20.00", "12": "9.00", "13": "0.00"}
    row = rows_in(graded)["twostudent"]
    assert [row[each] for each in ("name", "section", "mark", "out_of")] == ["Two, Student", "Lab 2", "9", "20"]
    assert '"Two, Student",12,Lab 2' in (graded / "overrides.csv").read_text()
    page = page_of(graded, "twostudent")
    for words in [
        "Two, Student: 9 of 20",
        "correctness 10 of 14 Some cases fail",
        "stack 0 of 3 These points are only for a solution that gets every answer right.",
        "late -1 It was handed in after the due date, which costs 10% of what it earned.",
    ]:
        assert words in page
    assert not re.search("of 100|Confined|environment", page)


@pytest.mark.parametrize(
    ("score", "cell"),
    [("15/20", "15.00"), ("+5", "14.00"), ("minus 2.5", "6.50"), ("-30", "0.00"), ("2 of 3", "13.33"), ("85", "17.00")],
)
def test_an_override(out, score, cell):
    done = overruled(out, f",12,{score}")
    assert cells(out)["12"] == cell
    assert f"Two, Student (12, Lab 2): 9 -> {float(cell):g}\n" in done.stdout
    assert f"{float(cell):g} of 20 Your teacher set this mark. The judge gave 9 of 20." in page_of(out, "twostudent")


@pytest.mark.parametrize(("score", "advice"), [("15", '"15 of 20"'), ("10-Aug", '"plus 5"'), ("3/0", "like 15/20")])
def test_an_override_that_could_be_misread_is_refused(out, score, advice):
    done = overruled(out, f",12,{score}")
    assert (done.returncode, advice in done.stderr, cells(out)["12"]) == (2, True, "9.00")


def test_nothing_is_added_to_no_mark(out):
    done = overruled(out, ",14,+5")
    assert ("14" in cells(out), "Only a whole score is applied" in done.stdout) == (False, True)


def test_an_override_keeps_the_scale_by_which_it_was_given(tmp_path):
    written(tmp_path, HAND_INS | {"export.csv": EXPORT, "out/overrides.csv": "id,score\n11,15\n13,+5"})
    assert grade(tmp_path / "in", "--out", tmp_path / "out", "--problem", KATA).returncode == 0
    for _ in range(2):
        grade("--out", tmp_path / "out", "--update", "--gradebook", tmp_path / "export.csv")
        assert cells(tmp_path / "out") == {"11": "3.00", "12": "10.00", "13": "1.00"}


def test_a_student_is_removed_by_the_gradebooks_name(out):
    assert grade("--out", out, "--update", "--remove", "Student Two").returncode == 0
    assert "twostudent" not in rows_in(out)


def test_the_class_page_leads_with_who_is_struggling_or_absent(any_page, graded):
    page = any_page
    page.goto((graded / "class.html").as_uri())
    lead = "3 hand-ins: 1 accepted, 2 rejected. 1 student handed in nothing. The median mark is 9 of 20."
    assert page.inner_text("#lead") == lead
    struggling, absent = (page.locator("#attention details").nth(n).locator("li").all_inner_texts() for n in (0, 1))
    assert [each.partition(". ")[0] for each in struggling] == [
        "Three, Student (13, Lab 2): 0 of 20",
        "Two, Student (12, Lab 2): 9 of 20",
    ]
    assert absent == ["Four, Student (14, Lab 1)"]
    assert page.locator("#bands td").all_inner_texts() == ["1", "0", "0", "1", "0", "1"]
    assert not scrolls_sideways(page)
    assert page.evaluate("document.querySelector('.wide').scrollWidth <= innerWidth")


def test_the_guilty_line_is_in_sight(any_page, graded):
    any_page.goto((graded / rows_in(graded)["twostudent"]["page"]).as_uri())
    assert LONG_LINE in any_page.inner_text(".lead pre")
    assert LONG_LINE in any_page.inner_text("#code .guilty")
    assert any_page.evaluate(
        "[...document.querySelectorAll('pre')].every((each) => each.scrollWidth <= each.clientWidth)"
    )
    assert not scrolls_sideways(any_page)


@pytest.mark.slow
def test_cases_that_never_ran_and_cells_that_look_alike(tmp_path):
    numbers = (ROOT / "solutions" / "minesweeper" / "bfs.py").read_text().replace("str(mines)", "mines")
    files = {"in/stuck.py": starting_with("while len(board) > 1: pass"), "in/numbers.py": numbers}
    written(tmp_path, files | {"in/wraps.py": (SAMPLES / "wraps.py").read_text()})
    assert grade(tmp_path / "in", "--out", tmp_path / "out").returncode == 0
    counts = re.findall(r"(\d+) of (\d+) right; (\d+) not run", page_of(tmp_path / "out", "stuck"))
    assert counts
    assert all(int(ran) == int(right) + 1 and int(ran) + int(left) <= 20 for right, ran, left in counts)
    assert "not run, as" not in page_of(tmp_path / "out", "wraps")
    assert re.search(r"expected .*'1'.* returned .*(?<!')1(?!')", page_of(tmp_path / "out", "numbers"))


def test_a_name_beside_anothers_id_is_refused(out):
    done = overruled(out, '"One, Student",12,15/20')
    assert (done.returncode, "has the id of Two, Student" in done.stderr) == (2, True)


def test_a_mark_without_a_hand_in_counts_in_the_spread(out):
    assert overruled(out, "Student Four,,15/20").returncode == 0
    assert cells(out)["14"] == "15.00"
    assert "1 student handed in nothing. The median mark is 12 of 20." in text_of(out / "class.html")
