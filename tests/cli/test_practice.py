"""`list`, `show`, `new`, `hint`, and `run --watch`."""

import itertools
import json
import os
import re
import signal
import sqlite3
import subprocess
import threading
from contextlib import closing

import pytest

from judge.catalog import load_problem, references
from judge.files import data_folder
from judge.model.errors import InputError
from tests.driving import (
    BFS,
    DFS,
    JUDGE,
    MARK_BEGUN,
    SAMPLES,
    command,
    command_json,
    has_begun,
    starting_with,
    wait_until,
)

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")


def test_list_and_show():
    assert "minesweeper" in [each["name"] for each in command_json("list")[1]["problems"]]
    assert all(words in command("list").stdout for words in ("updateBoard", "200, Number of Islands (medium)"))
    assert all(word in command("show").stdout for word in ("Examples", "Limits", "never graded"))
    assert command("show", "chess").returncode == 2


def test_new_writes_a_starter_and_never_overwrites(tmp_path):
    assert command("new", cwd=tmp_path).returncode == 0
    assert command_json("run", tmp_path / "minesweeper.py")[1]["verdict"] == "not_started"
    (tmp_path / "minesweeper.py").write_text("precious")
    assert command("new", "-o", "minesweeper.py", cwd=tmp_path).returncode == 2
    assert (tmp_path / "minesweeper.py").read_text() == "precious"


@pytest.mark.parametrize(
    "name",
    [
        *(
            "417",
            "417. Pacific Atlantic Water Flow",
            "pacific-atlantic-water-flow",
            "Pacific Atlantic",
            "two",
            "Two_Oceans",
        ),
        "https://leetcode.com/problems/pacific-atlantic-water-flow/description/?envType=study-plan&envId=a.b",
        "leetcode.com/problems/pacific-atlantic-water-flow",
    ],
)
def test_a_kata_by_a_name_that_people_know(name):
    assert load_problem(name).name == "two-oceans"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("ilands", "Did you mean islands?"),
        ("https://neetcode.io/problems/count-number-of-islands", "Did you mean islands?"),
        ("s", "several katas' names or titles: shortest-path, surrounded-regions"),
        ("41", "no problem named '41'"),
        ("./islands", "no problem named './islands'"),
        ("x" * 5000, "no problem named"),
    ],
    ids=lambda each: each[:20],
)
def test_a_name_that_fits_no_one_kata(name, words):
    with pytest.raises(InputError, match=re.escape(words)):
        load_problem(name)


def test_a_bare_hint_is_for_the_kata_last_worked_on(tmp_path):
    env = {"XDG_CACHE_HOME": str(tmp_path)}
    assert command("new", 417, cwd=tmp_path, env=env).stdout.startswith("Wrote two_oceans.py.")
    assert command("hint", env=env).stdout.splitlines()[0].endswith(" for two-oceans")


@pytest.mark.slow
def test_a_review_takes_a_kata_that_is_due_and_keeps_its_old_file(tmp_path):
    old = references(load_problem("max-area"))["bfs"].read_text()
    (tmp_path / "max_area.py").write_text(old)
    assert command("run", "max_area.py", cwd=tmp_path).returncode == 0
    with closing(sqlite3.connect(data_folder() / "history.sqlite")) as history, history:
        history.execute("UPDATE attempts SET time = time - 200000")
    said = command("new", cwd=tmp_path).stdout
    assert ("Examples" in said, "Wrote max_area_2.py" in said) == (True, True)
    interview = command("run", "--watch", "--timer", 0.01, cwd=tmp_path).stdout
    assert "Write your solution in max_area_3.py" in interview
    assert (tmp_path / "max_area.py").read_text() == old


@pytest.mark.slow
def test_an_old_solution_does_not_end_an_interview(tmp_path):
    (tmp_path / "mine.py").write_text(BFS)
    done = command("run", "mine.py", "--watch", "--timer", 0.01, cwd=tmp_path)
    assert (done.returncode, "Write your solution in mine_2.py" in done.stdout) == (1, True)
    assert ((tmp_path / "mine.py").read_text(), command_json("history")[1]["attempts"]) == (BFS, [])


def test_hints_come_one_at_a_time(tmp_path):
    env = {"XDG_CACHE_HOME": str(tmp_path)}
    asked = [[], [], ["--level", 4], [], ["--level", 1], []]
    levels = [command("hint", *words, env=env).stdout.split()[1] for words in asked]
    assert levels == ["1", "2", "4", "4", "1", "2"]
    assert command("hint", "--level", 9).returncode == 2


@pytest.fixture
def watch(tmp_path):
    started = []
    deadline = threading.Timer(120, lambda: started[0].kill())  # which ends any read or wait

    def watch(text, *words):
        (tmp_path / "mine.py").write_text(text)
        words = [JUDGE, "run", "mine.py", "--watch", *words]
        env = {**os.environ, "TMPDIR": str(tmp_path)}
        started.append(subprocess.Popen(words, cwd=tmp_path, env=env, stdout=subprocess.PIPE, text=True))
        deadline.start()
        return started[0]

    yield watch
    deadline.cancel()
    started[0].kill()
    started[0].communicate()


def save_by_rename(tmp_path, text):
    (tmp_path / "draft").write_text(text)
    (tmp_path / "draft").replace(tmp_path / "mine.py")


@posix_only
def test_watch_survives_renames_broken_code_and_a_missing_file(watch, tmp_path):
    process = watch("", "--json")

    def next_result():
        result = json.loads(process.stdout.readline())
        return result.get("verdict") or result["error"]

    assert next_result() == "not_started"
    save_by_rename(tmp_path, BFS[:400] + "(")
    assert next_result() == "compile_error"
    (tmp_path / "mine.py").unlink()
    assert "does not exist" in next_result()
    save_by_rename(tmp_path, BFS)
    assert next_result() == "accepted"
    process.send_signal(signal.SIGINT)
    assert process.wait(20) == 0


def test_a_save_that_is_written_over_while_it_is_judged_is_not_shown(watch, tmp_path):
    process = watch("", "--json")
    assert json.loads(process.stdout.readline())["verdict"] == "not_started"
    go_on = tmp_path / "go-on"
    waits = f"{MARK_BEGUN}\nwhile not os.path.exists({str(go_on)!r}): time.sleep(0.01)\nreturn []"
    save_by_rename(tmp_path, "import os, time\n" + starting_with(waits))
    wait_until(lambda: has_begun(tmp_path), process)
    save_by_rename(tmp_path, BFS)
    go_on.touch()
    assert json.loads(process.stdout.readline())["verdict"] == "accepted"


@pytest.mark.slow
def test_a_new_save_ends_a_run_that_would_never_end(watch, tmp_path):
    endless = starting_with(f"{MARK_BEGUN}\nimport time; time.sleep(10_000)")
    process = watch(endless, "--json", "--time-limit", "5000")
    wait_until(lambda: has_begun(tmp_path), process)
    save_by_rename(tmp_path, BFS)
    assert json.loads(process.stdout.readline())["verdict"] == "accepted"


def test_an_interview_can_go_on_for_its_follow_up(watch, tmp_path):
    process = watch("", "--timer", "45", "--follow-up")
    assert any("left. Watching" in line for line in process.stdout)
    save_by_rename(tmp_path, DFS)
    assert any(line.startswith("Follow-up: now make it survive") for line in process.stdout)
    save_by_rename(tmp_path, BFS)
    rest = process.stdout.read()
    assert process.wait() == 0
    assert all(words in rest for words in ("2 attempts", "The follow-up was answered at"))


def test_an_interview_ends_when_accepted_and_asks_about_the_result(watch, tmp_path):
    process = watch((SAMPLES / "wraps.py").read_text(), "--timer", "45")
    shown = "".join(itertools.takewhile(lambda line: "left. Watching" not in line, process.stdout))
    assert ("Examples" in shown, "WRONG ANSWER" in shown, "negative" in shown) == (True, True, False)
    save_by_rename(tmp_path, DFS)
    rest = process.stdout.read()
    assert (process.wait(), "Replace the recursion" in rest) == (0, False)
    assert all(words in rest for words in ("accepted in 0:", "2 attempts", "(negative-index-wraps)", "10,000"))


def test_an_interview_ends_when_time_is_up(watch):
    process = watch("", "--timer", "0.01", "--json")
    summary = json.loads(process.stdout.readlines()[-1])
    assert (process.wait(), summary["attempts"], summary["seconds_to_accepted"]) == (1, [], None)
    assert "smallest input" in summary["questions"][0]
