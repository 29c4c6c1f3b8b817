"""Solutions that a browser finds hard: each ends in a true message, and leaves nothing behind."""

import pytest

from judge.catalog import load_problem, references
from tests.driving import BFS, edited, line_of, starting_with
from tests.site.visiting import findings

pytestmark = pytest.mark.slow

AREA = """
class Solution:
    def maxAreaOfIsland(self, grid):
        def area(r, c):
            if not (0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c]):
                return 0
            grid[r][c] = 0
            rows, cols = (r + 1, r - 1, r, r), (c, c, c + 1, c - 1)
            return 1 + sum(area(y, x) for y, x in zip(rows, cols))
        return max(area(r, c) for r in range(len(grid)) for c in range(len(grid[0])))
"""
CALLS = "area(y, x) for y, x in zip(rows, cols)"
BY_KEY = "(found := [1], max(zip(rows, cols), key=lambda at: found.append(area(*at)) or 0)) and sum(found)"
CLIMB = """
class Solution:
    def longestIncreasingPath(self, m):
        @lru_cache(None)
        def climb(r, c):
            near = [(y, x) for y, x in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)) if 0 <= y < len(m)]
            return 1 + max((climb(y, x) for y, x in near if 0 <= x < len(m[0]) and m[y][x] > m[r][c]), default=0)
        return max(climb(r, c) for r in range(len(m)) for c in range(len(m[0])))
"""
ISLANDS = references(load_problem("islands"))["dfs_recursive"].read_text()
WIDE_HASH = """
class Key(int):
    def __hash__(self): return self // 50 << 32 | self % 50
    def __eq__(self, other): return self - other == 0
keys = set(map(Key, range(len(board) * len(board[0]))))
"""
CHAIN = "chain = None\nfor _ in range(20_000 * (len(board) == 50)): chain = (UserList([chain]),)"


@pytest.fixture
def visit(lasting_visit):
    lasting_visit.choose("minesweeper")
    return lasting_visit


def run(visit, code):
    visit.write(code)
    return visit.press("run")


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("while True: print(board)", "time limit On this 3x4 input, the solution ran for more than"),
        ("hog = []\nwhile True: hog.append(b'x' * 10**7)", "memory limit"),
        ("log = ''\nwhile True: log += 'text' * 10**4", "MB of memory and was stopped"),
        ("import os; os._exit(3)", "Python exited with status 3 at line 10"),
        ("import os; os.abort()", "Python crashed"),
        ("input()", "there is no input to read"),
        ("sum(count())", "not judged Python gave no sign of life"),
        (
            "import threading; threading.stack_size(1 << 26); threading.Thread().start()",
            "not judged This solution starts",
        ),
        ("import numpy", "not judged This solution uses numpy"),
        ("import ctypes; assert ctypes.c_long(1 << 32).value", "not judged This solution uses ctypes"),
        ("list(islice(board, sys.maxsize))", "not judged This solution gives a built-in a number above"),
        ("print('<img src=x onerror=alert(1)>' * 10**5); import js", "No module named|import of js halted"),
    ],
    ids=[
        "prints",
        "hog",
        "growing text",
        "exit",
        "abort",
        "input",
        "stuck in C",
        "thread",
        "numpy",
        "ctypes",
        "wide number",
        "the page",
    ],
)
def test_the_page_lives_on(visit, code, words):
    text = starting_with(code)
    shown = run(visit, text)
    assert any(each in shown for each in words.split("|"))
    assert len(shown) < 4000
    assert visit.code == text
    if "time limit" in words:
        assert (visit.report["line"], "[cut short]" in shown) == (line_of(text, "while True"), True)
    assert run(visit, BFS).startswith("accepted")


def test_an_unused_import_hides_no_report(visit):
    assert run(visit, "import numpy as np\n" + starting_with("return None")).startswith("wrong answer")


def test_a_submission_leaves_nothing_behind(visit):
    spoils = """
        import builtins, collections, os, string
        builtins.left = collections.deque = string.digits = None
        for path in "left", "/tmp/left", *(f"/lib/{name}" for name in os.listdir("/lib")):
            open(path, "w").close()
        os.closerange(0, 99)
        return None
    """
    assert run(visit, starting_with(spoils)).startswith("wrong answer")
    looks = """
        import builtins, colorsys, os, string
        assert string.digits and not hasattr(builtins, "left") and not os.listdir() + os.listdir("/tmp")
        os.write(1, b"{")
    """
    assert run(visit, starting_with(looks)).startswith("accepted")


@pytest.mark.parametrize(
    ("kata", "text", "stack"),
    [
        ("max-area", AREA, "unsafe"),
        ("max-area", "from builtins import *" + edited(AREA, CALLS, "map(area, rows, cols)"), "unsafe"),
        ("max-area", edited(AREA, f"1 + sum({CALLS})", BY_KEY), "unsafe"),
        ("longest-climb", CLIMB, "unsafe"),
        ("islands", f"sys.setrecursionlimit(10**6)\n{ISLANDS}", "raised_limit"),
        ("minesweeper", starting_with(f"{CHAIN}\nassert 2**31 < sys.maxsize"), "safe"),
        ("minesweeper", starting_with(WIDE_HASH), "safe"),
    ],
    ids=["sum", "map", "key", "lru_cache", "raised limit", "long chain", "wide hash"],
)
def test_right_solutions_that_a_browser_finds_hard(visit, kata, text, stack):
    visit.choose(kata)
    assert visit.submit(text).startswith("accepted")
    assert [findings(visit.report)[part] for part in ("stack", "growth")] == [stack, "within"]


def test_recursion_that_only_c_can_do_is_not_called_wrong(visit):
    visit.choose("max-area")
    shown = visit.submit(edited(AREA, CALLS, "list(map(area, rows, cols))"))
    assert shown.startswith("not judged This solution needs more stack than a browser has")
    assert "RecursionError" in visit.submit(edited(AREA, "grid[r][c] = 0", "pass"))


def test_stop(visit):
    visit.write(starting_with("while True: pass"))
    visit.page.click("#submit")
    visit.page.click("#stop")
    assert visit.result() == "not judged Stopped before there was a verdict."
    assert run(visit, BFS).startswith("accepted")
