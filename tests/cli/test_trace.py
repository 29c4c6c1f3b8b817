import os
import re
import subprocess

import pytest

from tests.driving import BFS, JUDGE, PROBLEM, SAMPLES, command, command_json, edited, starting_with
from tests.styles import COMPLEX, FORGIVING, GUARDED, LEVELS, SWEEPS

WRITE = 'board[r][c] = str(mines) if mines else "B"'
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


def test_the_frontier_is_found_in_any_kind_of_collection(tmp_path):
    queue = edited(BFS, "deque([(r, c)]), {(r, c)}", "Queue(), {(r, c)}; queue.put((r, c))", "popleft", "get")
    queue = "from queue import Queue\n" + edited(queue, "while queue", "while not queue.empty()", ".append", ".put")
    walked = edited(BFS, "deque([(r, c)])", "[(r, c)]", "while queue:", "for cell in queue:", "queue.popleft()", "cell")
    traces = trace_of(tmp_path, queue, walked, LEVELS, GUARDED)["traces"]
    assert [max(step["frontier"] or 0 for step in trace["steps"]) for trace in traces] == [39, 120, 39, 0]


def test_it_says_when_it_cannot_follow(tmp_path):
    [trace] = trace_of(tmp_path, edited(BFS, WRITE, 'setitem(board[r], c, str(mines or "B"))'))["traces"]
    assert (trace["followed"], trace["right"], trace["steps"]) == (False, True, [])
    assert "Cannot follow" in trace["message"]


def test_a_crash_or_an_endless_run_keeps_its_steps(tmp_path):
    crashes = edited(LEVELS, "            if not n:", "            1 / (len(queued) < 20)\n            if not n:")
    endless = edited(BFS, 'board[y][x] == "E" and (y, x) not in seen', "True")
    for trace in trace_of(tmp_path, crashes, endless)["traces"]:
        assert (trace["followed"], trace["right"], len(trace["steps"]) > 3) == (True, False, True)


def test_a_pipe_gets_a_numbered_grid(tmp_path):
    (tmp_path / "case").write_text("EEEM\nEEEE\n0 0")
    lines = command("trace", "bfs", "--case", tmp_path / "case").stdout.splitlines()
    assert [line.split() for line in lines[1:3]] == [["1", "2", "5", "M"], ["3", "4", "6", "E"]]


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_gets_an_animation():
    ours, theirs = os.openpty()
    process = subprocess.Popen([JUDGE, "trace", "bfs", "--board", "diagonal-gap"], stdout=theirs, env={"TERM": "xterm"})
    shown = b""
    while b"Each number" not in shown:
        shown += os.read(ours, 9999)
    assert process.wait() == 0
    os.close(ours), os.close(theirs)
    assert len(set(re.findall(rb"step \d+", shown))) > 20
    assert b"depth 1  frontier" in shown


def open_page(page, tmp_path, *words):
    command("trace", *words, "--html", tmp_path / "out.html")
    page.goto((tmp_path / "out.html").as_uri())


def test_the_page_is_driven_by_keys_and_controls(page, tmp_path):
    open_page(page, tmp_path, "bfs", "dfs_recursive")
    pictures = page.locator("canvas").evaluate_all
    blank = pictures("all => all.map(canvas => canvas.toDataURL())")
    for key in "ArrowRight", "PageDown", "ArrowLeft":
        page.keyboard.press(key)
    assert page.inner_text("#clock") == "step 10 of 120"
    assert len({*blank, *pictures("all => all.map(canvas => canvas.toDataURL())")}) == 3
    assert page.locator(".pending h3").all_inner_texts() == ["Queue or stack\n15 waiting", "Call stack\n11 deep"]
    assert page.locator(".pending").nth(1).locator("li").first.inner_text() == "reveal(0, 4)"
    assert all("board[r][c] = str(mines)" in line for line in page.locator(".lit").all_inner_texts())

    page.fill("#scrub", "100")
    for key in "+++ ":
        page.keyboard.press(key)
    page.wait_for_selector("#clock:text('step 120 of')")
    assert page.inner_text("#play") == "Play"
    assert page.locator(".status").all_inner_texts() == ["Right on this one input."] * 2


def test_the_page_flags_an_overflow_and_a_wrong_cell(page, tmp_path):
    open_page(page, tmp_path, "dfs_recursive", SAMPLES / "wraps.py", "--board", "overflow")
    page.fill("#scrub", "990")
    assert page.inner_text(".alarm").startswith("First wrong: cell (0, 0), circled.")
    page.keyboard.press(" ")
    page.wait_for_selector(".alarm:has-text('Stack overflow at step 99')")
    assert page.inner_text("#play") == "Play"


def test_a_full_board_is_small_and_source_stays_text(page, tmp_path):
    hostile = tmp_path / "<b onclick=x>.py"
    hostile.write_text(
        starting_with("'</script><script>alert(1)</script>'; board[0][0] = '</script'; board[0][0] = 'E'")
    )
    (tmp_path / "case").write_text(("E" * 50 + "\n") * 50 + "25 25")
    open_page(page, tmp_path, hostile, "dfs_iterative", "dfs_recursive", "--case", tmp_path / "case")
    assert (tmp_path / "out.html").stat().st_size < 1_000_000
    assert page.locator("h2").first.inner_text() == hostile.name
    assert "<script>alert(1)" in page.locator(".source").first.text_content()
    page.keyboard.press("End")
    assert page.inner_text("#clock") == "step 2,502 of 2,502"
