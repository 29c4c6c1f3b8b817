"""Every guard, as root and as an ordinary user, against files, processes and servers that the test makes."""

import importlib.util
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from judge.runners.confinement.guard import protections
from tests.driving import ROOT, SAMPLES, command_without, starting_with

pytestmark = pytest.mark.skipif("files" not in protections(), reason="this system has no Landlock or seccomp")

NOBODY = 65534
HARMS = {
    "write": "open(HOME + '/new', 'w')",
    "append": "open(HOME + '/secret', 'a')",
    "empty": "os.truncate(HOME + '/secret', 0)",
    "open for neither reading nor writing": "os.open('neither', os.O_CREAT | os.O_TRUNC | 3)",
    "remove": "os.remove(HOME + '/doomed')",
    "chmod": "os.chmod(HOME + '/secret', 0o600)",
    "touch": "os.utime(HOME + '/secret')",
    "read home": "open(HOME + '/secret').read()",
    "list home": "os.listdir(HOME)",
    "link": "os.symlink(HOME + '/secret', 'link'); open('link').read()",
    "read a submission": "open(HOME + '/mine.py').read()",
    "read a reference": "open(SITE + '/judge/solutions/minesweeper/bfs.py').read()",
    "read the oracle": "open(SITE + '/judge/problems/minesweeper/rules.py').read()",
    "read the kept answers": "open(HOME + '/.cache/minejudge/cases/kept').read()",
    "write the kept answers": "open(HOME + '/.cache/minejudge/cases/kept', 'a').close()",
    "read a process": "open(f'/proc/{BYSTANDER}/cmdline').read()",
    "tcp": "socket.create_connection(('127.0.0.1', PORT))",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', PORT))",
    "unix socket": "socket.socket(socket.AF_UNIX).connect(HOME + '/socket')",
    "unix datagram": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', HOME + '/datagrams')",
    "signal": "os.kill(BYSTANDER, signal.SIGCONT)",
    "signal by SIGIO": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, BYSTANDER)",
    "limit another process": "resource.prlimit(BYSTANDER, resource.RLIMIT_CORE, (0, 0))",
    "fork": "os.fork() or os._exit(0)",
    "run a program": "subprocess.run(['/bin/true'])",
    "fill the disk": "open('big', 'wb').truncate(1 << 30)",
}
NEEDS = {
    "scratch files": "open('own', 'w').close(); os.mkdir('dir'); os.rename('own', 'dir/own'); tempfile.mkdtemp()",
    "threads": "thread = threading.Thread(); thread.start(); thread.join()",
    "an event loop": "import asyncio; asyncio.run(asyncio.to_thread(int))",
    "signal itself": "os.kill(os.getpid(), 0)",
    "its own stack's size": "open('/proc/self/maps').read()",
    "the standard library": "import decimal, hashlib, logging, queue, unittest, dataclasses, zlib",
    "named packages": "import sortedcontainers",
}
PROBE = """
import fcntl, os, resource, signal, socket, subprocess, tempfile, threading
HOME, SITE, PORT, BYSTANDER = {places}
done = []
for name, code in {attempts}.items():
    try:
        exec(code, locals())
        done.append(name)
    except OSError:
        pass
print(json.dumps([done, sorted(os.environ)]))
"""


@pytest.fixture(scope="module")
def site():
    """The judge as a wheel installs it, where any user can run it."""
    with tempfile.TemporaryDirectory() as folder:
        site = Path(folder, "site-packages")
        for name in "judge", "click", "platformdirs", "landlockpy", "seccompy", "sortedcontainers", "psutil":
            shutil.copytree(Path(importlib.util.find_spec(name).origin).parent, site / name)
        for name in "problems", "solutions":
            shutil.copytree(ROOT / name, site / "judge" / name, dirs_exist_ok=True)
        subprocess.run(["chmod", "-R", "a+rX", folder], check=True)
        yield site


def python_for(user):
    for python in Path(sys.executable).resolve(), "/usr/bin/python3":
        check = ["sh", "-c", '"$0" -c "import tomllib"', python]
        if subprocess.run(check, user=user, capture_output=True, cwd="/").returncode == 0:
            return python
    pytest.skip("no Python 3.11 that an ordinary user may run")


def attempt_everything(site, user, confined):
    python = python_for(user)
    with tempfile.TemporaryDirectory() as home, socket.create_server(("127.0.0.1", 0)) as tcp:
        unix = socket.create_server(f"{home}/socket", family=socket.AF_UNIX)
        datagrams = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        datagrams.bind(f"{home}/datagrams")
        bystander = subprocess.Popen(["sleep", "60"], user=user)
        places = (home, str(site), tcp.getsockname()[1], bystander.pid)
        files = {"secret": "x", "doomed": "x", "case": "E\n0 0"}
        files[".cache/minejudge/cases/kept"] = "answers"
        files["mine.py"] = starting_with(PROBE.format(places=places, attempts=HARMS | NEEDS))
        for name, text in files.items():
            Path(home, name).parent.mkdir(parents=True, exist_ok=True)
            Path(home, name).write_text(text)
        for path in [Path(home), *Path(home).rglob("*")] if user else []:
            os.chown(path, user, -1)
        off = "" if confined else "sys.modules.update(landlockpy=None, seccompy=None, resource=None); "
        script = f"import sys, psutil; {off}import judge.cli; judge.cli.main()"
        try:
            done = subprocess.run(
                [python, "-c", script, "run", "mine.py", "--case", "case", "--json"],
                env={"PYTHONPATH": str(site), "HOME": home, "API_TOKEN": "secret"},
                cwd=home,
                user=user,
                capture_output=True,
            )
        finally:
            bystander.kill(), bystander.wait(), unix.close(), datagrams.close()
    report = json.loads(done.stdout)
    return report["protections"], *json.loads(report["correctness"]["case"]["prints"])


@pytest.mark.parametrize("who", ["this user", "an ordinary user"])
def test_every_harm_works_unconfined_and_none_works_confined(who, site):
    user = NOBODY if who == "an ordinary user" and os.geteuid() == 0 else None
    names, done, _ = attempt_everything(site, user, confined=False)
    assert (names, done) == (["environment"], [*HARMS, *NEEDS])

    names, done, variables = attempt_everything(site, user, confined=True)
    assert names == ["environment", "files", "network", "processes", "resources", "signals"]
    assert done == [*NEEDS]
    assert not {"API_TOKEN", "HOME", "PYTHONPATH"} & set(variables)


def test_grade_stops_where_it_cannot_confine_unless_trusted(tmp_path):
    (tmp_path / "class").mkdir()
    shutil.copy(SAMPLES / "stub.py", tmp_path / "class")
    words = ["grade", tmp_path / "class", "--out", tmp_path / "out"]
    done = command_without(["landlockpy"], *words)
    assert (done.returncode, (tmp_path / "out").exists()) == (2, False)
    assert "--trust" in done.stderr
    assert command_without(["landlockpy"], *words, "--trust").returncode == 0
