"""`list`, `show`, `new`, `hint`, and `run --watch`."""

import json
import os
import signal
import subprocess
import threading

import pytest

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
    assert "updateBoard" in command("list").stdout
    assert all(word in command("show").stdout for word in ("Examples", "Limits", "never graded"))
    assert command("show", "chess").returncode == 2


def test_new_writes_a_starter_and_never_overwrites(tmp_path):
    assert command("new", cwd=tmp_path).returncode == 0
    assert command_json("run", tmp_path / "minesweeper.py")[1]["verdict"] == "not_started"
    (tmp_path / "minesweeper.py").write_text("precious")
    assert command("new", "-o", "minesweeper.py", cwd=tmp_path).returncode == 2
    assert (tmp_path / "minesweeper.py").read_text() == "precious"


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
    process = watch(DFS, "--timer", "45", "--follow-up")
    assert any(line.startswith("Follow-up: now make it survive") for line in process.stdout)
    save_by_rename(tmp_path, BFS)
    rest = process.stdout.read()
    assert process.wait() == 0
    assert all(words in rest for words in ("2 attempts", "The follow-up was answered at"))


def test_an_interview_ends_when_accepted_and_asks_about_the_result(watch, tmp_path):
    process = watch((SAMPLES / "wraps.py").read_text(), "--timer", "45")
    assert any("left. Watching" in line for line in process.stdout)
    save_by_rename(tmp_path, DFS)
    rest = process.stdout.read()
    assert process.wait() == 0
    assert all(words in rest for words in ("accepted in 0:", "2 attempts", "(negative-index-wraps)", "10,000"))


def test_an_interview_ends_when_time_is_up(watch):
    process = watch("", "--timer", "0.01", "--json")
    summary = json.loads(process.stdout.readlines()[-1])
    assert (process.wait(), summary["attempts"], summary["seconds_to_accepted"]) == (1, [], None)
    assert "smallest input" in summary["questions"][0]
