import pytest

from judge.studies.compare import leads
from tests.driving import SAMPLES, command, command_json


def test_the_table():
    done = command("compare", "bfs", "dfs_recursive", SAMPLES / "wraps.py")
    rows = {line[:20].strip(): line[20:].split() for line in done.stdout.splitlines()}
    assert done.returncode == 0
    assert rows["verdict"] == ["accepted", "accepted", "wrong", "answer"]
    assert rows["first overflow"] == ["none", "32x32", "-"]
    assert rows["greatest depth"] == ["1", "2,495", "-"]
    assert rows["longest queue/stack"] == ["99", "-", "-"]
    assert {"growth", "memory at 32x32", "ms at 8x8", "ms at 50x50"} <= set(rows)
    assert max(map(len, done.stdout.splitlines())) <= 80


def test_a_file_with_two_implementations_is_compared_with_itself():
    _, result = command_json("compare", SAMPLES / "two_ways.py")
    found = [(report["name"], report["stack"]["verdict"]) for report in result["reports"]]
    assert found == [("two_ways.py:2", "unsafe"), ("two_ways.py:21", "safe")]
    recursive, looped = (report["samples"][2] for report in result["reports"])
    assert recursive["bytes"] > looped["bytes"] > 0
    assert len(looped["seconds"]) >= 3


@pytest.mark.parametrize(
    ("seconds", "others", "wins"),
    [
        ([1.0, 1.1, 1.0], [2.0, 2.2, 1.9], True),
        ([1.0, 1.0, 1.0], [1.1, 1.1, 1.1], False),
        ([1.0, 2.5, 1.0], [2.0, 2.2, 1.9], False),
        ([0.0, 0.0, 0.0], [0.0, 0.0, 0.0], False),
    ],
)
def test_no_winner_inside_the_noise(seconds, others, wins):
    assert leads(seconds, others) == wins


def test_the_page(tmp_path, page):
    name = "<img src=x onerror=alert(1)>.py"
    (tmp_path / name).write_bytes((SAMPLES / "recursive.py").read_bytes())
    command("compare", "bfs", name, SAMPLES / "stub.py", "--html", "out.html", cwd=tmp_path)
    page.goto((tmp_path / "out.html").as_uri())
    assert page.locator("thead th").all_inner_texts() == ["bfs", name, "stub.py"]
    assert page.locator(".plots h2").all_inner_texts() == ["CPU time", "Depth of calls", "Peak memory"]
    assert page.locator(".plots polyline").count() == 6
    assert all(words in page.locator(".plots").inner_text() for words in ("O(M*N)", "recursion limit"))


def test_html_never_overwrites_a_solution(tmp_path):
    (tmp_path / "mine.py").write_text("precious")
    done = command("compare", "--html", "mine.py", "bfs", cwd=tmp_path)
    assert (done.returncode, (tmp_path / "mine.py").read_text()) == (2, "precious")
