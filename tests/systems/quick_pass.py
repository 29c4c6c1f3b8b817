"""The references, and one file for each verdict, on whatever system and Python run this script.

`quick_pass.py python` checks Python solutions, and `quick_pass.py native` those in C and C++, with CC and CXX.
`quick_pass.py libraries` uses each library that the judge depends on.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parent.parent.parent
DATA = ROOT / "tests" / "data"
SAFE, DEEP, SLOW = "accepted safe within", "accepted unsafe within", "accepted safe exceeds"


def changed(reference, old, new):
    text = (ROOT / "solutions" / "minesweeper" / reference).read_text()
    assert old in text
    return reference, text.replace(old, new, 1)


def starting(reference, code):
    return changed(reference, "if (board[click[0]]", f"{code}\nif (board[click[0]]")


def python_checks():
    first = "r, c = click"
    through_c = changed("dfs_recursive.py", "        def reveal", "        @cache\n        def reveal")
    return [
        ("bfs", SAFE),
        ("dfs_iterative", SAFE),
        ("dfs_recursive", DEEP),
        (through_c, DEEP),
        (ROOT / "solutions" / "islands" / "dfs_recursive.py", DEEP),
        (DATA / "samples" / "raises_limit.py", "accepted raised_limit within"),
        (DATA / "samples" / "seen_list.py", SLOW),
        (DATA / "misjudged" / "big_thread.py", SAFE),
        (DATA / "misjudged" / "event_loop.py", SAFE),
        (DATA / "misjudged" / "retries_for_ever.py", SAFE),
        (DATA / "samples" / "wraps.py", "wrong_answer negative-index-wraps"),
        (DATA / "samples" / "missing_helper.py", "runtime_error"),
        (DATA / "samples" / "queued_twice.py", "time_limit queued-twice"),
        (changed("bfs.py", first, "__import__('time').sleep(99)"), "time_limit"),
        (changed("bfs.py", first, "hog = [b'x' * 10**8 for _ in range(99)]"), "memory_limit"),
        (DATA / "samples" / "prose.py", "compile_error"),
        (DATA / "samples" / "stub.py", "not_started"),
    ]


def native_checks():
    copies = "static char a[1 << 15], b[1 << 15]; memmove(a, b, rows * cols); b[r] = a[c];\nint mines = 0;"
    return [
        *((f"bfs.{language}", SAFE) for language in ("c", "cpp")),
        *((f"dfs_recursive.{language}", DEEP) for language in ("c", "cpp")),
        (changed("bfs.cpp", "int mines = 0;", copies), "accepted safe exceeds"),
        (changed("bfs.c", "'0' + mines", "mines"), "wrong_answer int-digits"),
        (changed("dfs_recursive.cpp", "min(c + 1, cols - 1)", "c + 1"), "runtime_error no-bounds-check"),
        (starting("bfs.c", "for (volatile int i = 0; !i;) {}"), "time_limit"),
        (starting("bfs.cpp", "for (;;) board.emplace_back(1 << 24, 1);"), "memory_limit"),
        (starting("bfs.cpp", "oops;"), "compile_error"),
    ]


def library_checks():
    long_file = changed(
        "bfs.c", "char**", "".join(f"int f{n}(void) {{\nreturn 0;\n}}\n" for n in range(200)) + "char**"
    )
    return [
        ("bfs.java", SAFE),
        ("bfs.cpp", SAFE),
        (long_file, SAFE),
        (DATA / "samples" / "notes.md", SAFE),
        (changed("bfs.py", "r, c = click", "from sortedcontainers import SortedList\n        r, c = click"), SAFE),
        (changed("bfs.py", "r, c = click", "while True: pass"), "time_limit"),
    ]


def commands_fail(folder):
    """Those that fail, of commands that between them use every library."""
    Path(folder, "class").mkdir()
    Path(folder, "class", "mine.py").write_text(changed("bfs.py", "", "")[1])
    Path(folder, "test_other.py").write_text("def test_other(): assert 1 + 1 == 2")
    commands = [
        "judge run from_mines --problem count-mines --thorough",
        "judge run --watch --timer 0.05",
        "judge show",
        "judge list",
        "judge trace bfs --html trace.html",
        "judge grade class --out results",
        "judge grade --update --out results",
        "judge export islands --for gradescope --out autograder.zip",
        "judge board --network erdos-renyi --size 20",
        "pytest test_other.py",
        "pytest --judge class",
    ]
    for words in commands:
        done = subprocess.run([sys.executable, "-m", *words.split()], cwd=folder, capture_output=True, text=True)
        is_interview_over = "The interview is over" in done.stdout  # nobody answers, so it exits with 1
        if done.returncode and not is_interview_over:
            yield f"{words}: {done.stdout}{done.stderr}"


def limits_for(file, expected):
    """Where the usual ones would make the result depend on the machine's speed."""
    if expected == "memory_limit":  # taking a whole gigabyte can outlast the time limit
        return ["--memory-limit", "250"]
    if getattr(file, "stem", "") in ("big_thread", "event_loop"):  # Wine takes milliseconds to start either
        return ["--time-limit", "10", "--total-time-limit", "300"]
    return []


def result_of(file, folder, options):
    if isinstance(file, tuple):
        name, text = file
        file = Path(folder, name)
        file.write_text(text)
    words = [sys.executable, "-m", "judge", "run", str(file), "--json", *options]
    done = subprocess.run(words, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    report = json.loads(done.stdout)
    if "error" in report:
        return report["error"] + done.stderr
    mistake = (report["correctness"]["failure"] or {}).get("mistake")
    scale = [report[part]["verdict"] for part in ("stack", "growth")] if report["verdict"] == "accepted" else []
    return " ".join(filter(None, [report["verdict"], mistake, *scale]))


def child_ends_with_the_judge(folder):
    name, text = changed("bfs.py", "r, c = click", "while True: pass")
    Path(folder, name).write_text(text)
    words = [sys.executable, "-m", "judge", "run", name, "--time-limit", "99"]
    judge = psutil.Popen(words, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    while judge.poll() is None and not judge.children():
        time.sleep(0.2)
    time.sleep(3)  # for them to reach the endless loop
    children = judge.children(recursive=True)
    judge.kill()
    _, alive = psutil.wait_procs(children, timeout=20)
    alive = [each for each in alive if each.status() != psutil.STATUS_ZOMBIE]
    for each in alive:
        each.kill()
    return bool(children) and not alive


def history_outlives_the_cache():
    from judge.files import cache_folder, data_folder

    return not data_folder().is_relative_to(cache_folder())


def main(kind):
    checks, failed = {"python": python_checks, "native": native_checks, "libraries": library_checks}[kind](), 0
    with tempfile.TemporaryDirectory(prefix="quick pass & more ") as folder:
        for file, expected in checks:
            if (found := result_of(file, folder, limits_for(file, expected))) != expected:
                print(f"FAILED {file[0] if isinstance(file, tuple) else file}: {found}, not {expected}", flush=True)
                failed += 1
        print(f"{len(checks) - failed} of {len(checks)} quick checks hold")
        if kind == "python" and not child_ends_with_the_judge(folder):
            sys.exit("FAILED: a child outlives a judge that was killed")
        if kind == "libraries" and (failures := list(commands_fail(folder))):
            sys.exit("FAILED: " + "\n".join(failures))
        if not history_outlives_the_cache():
            sys.exit("FAILED: the history lies in the cache folder, which may be deleted")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main(sys.argv[1])
