"""`judge export`: an autograder that is run as Gradescope's specification lays out, and a kata to hand out."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.driving import ROOT, SAMPLES, WITHOUT_LANDLOCK, command, command_json
from tests.grading import KATA, RIGHT, contents, written, zipped

DUE, EARLY, LATE = "2030-07-31T23:00:00.000000-07:00", "2030-08-01T05:59:00.1Z", "2030-08-01T06:00:01.1Z"
SLIP = RIGHT.replace("run + 1", "run + 2")
IN_JAVA = """class Solution { public int longestRun(int[] items) {
    int best = 0, run = 0;
    for (int i = 0; i < items.length; i++) best = Math.max(best, run = i > 0 && items[i] == items[i - 1] ? run + 1 : 1);
    return best;
} }"""
as_on_gradescope = pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="it runs as root, on Linux")


class Container:
    """A folder that stands for the root of Gradescope's file system."""

    def __init__(self, root, *words):
        self.root, self.home = root, root / "autograder"
        done = command("export", *words, "--for", "gradescope", "--out", root / "autograder.zip")
        assert done.returncode == 0, done.stderr
        with zipfile.ZipFile(root / "autograder.zip") as archive:
            assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
            archive.extractall(self.home / "source")
        self._bash("source/setup.sh")

    def _bash(self, script, before=()):
        text = re.sub(r"(?<![\w/])/(opt|autograder)/", rf"{self.root}/\1/", (self.home / script).read_text())
        env = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
        env["XDG_CACHE_HOME"] = str(self.root / "cache")
        done = subprocess.run([*before, "bash", "-c", text], cwd=self.home, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    def results(self, files, sent=EARLY, points="100.0", user=None, before=WITHOUT_LANDLOCK):
        for name in "submission", "results":
            shutil.rmtree(self.home / name, ignore_errors=True)
            (self.home / name).mkdir()
        for name, content in files.items():
            (self.home / "submission" / name).parent.mkdir(exist_ok=True)
            (self.home / "submission" / name).write_bytes(content.encode() if isinstance(content, str) else content)
        metadata = {"created_at": sent, "assignment": {"due_date": DUE, "total_points": points}, "users": [user or {}]}
        (self.home / "submission_metadata.json").write_text(json.dumps(metadata))
        self._bash("source/run_autograder", before)
        return json.loads((self.home / "results" / "results.json").read_text())


def shown_at_once(results):
    tests = [each for each in results["tests"] if each["visibility"] == "visible"]
    return "\n".join([results["output"], *(each["output"] for each in tests)])


@as_on_gradescope
@pytest.mark.slow
def test_an_autograder_for_a_kata_of_ones_own(tmp_path):
    kata = shutil.copytree(KATA, tmp_path / "week 3's $kata")
    written(tmp_path, {"rubric.toml": "[late]\npercent = 10", f"{kata.name}/marks/ann.py": "private"})
    languages = "--language=python", "--language=java"
    container = Container(tmp_path, kata, "--rubric", tmp_path / "rubric.toml", *languages)
    assert not [name for name in zipfile.ZipFile(tmp_path / "autograder.zip").namelist() if "ann.py" in name]
    shutil.rmtree(kata)

    several = {"hw3.py": RIGHT, "README.md": "See longestRun.", "test_it.py": "import hw3"}
    assert container.results(several)["score"] == 100
    assert container.results({"hw3.zip": zipped({"src/Main.java": IN_JAVA})}, before=())["score"] == 100

    late = container.results({"hw3.py": SLIP}, LATE, points="20.0")
    assert late["score"] == sum(each["score"] for each in late["tests"]) == 9
    assert [each["max_score"] for each in late["tests"]] == [14, 3, 3, 0]
    assert "run + 2" in shown_at_once(late)
    extension = {"assignment": {"due_date": "2030-08-03T00:00:00Z"}}
    assert container.results({"hw3.py": RIGHT}, LATE, points="120.0", user=extension)["score"] == 100

    for files, reason in [
        ({}, "No file was handed in."),
        ({"hw3.c": "int longestRun(int* a, int n) { return 0; }"}, "hw3.c is C, and this assignment takes Python or"),
        ({"hw3.py": (ROOT / "solutions" / "islands" / "bfs.py").read_text()}, "This answers islands"),
        ({"hw3.pdf": b"%PDF-1.4\0\xff"}, "hw3.pdf"),
    ]:
        results = container.results(files)
        assert (results["score"], reason in results["output"]) == (0, True), results
    assert list(container.results({"hw3.py": RIGHT}, sent="yesterday")) == ["output", "output_format"]


@as_on_gradescope
@pytest.mark.slow
def test_the_failing_input_and_the_line_are_held_back(tmp_path):
    container = Container(tmp_path, "minesweeper", "--hold-back", "--trust", "--language=python")
    results = container.results({"a.py": (SAMPLES / "wraps.py").read_text()})
    [held] = [each for each in results["tests"] if each["visibility"] == "after_due_date"]
    assert ("click = " in held["output"], "One small change" in held["output"]) == (True, True)
    assert (results["score"], "a click on a mine: 20 of 20 right" in shown_at_once(results)) == (50, True)
    assert not re.search(r"click = |\d+ \| |negative-index", shown_at_once(results))

    leaks = container.results({"a.py": "def updateBoard(board, click): raise Exception('saw', board)"})
    assert "saw" not in shown_at_once(leaks)
    broken = container.results({"a.py": "def updateBoard(board, click)\n    return board"})
    assert "1 | def updateBoard" in shown_at_once(broken)


def test_nothing_of_the_teachers_is_replaced(tmp_path):
    written(tmp_path, {"notes.zip": "mine", "week3/notes.txt": "mine", "bad.toml": "[late]\npercent = 200"})
    before = contents(tmp_path)
    for words, cause in [
        (["--for=gradescope", "--out=notes.zip"], "already exists"),
        (["--for=students", "--out=week3"], "already exists"),
        (["--for=gradescope", "--out=a.zip", "--rubric=bad.toml"], "more than 100"),
        (["--for=students", "--out=a", "--hold-back"], "need --for gradescope"),
    ]:
        done = command("export", KATA, *words, cwd=tmp_path)
        assert (done.returncode, cause in done.stderr) == (2, True)
    assert contents(tmp_path) == before


def test_a_kata_that_reads_a_file_which_would_be_left_behind(tmp_path):
    kata = shutil.copytree(KATA, tmp_path / "kata")
    reads = "\nimport pathlib\nWORDS = pathlib.Path(__file__).with_name('words.txt').read_text()\n"
    written(kata, {"words.txt": "a", "problem.py": (kata / "problem.py").read_text() + reads})
    done = command("export", kata, "--for=gradescope", "--out", tmp_path / "a.zip")
    assert (done.returncode, "must be in its folder data/" in done.stderr) == (2, True)


def every_byte(folder):
    found = b""
    for name, data in contents(folder).items():
        archive = zipfile.ZipFile(io.BytesIO(data)) if name.suffix == ".zip" else None
        found += b"".join(map(archive.read, archive.namelist())) if archive else data
    return found


def test_a_handout_has_none_of_the_teachers_code_or_paths(tmp_path):
    kata = shutil.copytree(KATA, tmp_path / "teacher" / "lakes")
    done = command("export", kata, "--for", "students", "--out", tmp_path / "lakes")
    assert "every public case with its right answer" in done.stdout
    shutil.rmtree(kata)
    assert command("new", "./lakes", cwd=tmp_path).returncode == 0
    assert not re.search(rb"groupby|best = |Counter|teacher|" + re.escape(bytes(tmp_path)), every_byte(tmp_path))

    written(tmp_path, {"right.py": RIGHT, "slip.py": SLIP, "new.json": '{"items": [5, 5, 5, 99]}'})
    status, report = command_json("run", "right.py", "--problem=lakes", "--strict", cwd=tmp_path)
    assert (status, report["growth"]["verdict"]) == (0, "within")
    wrong = command("run", "slip.py", "--problem=lakes", cwd=tmp_path)
    assert "One small change" in wrong.stdout
    replay = wrong.stdout.split()[-1]
    assert command("run", "right.py", "--problem=lakes", "--case", replay, cwd=tmp_path).returncode == 0
    new = command("run", "right.py", "--problem=lakes", "--case=new.json", cwd=tmp_path)
    assert (new.returncode, "has answers only for its own cases" in new.stderr) == (2, True)


@pytest.mark.slow
@pytest.mark.parametrize("kata", ["islands", "two_oceans", "design_minesweeper", "netsweeper"])
def test_a_handout_gives_the_verdicts_of_its_kata(kata, tmp_path):
    done = command("export", kata, "--for", "students", "--out", tmp_path / "copy")
    assert "ships with the judge" in done.stdout
    references, mistakes = sorted((ROOT / "solutions" / kata).glob("*.py")), (ROOT / "problems" / kata / "mistakes")
    for path in *references[:2], min(mistakes.glob("*.py")):
        reports = [command_json("run", path, "--problem", each)[1] for each in (kata, tmp_path / "copy")]
        own, copied = ((each["verdict"], each["stack"]["verdict"], each["growth"]["verdict"]) for each in reports)
        assert own == copied, path


def test_a_kata_whose_verdict_takes_code_is_not_handed_out(tmp_path):
    done = command("export", "place-mines", "--for", "students", "--out", tmp_path / "copy")
    assert (done.returncode, "a handout holds no code" in done.stderr, contents(tmp_path)) == (2, True, {})


SPRINKLERS = """from judge import Signature
from judge.kit import Constraints, Trusted

PROBLEM = Constraints(
    Signature("dry", {"beds": "grid[int]"}, "int"),
    "m == beds.length", "n == beds[i].length", "1 <= m, n <= 50", "beds[i][j] in (0, 1, 2)",
).problem(title="Dry beds", oracle=Trusted("solutions/loop.py"), examples=[{"beds": [[2, 0, 1], [1, 1, 0]]}])
"""
WATERS = """def dry(beds):
    todo = [(r, c) for r, row in enumerate(beds) for c, bed in enumerate(row) if bed == 2]
    def water(r, c):
        for y, x in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if 0 <= y < len(beds) and 0 <= x < len(beds[0]) and beds[y][x] == 0:
                beds[y][x] = 3
                todo.append((y, x))
    for cell in todo:
        water(*cell)
    return sum(row.count(0) for row in beds)
"""


@pytest.mark.slow
def test_a_kata_from_constraints_and_its_handout(tmp_path):
    """A recursion goes deep only where an open field has a sprinkler, which is a third kind of cell."""
    files = {"beds/problem.py": SPRINKLERS, "beds/solutions/loop.py": WATERS, "loop.py": WATERS}
    written(tmp_path, files | {"deep.py": WATERS.replace("todo.append((y, x))", "water(y, x)")})
    assert command("export", "./beds", "--for=students", "--out=copy", cwd=tmp_path).returncode == 0
    for kata in "beds", "copy":
        reports = [command_json("run", file, "--problem", kata, cwd=tmp_path)[1] for file in ("loop.py", "deep.py")]
        assert [each["stack"]["verdict"] for each in reports] == ["safe", "unsafe"]
        assert command("trace", "deep.py", "--problem", kata, cwd=tmp_path).returncode == 0


@pytest.mark.slow
def test_a_table_of_a_handouts_answers_earns_next_to_nothing(tmp_path):
    command("export", KATA, "--for=students", "--out=copy", cwd=tmp_path)
    archive = zipfile.ZipFile(tmp_path / "copy" / "data" / "cases.zip")
    values = [each["values"] for each in json.loads(archive.read("index.json"))["inputs"].values()]
    table = {tuple(each["input"]["items"]): each["answer"] for each in values if isinstance(each, dict)}
    written(
        tmp_path, {"table.py": f"TABLE = {table}\ndef longestRun(items): return TABLE.get(tuple(items), len(items))"}
    )
    results = json.loads(
        command("run", "table.py", "--problem", KATA, "--format=gradescope", "--trust", cwd=tmp_path).stdout
    )
    assert (results["score"] < 10, "drawn in secret: " in results["tests"][0]["output"]) == (True, True)


def test_a_kata_with_a_to_do_is_not_sent_to_gradescope(tmp_path):
    unsure = "\nimport dataclasses\nfrom judge.model.report import Reading\n"
    unsure += "PROBLEM = dataclasses.replace(PROBLEM, reading=Reading((), ('The items are tidy.',)))\n"
    kata = shutil.copytree(KATA, tmp_path / "kata")
    written(kata, {"problem.py": (kata / "problem.py").read_text() + unsure})
    done = command("export", kata, "--for=gradescope", "--out", tmp_path / "a.zip")
    assert (done.returncode, "Settle each TO DO" in done.stderr) == (2, True)
