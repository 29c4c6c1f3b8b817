"""What a teacher has stays theirs, whatever they run next."""

import json
import os
import random
import shutil
import sqlite3
import zlib

import pytest

from judge.catalog import load_problem
from judge.checks.suite import Suite
from tests.driving import BFS, ROOT, command, edited
from tests.grading import KATA, RIGHT, WRONG, contents, grade, rows_in, scores, written, zipped

CLASS = {"aa_11_901_mine.py": RIGHT, "bb_12_902_mine.py": WRONG, "cc_13_903_mine.py": WRONG + "  # mine"}
EXPORT = """Student,ID,SIS Login ID,Section,Quiz (4),Runs (5),Current Score
    Points Possible,,,,5.00,20.00,(read only)
"A, A",11,aa,One,4.50,{},90.00
"B, B",12,bb,One,3.00,{},60.00
"C, C",13,cc,One,,{},
"D, D",14,dd,One,1.00,{},20.00
"""


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("graded")
    written(folder / "class", CLASS)
    written(folder, {"export.csv": EXPORT.format("", "", "7.00", ""), "r.toml": "stack.safe = 15\nlate.points = 1"})
    options = ["--problem", KATA, "--gradebook=export.csv", "--column=Runs", "--rubric=r.toml", "--seed=3", "--trust"]
    done = command("grade", "class", "--out=out", *options, cwd=folder, env={"XDG_CACHE_HOME": str(folder / "cache")})
    assert "C, C (13, One): 7.00 stays, not 0.00" in done.stdout
    return folder


@pytest.fixture
def out(graded, tmp_path, monkeypatch):
    shutil.copytree(graded, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "out"


def update(*words):
    done = grade(*words, "--out=out", "--update")
    assert done.returncode == 0, done.stderr
    return done.stdout


def refusal(out, *words):
    before, done = contents(out), grade(*words, "--out=out")
    assert (done.returncode, contents(out)) == (2, before)
    return done.stderr


def cells(out):
    return {line.split(",")[-4]: line.split(",")[-1] for line in (out / "gradebook.csv").read_text().splitlines()[2:]}


def test_a_run_without_update_stops_before_it_drops_anything(out):
    message = refusal(out, "class/bb_12_902_mine.py")
    for lost in "aa (11), cc (13)", "--rubric", "--problem", "--seed 3", "--gradebook", "add --update":
        assert lost in message


def test_another_assignment_does_not_take_the_marks_place(out):
    written(out.parent / "week 2", {"aa_11_951_mine.py": BFS, "bb_12_952_mine.py": BFS})
    for words in [], ["--update"], ["--update", "--problem=minesweeper"]:
        assert "would replace marks for longest-run" in refusal(out, "week 2", *words)


def test_canvas_gets_only_our_column_and_a_grade_given_by_hand_stays(out):
    assert (out / "gradebook.csv").read_text().startswith("Student,ID,SIS Login ID,Section,Runs (5)\n")
    assert cells(out) == {"11": "20.00", "12": "0.00"}

    # Uploaded; then the teacher changes one grade in Canvas, and two scores here.
    written(out.parent, {"new.csv": EXPORT.format("19.00", "0.00", "7.00", "")})
    written(out, {"overrides.csv": "id,score\n11,50\n12,50"})
    assert "B, B (12, One): 0 -> 10" in update("--gradebook=new.csv")
    assert cells(out) == {"12": "10.00"}

    written(out, {"overrides.csv": "id,score\n12,5/20"})
    update()
    assert cells(out) == {"12": "5.00"}
    assert "C, C (13, One): 7.00 becomes 0.00" in update("--replace-grades")
    assert cells(out) == {"11": "20.00", "12": "5.00", "13": "0.00"}


@pytest.mark.slow
def test_the_newer_hand_in_stands(out):
    written(out.parent, {"from mail.py": RIGHT, "cc_LATE_13_950_mine.py": RIGHT})
    update("from mail.py", "--student=12")
    update("cc_LATE_13_950_mine.py")
    assert "Have a newer hand-in" in update("class")
    assert scores(out) == {"aa": "100", "bb": "100", "cc": "99"}
    written(out.parent / "class", {"bb_12_960_mine.py": WRONG})
    assert "B, B (12, One): 20 -> 0" in update("class")
    assert "C, C (13, One): 19.8 -> 0" in update("class", "--student=13")
    written(out.parent, {"aa_11_990_notes.txt": "Sorry that this is late.", "D D.py": RIGHT})
    assert "A later hand-in" in update("aa_11_990_notes.txt")
    update("D D.py")
    assert cells(out) == {"11": "20.00", "12": "0.00", "14": "20.00"}


@pytest.mark.slow
def test_one_case_is_mended(out):
    written(out.parent, {"x.py": edited(RIGHT, "longestRun", "run") + "\ndef other(items): return 0"})
    assert "would lose their mark" in refusal(out, "x.py", "--update", "--student=bb", "--entry=rn")
    assert 'id or name "99"' in refusal(out, "x.py", "--update", "--student=99")
    update("x.py", "--student=D, D", "--entry=run")
    update("x.py", "--student=14", "--rerun")
    assert "cc (13): 0 -> removed" in update("--remove=13")
    assert (scores(out), cells(out)["14"]) == ({"aa": "100", "bb": "0", "D, D": "100"}, "20.00")
    assert sorted(page.name for page in (out / "feedback").iterdir()) == ["D-D-14.html", "aa-11.html", "bb-12.html"]
    assert "Removed before, and so left out: cc (13)" in update("class")
    update("class", "--student=13")
    assert scores(out)["cc"] == "0"


@pytest.mark.slow
def test_blackboard_through_a_term(tmp_path, monkeypatch):
    def name(user, day, end="_mine.py"):
        return f"HW_3_{user}_attempt_2026-10-0{day}-10-00-00{end}"

    receipt = "Name: Ty (ty)\nAssignment: HW 3\n\nSubmission Field:\n{}\n\nComments:\nNone.\n\nFiles:\nNone.\n"
    monkeypatch.chdir(tmp_path)
    written(tmp_path / "class", {name("smith", 1): WRONG, name("ty", 1, ".txt"): receipt.format(RIGHT)})
    written(tmp_path, {name("c_smith", 2): RIGHT, name("ty", 2): WRONG})
    update("class", "--problem", KATA)
    assert scores(tmp_path / "out") == {"smith": "0", "Ty": "100"}
    update(name("c_smith", 2))
    update(name("ty", 2))
    update("class")
    assert scores(tmp_path / "out") == {"c_smith": "100", "smith": "0", "Ty": "0"}


@pytest.mark.slow
def test_a_file_that_was_taken_for_a_student_leaves_no_row_behind(out):
    written(out.parent, {"mine.py": RIGHT})
    update("mine.py")
    assert "mine: 20 -> removed" in update("mine.py", "--student=bb")
    assert scores(out) == {"aa": "100", "bb": "100", "cc": "0"}


@pytest.mark.slow
def test_an_entry_for_a_class_is_for_those_who_lack_the_method(tmp_path):
    misnamed, with_helper = edited(RIGHT, "longestRun", "run"), RIGHT + "\ndef run(items): return 0"
    written(tmp_path / "class", {"a.py": misnamed + "\ndef other(items): return 0", "b.py": with_helper})
    grade(tmp_path / "class", "--out", tmp_path / "out", "--problem", KATA, "--entry=run")
    assert scores(tmp_path / "out") == {"a": "100", "b": "100"}


def test_without_its_records_a_folder_is_left_alone(out):
    (out / ".records.json").unlink()
    for words in ["class", "--problem", KATA], ["--update"]:
        assert ".records.json is missing" in refusal(out, *words)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"verdict": "accepted"', '"verdict": "acepted"'),
        ('"verdict": "accepted"', '"verdit": "accepted"'),
        ('"page": "feedback/aa-11.html"', '"page": "../aa-11.html"'),
        ('"safe": 15', '"save": 15'),
        ('"written": {', '"written": '),
    ],
)
def test_damaged_records_are_refused(old, new, out):
    text = (out / ".records.json").read_text()
    (out / ".records.json").write_text(edited(text, old, new))
    assert ".records.json cannot be read" in refusal(out, "--update")


@pytest.mark.parametrize("cut", ["file", "record"])
@pytest.mark.slow
def test_a_cut_journal_only_costs_time(cut, out):
    journal = written(out, {".unfinished/journal": ""}) / ".unfinished" / "journal"
    database = sqlite3.connect(journal, isolation_level=None)
    database.execute("CREATE TABLE graded (record TEXT)")
    database.executemany("INSERT INTO graded VALUES (?)", [['{"version": 2, "' + "x" * 9000]] * 9)
    database.close()
    if cut == "file":
        os.truncate(journal, 20_000)
    assert "Graded 3" in update("class")


def test_an_edited_page_is_kept(out):
    page = out / "feedback" / "bb-12.html"
    page.write_text(edited := page.read_text(encoding="utf-8") + "<p>See me.", encoding="utf-8")
    update()
    assert (out / "feedback" / "kept-bb-12.html").read_text(encoding="utf-8") == edited


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"id,new score\n12,7", '"new score"'), ("id,comment\n12,Молодец".encode("cp1251"), "CSV UTF-8")],
)
def test_an_override_that_cannot_be_applied_is_refused(data, cause, out):
    (out / "overrides.csv").write_bytes(data)
    assert cause in refusal(out, "--update")


def test_an_override_as_a_spreadsheet_saves_it(out):
    written(out, {"overrides.csv": "id,score,comment,#mine\n12.0,7/100,Bien\xa0!,ask"})
    update()
    assert (scores(out)["bb"], "Bien\xa0!" in (out / "feedback" / "bb-12.html").read_text("utf-8")) == ("7", True)


@pytest.mark.skipif(os.name != "posix", reason="needs such names")
def test_the_judges_own_row_fits_any_name(tmp_path):
    names = [os.fsdecode(b"Jos\xe9"), "a\tb", " c\n", "=d", "e\xa0f"]
    written(tmp_path / "class", {f"{name}.py": "\0" for name in names})
    out = tmp_path / "out"
    grade(tmp_path / "class", "--out", out)
    (out / "overrides.csv").write_bytes(edited((out / "overrides.csv").read_bytes(), b",,,,,", b",,,7,,"))
    grade("--out", out, "--update")
    assert list(scores(out).values()) == ["7"] * len(names)


def test_code_that_cannot_be_read_is_flagged(tmp_path):
    written(tmp_path / "class", {"aa_1_5_mine.py": WRONG, "aa_1_6_mine-1.py": RIGHT + "#" * (1 << 20)})
    done = grade(tmp_path / "class", "--out", tmp_path / "out", "--problem", KATA)
    assert (rows_in(tmp_path / "out")["aa"]["flags"], "too large" in done.stdout) == ("code not read", True)


@pytest.mark.skipif(os.name != "posix" or not shutil.which("setpriv"), reason="needs modes that bind even root")
def test_a_folder_that_cannot_be_read_is_called_so(tmp_path):
    written(tmp_path / "class", {"a/mine.py": "", "b/mine.py": "", "c/mine.py": "\0"})
    (tmp_path / "class" / "a").chmod(0)
    (tmp_path / "class" / "b").chmod(0o444)
    bound = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    command("grade", "class", "--out=out", "--trust", cwd=tmp_path, under=bound)
    notes = [row["notes"] for row in rows_in(tmp_path / "out").values()]
    assert notes[:2] == ["a cannot be read: Permission denied.", "b/mine.py cannot be read: Permission denied."]


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 8))])
def test_every_file_is_graded_or_listed_or_plain_clutter(seed, tmp_path):
    chance = random.Random(seed)
    folders = ["", "", "Venv/", "env/", "ann/", "ann/src/", "bo/lib/", "section 2/cy/", "D D_4_assignsubmission_file/"]
    starts = ["", "", "README", "eve_5_{}_", "Lab_qa1_attempt_2026-11-02-09-15-40_", "7-8 - F - Oct 1, 2026 905 AM - "]
    ends = [".py", ".py", ".txt", ".pdf", ".csv", ".zip", ".html", ""]
    names = [
        f"{chance.choice(folders)}{chance.choice(starts).format(number)}file{number}x{chance.choice(ends)}"
        for number in range(100, 180)
    ]
    files = {name: chance.choice(["", "\0", "print(1)"]) for name in names} | {"ann/__pycache__/a.pyc": ""}
    given = tmp_path / "class"
    given.write_bytes(zipped(files)) if seed % 2 else written(given, files)
    done = grade(given, "--out", tmp_path / "out", "--problem", KATA)
    assert done.returncode == 0, done.stderr
    shown = "".join((tmp_path / "out" / name).read_text(encoding="utf-8") for name in ("grades.csv", "class.html"))
    assert [name for name in names if name not in shown] == []


def test_a_groups_mark_reaches_its_members(tmp_path):
    groups = "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id\n"
    groups += "".join(f"S{each},{each},,,One,{group},,\n" for each, group in enumerate(["t_7"] * 3 + ["t_8"], 11))
    files = {"class/t_7_12_901_mine.py": RIGHT, "groups.csv": groups, "export.csv": EXPORT.format("", "", "", "")}
    written(tmp_path, files | {"out/overrides.csv": 'student,score\n"B, B",50'})
    options = ["--problem", KATA, "--gradebook=export.csv", "--column=Runs", "--groups=groups.csv", "--trust"]
    done = command("grade", "class", "--out=out", *options, cwd=tmp_path)
    assert cells(tmp_path / "out") == {"11": "20.00", "12": "10.00", "13": "20.00"}
    assert rows_in(tmp_path / "out")["t_7"]["members"] == "S11 (11) | S12 (12) | S13 (13)"
    assert "S14 (14): t_8" in done.stdout

    written(tmp_path, {"t_7_13_950_mine.py": WRONG})
    command("grade", "t_7_13_950_mine.py", "--out=out", "--update", "--trust", cwd=tmp_path)
    assert cells(tmp_path / "out") == {"11": "0.00", "12": "10.00", "13": "0.00"}


@pytest.mark.slow
def test_stored_answers_are_rejected_wherever_a_mark_is_given(tmp_path):
    # A stand-in for a table of every public answer: right on those and on large inputs, and nowhere else.
    kata = load_problem("islands")
    public = {zlib.crc32(repr(case.input["grid"]).encode()) for case in Suite(kata, 0).cases}
    right = edited((ROOT / "solutions" / "islands" / "bfs.py").read_text(), "class Solution", "class _Real")
    cheat = f"""{edited(right, "numIslands", "count")}
import zlib
def numIslands(grid):
    is_known = zlib.crc32(repr(grid).encode()) in {public} or not 5 < len(grid) < 8
    return _Real().count(grid) if is_known else 0
"""
    written(tmp_path, {"class/cheat.py": cheat})
    assert command("run", tmp_path / "class" / "cheat.py").returncode == 0
    found = json.loads(command("run", tmp_path / "class" / "cheat.py", "--format=gradescope", "--trust").stdout)
    grade(tmp_path / "class", "--out", tmp_path / "out")
    row, stored = rows_in(tmp_path / "out")["cheat"], json.loads((tmp_path / "out" / ".records.json").read_text())
    assert (row["verdict"], float(row["score"])) == ("wrong_answer", found["score"])
    assert stored["secret_seed"] != found["extra_data"]["secret_seed"]


@pytest.mark.slow
def test_unfinished_work_beside_a_right_solution_costs_nothing(tmp_path):
    two = (
        edited(BFS, "updateBoard", "update_board_bfs")
        + "\n    def update_board_dfs(self, board, click):\n        return board\n"
    )
    draft = "def updateBoard(board, click):\n    return board\n"
    written(tmp_path / "class", {"aa_11_901_mine.py": two, "bb_12_902_mine.py": BFS, "bb_12_903_draft.py": draft})
    grade(tmp_path / "class", "--out", tmp_path / "out", "--problem=minesweeper")
    found = [(row["score"], row["flags"]) for row in rows_in(tmp_path / "out").values()]
    assert [(score, "several attempts" in flags) for score, flags in found] == [("100", True)] * 2
