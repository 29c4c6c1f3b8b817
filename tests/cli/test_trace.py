import os
import re
import select
import subprocess
from contextlib import closing

import pytest

from judge.catalog import ladder, references
from judge.checks.suite import suite_of
from judge.languages.register import in_child_processes
from judge.runners.budget import Budget
from judge.runners.runner import Mode
from judge.studies.entrants import entrants
from judge.studies.trace import record
from tests.browsing import scrolls_sideways
from tests.driving import BFS, DFS, JUDGE, PROBLEM, ROOT, SAMPLES, command, command_json, edited, starting_with
from tests.styles import COMPLEX, FORGIVING, GUARDED, LEVELS, SWEEPS

WRITE = 'board[r][c] = str(mines) if mines else "B"'
KEYS = ["(r, c)", "(c, r)", "(r + 1, c + 1)"]
INT_DIGITS = (SAMPLES / "int_digits.py").read_text()
NOTE_WHAT_IS_WRITTEN = """() => {
    window.written = [];
    const pen = CanvasRenderingContext2D.prototype, write = pen.fillText;
    pen.fillText = function (text, ...rest) {
        written.push([String(text), this.font]);
        write.call(this, text, ...rest);
    };
}"""
FOLLOWED = {
    "a deep copy": LEVELS,
    "a dict": COMPLEX,
    "guarded recursion": GUARDED,
    "sweeps": SWEEPS,
    "forgiving": FORGIVING,
    "new rows": edited(BFS, WRITE, 'board[r] = board[r][:c] + [str(mines or "B")] + board[r][c + 1 :]'),
    "a copy made cell by cell": starting_with(
        """
        given, board = board, [[""] * len(board[0]) for _ in board]
        for r, c in product(range(len(given)), range(len(given[0]))):
            board[r][c] = given[r][c]
        """
    ),
}


def trace_of(tmp_path, *texts, words=()):
    for index, text in enumerate(texts):
        (tmp_path / f"{index}.py").write_text(text)
    return command_json("trace", *sorted(tmp_path.glob("*.py")), *words)[1]


def test_bfs_goes_in_rings_and_dfs_goes_deep():
    _, result = command_json("trace", "bfs", "dfs_recursive")
    rings, snake = (trace["steps"] for trace in result["traces"])
    distances = [max(abs(r - 5), abs(c - 5)) for r, c in (step["cell"] for step in rings)]
    assert distances == sorted(distances)
    assert {step["depth"] for step in rings} == {1}
    assert [step["depth"] for step in snake[:5]] == [2, 3, 4, 5, 6]
    assert [step["cell"] for step in snake[:3]] == [[5, 5], [4, 4], [3, 3]]


def test_the_steps_of_every_style_add_up_to_the_answer(tmp_path):
    result = trace_of(tmp_path, *FOLLOWED.values(), words=["--board", "corridor"])
    for name, trace in zip(FOLLOWED, result["traces"], strict=True):
        board = [row[:] for row in result["input"]["board"]]
        for step in trace["steps"]:
            r, c = step["cell"]
            assert board[r][c] == "E", name
            board[r][c] = step["value"]
        assert board == PROBLEM.oracle(**result["input"]), name


def test_what_waits_is_the_same_however_a_bfs_keeps_it(tmp_path):
    queue = edited(BFS, "deque([(r, c)]), {(r, c)}", "Queue(), {(r, c)}; queue.put((r, c))", "popleft", "get")
    listed = edited(BFS, "deque([(r, c)])", "[(r, c)]")
    by_levels = "for i, j in level:"
    ways = [
        BFS,
        "from queue import Queue\n" + edited(queue, "while queue", "while not queue.empty()", ".append", ".put"),
        edited(listed, "while queue:", "for cell in queue:", "queue.popleft()", "cell"),
        edited(listed, "while queue:", "i = 0\n        while i < len(queue):", "queue.popleft()", "queue[i]; i += 1"),
        edited(listed, "queue.popleft()", "queue[0]; queue = queue[1:]"),
        LEVELS,
        edited(LEVELS, by_levels, "while level:\n            i, j = level.pop(0)"),
        edited(
            LEVELS,
            "following = []",
            "now, level = level, []",
            "in level:",
            "in now:",
            "following.",
            "level.",
            "level = following",
            "",
        ),
        edited(
            LEVELS,
            by_levels,
            "for _ in range(len(level)):\n            i, j = level.pop(0)",
            "following.",
            "level.",
            "level = following",
            "",
        ),
    ]
    first, *others = ([step["frontier"] for step in trace["steps"]] for trace in trace_of(tmp_path, *ways)["traces"])
    assert (max(first), first[-1]) == (39, 0)
    assert [number for number, other in enumerate(others, 1) if other != first] == []


def test_marks_of_a_visit_are_set_and_taken_back(tmp_path):
    text = """def exist(board, word):
    seen = set()
    def go(r, c, rest):
        if not rest: return True
        if (r, c) in seen or not (0 <= r < 4 and 0 <= c < 4) or board[r][c] != rest[0]: return False
        seen.add((r, c))
        found = any(go(y, x, rest[1:]) for y, x in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)))
        seen.remove((r, c))
        return found
    return any(go(r, c, word) for r in range(4) for c in range(4))
    """
    [trace] = trace_of(tmp_path, text, words=["--board", "dead-ends"])["traces"]
    values = [step["value"] for step in trace["steps"]]
    assert (values[0], values.count(True), trace["answer"]) == (True, values.count(False), True)


ISLANDS = """def numIslands(grid):
    seen, count = set(), 0
    def go(r, c):
        if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == "1" and (r, c) not in seen:
            seen.add((r, c))
            go(r + 1, c), go(r, c + 1), go(r - 1, c), go(r, c - 1)
            return 1
        return 0
    return sum(go(i, j) for i in range(len(grid)) for j in range(len(grid[0])))
"""


def test_marks_are_drawn_on_their_cells_however_the_set_names_them(tmp_path):
    (tmp_path / "case").write_text('[["1","1","0"],["0","1","0"],["0","1","1"]]')
    ways = [edited(ISLANDS, "(r, c) not", f"{key} not", "((r, c))", f"({key})") for key in KEYS]
    traces = trace_of(tmp_path, *ways, words=["--case", tmp_path / "case"])["traces"]
    assert [[step["cell"] for step in each["steps"]] for each in traces] == [
        [[0, 0], [0, 1], [1, 1], [2, 1], [2, 2]]
    ] * 3


def test_a_row_that_is_shared_changes_in_every_place(tmp_path):
    shared = edited(ISLANDS, "set()", "[[False] * len(grid[0])] * len(grid)", "(r, c) not in seen", "not seen[r][c]")
    (tmp_path / "case").write_text('[["1","0"],["0","0"]]')
    words = ["--case", tmp_path / "case"]
    [trace] = trace_of(tmp_path, edited(shared, "seen.add((r, c))", "seen[r][c] = True"), words=words)["traces"]
    assert [step["cell"] for step in trace["steps"]] == [[0, 0], [1, 0]]


def test_with_a_set_for_each_path_the_calls_are_followed(tmp_path):
    text = """def exist(board, word):
    def go(r, c, rest, used):
        if not rest: return True
        if (r, c) in used or not (0 <= r < len(board) and 0 <= c < 2) or board[r][c] != rest[0]: return False
        used = set(used)
        used.add((r, c))
        return any(go(y, x, rest[1:], used) for y, x in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)))
    return any(go(r, c, word, set()) for r in range(2) for c in range(2))
    """
    (tmp_path / "case").write_text('[["A","A"],["A","A"]]\n"AAB"')
    [trace] = trace_of(tmp_path, text, words=["--case", tmp_path / "case"])["traces"]
    steps = [(*step["cell"], step["value"]) for step in trace["steps"]]
    assert steps[:4] == [(0, 0, True), (1, 0, True), (1, 0, False), (0, 1, True)]


def test_the_first_wrong_cell_is_the_first_in_time(tmp_path):
    (tmp_path / "case").write_text("MEEE\nEEEE\nEEEE\nEEEE\n3 3")
    stops_early = edited(BFS, "if mines == 0", "if mines == 0 and [r, c] == click")
    numbers, short = trace_of(tmp_path, INT_DIGITS, stops_early, words=["--case", tmp_path / "case"])["traces"]
    assert (numbers["first_wrong"]["cell"], short["first_wrong"]["cell"]) == ([1, 1], [1, 2])  # not in the top row


def test_it_says_when_it_cannot_follow(tmp_path):
    text = "def updateBoard(board, click):\n    return [['B'] * len(row) for row in board]"
    [trace] = trace_of(tmp_path, text)["traces"]
    assert (trace["followed"], trace["steps"], "Cannot follow" in trace["message"]) == (False, [], True)


def test_a_search_whose_writes_are_hidden_shows_its_marks(tmp_path):
    [trace] = trace_of(tmp_path, edited(BFS, WRITE, 'setitem(board[r], c, str(mines or "B"))'))["traces"]
    assert ({step["value"] for step in trace["steps"]}, len(trace["steps"]), trace["right"]) == ({True}, 120, True)


@pytest.mark.slow
def test_a_crash_or_an_endless_run_keeps_its_steps(tmp_path):
    crashes = edited(LEVELS, "            if not n:", "            1 / (len(queued) < 20)\n            if not n:")
    endless = edited(BFS, 'board[y][x] == "E" and (y, x) not in seen', "True")
    for trace, cause in zip(trace_of(tmp_path, crashes, endless)["traces"], ["crash", "endless"], strict=True):
        assert (trace["followed"], trace["right"], trace["stop"]["cause"]) == (True, False, cause)
        assert [step["value"] for step in trace["steps"][:3]] == ["B"] * 3


def test_a_pipe_gets_a_numbered_grid(tmp_path):
    (tmp_path / "case").write_text("EEEM\nEEEE\n0 0")
    lines = command("trace", "bfs", "--case", tmp_path / "case").stdout.splitlines()
    grids = ["0 1 2 3", "+------------", "0 | 1 2 5 M", "1 | 3 4 6 E", "Its answer:", "0 | B B 1 M", "1 | B B 1 E"]
    assert [" ".join(line.split()) for line in lines[lines.index("bfs") + 1 :][:7]] == grids


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_gets_an_animation():
    ours, theirs = os.openpty()
    process = subprocess.Popen([JUDGE, "trace", "bfs", "--board", "diagonal-gap"], stdout=theirs, env={"TERM": "xterm"})
    shown = b""
    while b"Each number" not in shown:
        assert select.select([ours], [], [], 60)[0], shown
        shown += os.read(ours, 9999)
    assert process.wait(60) == 0
    os.close(ours), os.close(theirs)
    assert len(set(re.findall(rb"step \d+", shown))) > 20
    assert b"depth 1  frontier" in shown


def open_page(page, tmp_path, *words):
    command("trace", *words, "--html", tmp_path / "out.html")
    page.goto((tmp_path / "out.html").as_uri())
    page.evaluate(NOTE_WHAT_IS_WRITTEN)


def written_at_the_end(page):
    page.keyboard.press("End")
    return page.evaluate("written")


def test_the_page_is_driven_by_keys_and_controls(any_page, tmp_path):
    page = any_page
    open_page(page, tmp_path, "bfs", "dfs_recursive", "dfs_iterative")
    assert not scrolls_sideways(page)
    assert page.locator("main").evaluate("main => main.scrollWidth <= main.clientWidth")
    pictures = page.locator("canvas").evaluate_all
    blank = pictures("all => all.map(canvas => canvas.toDataURL())")
    for key in "ArrowRight", "PageDown", "ArrowLeft":
        page.keyboard.press(key)
    assert page.inner_text("#clock") == "step 10 of 120"
    assert len({*blank, *pictures("all => all.map(canvas => canvas.toDataURL())")}) == 4
    assert page.locator("h3:visible").all_inner_texts()[:2] == ["queue\n15 waiting", "Call stack\n11 deep"]
    calls = page.locator(".calls pre").nth(1).inner_text().split("\n")
    assert (len(calls), calls[0], calls[-1]) == (11, "reveal(0, 4)", "updateBoard((5, 5))")
    assert ["board[r][c] = str(mines)" in line for line in page.locator(".lit").all_inner_texts()] == [True] * 3

    page.fill("#scrub", "100")
    for key in "+++ ":
        page.keyboard.press(key)
    page.wait_for_selector("#clock:text('step 120 of')")
    assert page.inner_text("#play") == "Play"
    assert page.locator(".status").all_inner_texts() == ["Right on this one input."] * 3


@pytest.mark.slow
def test_the_page_flags_an_overflow_and_a_wrong_cell(page, tmp_path):
    open_page(page, tmp_path, "dfs_recursive", SAMPLES / "wraps.py", "--board", "overflow")
    page.fill("#scrub", "990")
    assert page.inner_text(".alarm") == "First wrong: cell (0, 0) becomes '1' at step 1, but should be 'B'."
    assert page.locator(".calls pre").first.inner_text().count("reveal") > 980
    page.keyboard.press(" ")
    page.wait_for_selector(".alarm:has-text('Stack overflow at step 99')")
    assert page.inner_text("#play") == "Play"


@pytest.mark.slow
def test_the_page_shows_where_a_run_was_stopped(page, tmp_path):
    crashes = edited(BFS, "            if mines == 0", "            1 / (len(seen) < 20)\n            if mines == 0")
    pops = edited(DFS, "for y, x in near:", "while near:\n                    y, x = near.pop()")
    (tmp_path / "crashes.py").write_text(crashes)
    (tmp_path / "pops.py").write_text(pops)
    runaway = ROOT / "problems" / "minesweeper" / "mistakes" / "no_visited_mark.py"
    open_page(page, tmp_path, tmp_path / "crashes.py", runaway, tmp_path / "pops.py")
    shown = written_at_the_end(page)
    assert shown and "true" not in str(shown).lower()
    crash, overflow = page.locator(".alarm").all_inner_texts()
    assert ("ZeroDivisionError" in crash, page.locator(".lit").first.inner_text().strip()) == (
        True,
        "1 / (len(seen) < 20)",
    )
    depth = int(re.search(r"overflows at depth ([\d,]+)", overflow)[1].replace(",", ""))
    assert 990 < depth == page.locator(".calls pre").nth(1).inner_text().count("\n") + 1
    assert page.locator(".lit").nth(1).inner_text().strip() == "reveal(y, x)"
    assert page.locator(".trace").last.locator("h3:visible").count() == 2


def test_marks_numbers_and_the_answer_are_drawn_as_they_are(page, tmp_path):
    open_page(page, tmp_path, "bfs", "--problem", "three-bv")
    assert {text for text, _ in written_at_the_end(page) if not text.isdigit()} == {"M"}
    assert re.search(r"Its answer is \d+\.", page.inner_text(".status"))

    open_page(page, tmp_path, "bfs", "--problem", "netsweeper")
    assert {"#0", "#8 mine", "#9"} <= {text for text, _ in written_at_the_end(page)}

    open_page(page, tmp_path, SAMPLES / "int_digits.py", "--board", "open-field")
    assert {text for text, font in written_at_the_end(page) if "italic" in font} == {"1"}
    page.keyboard.press("a")
    page.evaluate("written.length = 0")
    shown = written_at_the_end(page)
    assert ([text for text, font in shown if "italic" in font], "10" in dict(shown)) == ([], True)


@pytest.mark.slow
def test_a_full_board_is_small_and_source_stays_text(page, tmp_path):
    hostile = tmp_path / "<b onclick=x>.py"
    hostile.write_text(edited(BFS, WRITE, f"'</script><script>alert(1)</script>'; board[r][c] = '</script'; {WRITE}"))
    (tmp_path / "case").write_text(("E" * 50 + "\n") * 50 + "25 25")
    open_page(page, tmp_path, hostile, "dfs_iterative", "dfs_recursive", "--case", tmp_path / "case")
    assert (tmp_path / "out.html").stat().st_size < 1_000_000
    assert page.locator("h2").first.inner_text() == hostile.name
    assert "<script>alert(1)" in page.locator(".source").first.text_content()
    page.keyboard.press("End")
    assert page.inner_text("#clock") == "step 5,000 of 5,000"


DRAFTS = SAMPLES.parent / "drafts"
SEARCHES = [
    pytest.param(problem, name, id=f"{problem.name}-{name}")
    for problem in ladder()
    for name in references(problem)
    if problem.picture and name != "two_sweeps"
]


@pytest.mark.parametrize(("problem", "name"), SEARCHES)
@pytest.mark.slow
def test_a_trace_of_each_reference_agrees_with_the_measured_depth_and_queue(problem, name):
    suite, arguments = suite_of(problem, 0), next(iter(problem.teaching_inputs.values()))
    [entrant] = entrants([name], problem, None)
    [trace] = record([entrant], suite, arguments).traces
    with closing(in_child_processes(entrant.source(problem), problem, Budget()).runner()) as runner:
        [measured] = runner.run([arguments], Mode(measure="depth"))
    assert (trace.right, len(trace.steps) > 8) == (True, True)
    # The last call, and the last cell to be queued, may change nothing.
    assert 0 <= measured.work.depth - trace.steps[-1].deepest <= 2
    assert abs(measured.work.frontier - max(step.frontier or 0 for step in trace.steps)) <= 3


def test_both_of_two_searches_are_shown():
    _, result = command_json("trace", "bfs", "dfs_recursive", "--problem", "two-oceans")
    for trace in result["traces"]:
        reached = [{tuple(step["cell"]) for step in trace["steps"] if step["value"] == mark} for mark in "ab"]
        assert reached[0] & reached[1] == set(map(tuple, result["expected"]))


def test_a_cached_function_is_followed_by_its_calls(tmp_path):
    text = """def longestIncreasingPath(m):
    @cache
    def climb(r, c):
        near = [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]
        return 1 + max([climb(y, x) for y, x in near if 0 <= y < 4 and 0 <= x < 5 and m[y][x] > m[r][c]], default=0)
    return max(climb(r, c) for r in range(4) for c in range(5))
    """
    [trace] = trace_of(tmp_path, text, words=["--board", "hills"])["traces"]
    assert sorted(step["cell"] for step in trace["steps"]) == [[r, c] for r in range(4) for c in range(5)]


def test_cells_that_leave_a_set_are_marked_and_those_that_fill_it_are_not():
    _, result = command_json("trace", DRAFTS / "works_off_a_set.py")
    steps = result["traces"][0]["steps"]
    assert ({step["value"] for step in steps}, [step["cell"] for step in steps[:2]]) == ({True}, [[1, 0], [0, 1]])


def test_the_search_is_what_the_calls_drive_and_not_the_loop_before_or_after():
    [before] = command_json("trace", DRAFTS / "land_then_seen.py")[1]["traces"]
    assert ({step["line"] for step in before["steps"]}, [step["depth"] for step in before["steps"][:3]]) == (
        {12},
        [2, 3, 4],
    )
    [after] = command_json("trace", DRAFTS / "searches_then_writes.py", "--board", "overflow")[1]["traces"]
    assert (after["steps"][0]["line"], after["steps"][-1]["line"]) == (14, 22)
    assert 980 < after["overflow_step"] < 1000


def test_a_grid_with_a_border_is_drawn_without_it(tmp_path):
    padded = edited(
        ISLANDS,
        *("seen, count = set(), 0", "grid = [list('0' * 5), *(['0', *row, '0'] for row in grid), list('0' * 5)]"),
        *(" and (r, c) not in seen", ""),
        *("seen.add((r, c))", "grid[r][c] = '0'"),
    )
    (tmp_path / "case").write_text('[["1","1","0"],["0","0","0"],["0","0","1"]]')
    [trace] = trace_of(tmp_path, padded, words=["--case", tmp_path / "case"])["traces"]
    assert [step["cell"] for step in trace["steps"]] == [[0, 0], [0, 1], [2, 2]]


def test_a_wrong_solution_is_traced_on_its_smallest_failing_input():
    wrong = ROOT / "problems" / "islands" / "mistakes" / "floods_diagonally.py"
    replay = command_json("trace", "bfs", wrong)[1]
    assert ([each["right"] for each in replay["traces"]], len(replay["input"]["grid"])) == ([True, False], 2)
    shown = command("trace", wrong).stdout
    assert shown.startswith("Islands, on the smallest input found that floods_diagonally.py fails (2x2)")
    assert "1: land; 0: water" in shown
    assert len(command_json("trace", wrong, "--board", "corridor")[1]["input"]["grid"]) == 11


@pytest.mark.parametrize("problem", [each for each in ladder() if each.quantity], ids=lambda each: each.name)
def test_a_katas_quantity_agrees_with_its_answer(problem):
    for case in suite_of(problem, 0).usual_cases[:600:7]:
        figures = problem.quantity.by_cell(**case.input)
        if problem.quantity.is_counted:
            assert len(set(figures.values())) == case.expected
        elif problem.name == "shortest-path":
            assert figures.get((len(case.input["grid"]) - 1,) * 2, -1) == case.expected
        else:
            assert case.expected in (max(figures.values(), default=0), -1)


def test_the_page_names_its_kata_and_has_a_key_and_the_quantity(any_page, tmp_path):
    (tmp_path / "crate.json").write_text('{"grid": [[2, 1, 1, 1], [0, 0, 0, 1]]}')
    command("trace", "bfs", "--problem=rotting-oranges", "--case=crate.json", "--html=t.html", cwd=tmp_path)
    any_page.goto((tmp_path / "t.html").as_uri())
    assert any_page.inner_text("h1") == "Rotting oranges, on a 2x4 input"
    assert "2 a rotten one" in any_page.inner_text("#key")
    any_page.keyboard.press("End")
    assert any_page.inner_text(".quantity") == "minute of rotting: 4"
    assert not scrolls_sideways(any_page)


@pytest.mark.slow
def test_an_input_on_which_nothing_happens_is_passed_over(tmp_path):
    bfs = (ROOT / "solutions" / "rotting_oranges" / "bfs.py").read_text()
    text = f"{edited(bfs, 'class Solution', 'class Base', 'orangesRotting', 'minutes')}\n"
    [trace] = trace_of(tmp_path, text + "def orangesRotting(grid): return max(0, Base().minutes(grid))")["traces"]
    assert (trace["right"], bool(trace["steps"])) == (False, True)


def test_a_line_is_drawn_only_for_a_call(page, tmp_path):
    (tmp_path / "map.json").write_text('{"grid": [["1", "1"], ["1", "0"]]}')
    open_page(page, tmp_path, "bfs", "dfs_recursive", "--problem=islands", "--case", tmp_path / "map.json")
    lines_of = """(panel) => {
        const board = panels[panel].board, lines = [];
        const cell = (x, y) => [y, x].map((each) => Math.floor(each / board.side));
        board.pen.moveTo = (...place) => lines.push([cell(...place)]);
        board.pen.lineTo = (...place) => lines.at(-1).push(cell(...place));
        board.drawTrail(3);
        return lines.sort();
    }"""
    assert [page.evaluate(lines_of, panel) for panel in (0, 1)] == [[], [[[0, 0], [0, 1]], [[0, 0], [1, 0]]]]
