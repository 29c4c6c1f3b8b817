import shutil
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from judge.studies.timing import leads
from judge.views.text import duration
from tests.browsing import scrolls_sideways
from tests.driving import SAMPLES, command, command_json


def test_the_table():
    done = command("compare", "bfs", "dfs_recursive", SAMPLES / "wraps.py")
    rows = {line[:20].strip(): line[20:].split() for line in done.stdout.splitlines()}
    assert done.returncode == 0
    assert rows["verdict"] == ["accepted", "accepted", "wrong", "answer"]
    assert rows["first overflow"] == ["none", "32x32", "-"]
    assert rows["greatest depth"] == ["1", "2,495", "-"]
    assert rows["longest queue/stack"] == ["99", "-", "-"]
    assert {"growth", "memory at 50x50", "ms at 8x8", "ms at 50x50"} <= set(rows)
    assert max(map(len, done.stdout.splitlines())) <= 80


@pytest.mark.slow
def test_a_file_with_two_implementations_is_compared_with_itself():
    _, result = command_json("compare", SAMPLES / "two_ways.py")
    found = [(report["name"], report["stack"]["verdict"]) for report in result["reports"]]
    assert found == [("two_ways.py:2", "unsafe"), ("two_ways.py:21", "safe")]
    recursive, looped = (report["samples"][2] for report in result["reports"])
    assert recursive["bytes"] > looped["bytes"] > 0
    assert len(looped["seconds"]) == 5


@pytest.mark.parametrize(
    ("seconds", "others", "wins"),
    [
        ([1.0, 1.1, 1.0], [2.0, 2.2, 1.9], True),
        ([1.0, 1.0, 1.0], [1.1, 1.1, 1.1], False),
        ([1.0, 2.5, 1.0], [2.0, 2.2, 1.9], False),
        ([1.0, 2.0, 1.0], [2.1, 4.0, 1.9], False),
        ([0.0, 0.0, 0.0], [0.0, 0.0, 0.0], False),
    ],
)
def test_no_winner_inside_the_noise(seconds, others, wins):
    assert leads(seconds, others) == wins


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    folder, name = tmp_path_factory.mktemp("plots"), "<img src=x onerror=alert(1)>.py"
    (folder / name).write_bytes((SAMPLES / "recursive.py").read_bytes())
    options = ["--html", "out.html", "--svg", "out.svg", "--rounds", 2]
    command("compare", "bfs", name, SAMPLES / "stub.py", *options, cwd=folder, env={"XDG_CACHE_HOME": str(folder)})
    return folder, name


def test_the_page_and_the_picture(drawn, any_page):
    (folder, name), page = drawn, any_page
    page.goto((folder / "out.html").as_uri())
    assert "it takes 5 rounds" in page.inner_text("body")
    assert page.locator("thead th").all_inner_texts() == ["bfs", name, "stub.py"]
    assert page.locator(".plots .title").all_text_contents() == [
        "CPU time",
        "Depth of calls",
        "Peak memory, with call frames",
    ]
    assert page.locator(".plots polyline").count() == 6
    assert page.locator(".plots figure").nth(1).locator(".legend").all_text_contents() == [
        "Python's usual limit, 1,000",
        "bfs",
        name,
    ]
    assert not scrolls_sideways(page)
    saved = unquote(page.locator("a[download]").first.get_attribute("href").partition(",")[2])
    assert "the slope of O(M*N)" in "".join(ElementTree.fromstring(saved).itertext())
    assert len(ElementTree.parse(folder / "out.svg").findall("{*}svg")) == 3


def test_html_never_overwrites_a_solution(tmp_path):
    (tmp_path / "mine.py").write_text("precious")
    done = command("compare", "--html", "mine.py", "bfs", cwd=tmp_path)
    assert (done.returncode, (tmp_path / "mine.py").read_text()) == (2, "precious")


def test_a_chosen_shape_and_two_copies():
    options = ["--shape", "row", "--sizes", "300, 100", "--problem", "max-area"]
    _, result = command_json("compare", "bfs", "bfs", *options)
    assert (result["fastest"], [each["size"] for each in result["reports"][0]["samples"]]) == (None, [100, 300])
    assert result["machine"]["versions"][0].startswith("Python 3")


def test_memory_counts_the_tuples_that_python_would_reuse():
    _, result = command_json("compare", "dfs_iterative", "--sizes", "8", "--rounds", 1)
    assert 8_000 < result["reports"][0]["samples"][0]["bytes"] < 16_000


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("javac") or not shutil.which("c++"), reason="needs javac and c++")
def test_other_languages(tmp_path):
    names = ["bfs.java", "dfs_recursive.java", "dfs_recursive.cpp"]
    _, result = command_json("compare", *names, "--rounds", 1, "--svg", tmp_path / "out.svg")
    java, _, cpp = (report["samples"] for report in result["reports"])
    assert (java[-1]["frontier"], java[-1]["bytes"], java[-1]["allocated"] > 2500 * 16) == (99, None, True)
    assert cpp[0]["seconds"][0] > 0
    # Its frames, as many as fit in the usual 8 MB, are those that make it overflow.
    frames = (8 << 20) / (cpp[-1]["bytes"] / cpp[-1]["depth"])
    assert frames == pytest.approx(result["reports"][2]["stack"]["overflows"][0]["size"], rel=0.2)
    picture = (tmp_path / "out.svg").read_text()
    assert ("dfs_recursive.java overflows near" in picture, "Python" in picture) == (True, False)


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["--shape", "star"], "square, winding"), (["--sizes", "9999"], "8 to 1000"), (["--sizes", "a"], "10,20")],
)
def test_a_bad_choice_is_refused(words, cause):
    assert cause in command_json("compare", "bfs", *words)[1]["error"]


def test_a_duration_is_written_out():
    assert [*map(duration, (7.7e-4, 3.14e-6, 9.99e-9, 1.5))] == ["0.77 ms", "3.1 us", "0.010 us", "1,500 ms"]


@pytest.mark.slow
def test_it_says_what_n_is_and_why_a_curve_stops(tmp_path):
    done = command("compare", "bfs", "dfs_recursive", "--sizes=20,80", "--rounds=1", "--svg", tmp_path / "plots.svg")
    shown, drawn = (
        " ".join(done.stdout.split()),
        " ".join(ElementTree.parse(tmp_path / "plots.svg").getroot().itertext()),
    )
    stop = "dfs_recursive recurses too deep to measure memory from 80x80 on."
    assert all(each in shown for each in ("n is the number of cells", "frames of open calls", stop))
    assert all(each in " ".join(drawn.split()) for each in ("n, the number of cells", "with call frames", stop))
