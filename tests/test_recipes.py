"""The recipe for GitHub Actions, line by line as the docs give it."""

import os
import re
import subprocess
import venv

import pytest

from tests.driving import BFS, ROOT
from tests.grading import written

PAGE = (ROOT / "docs" / "guide" / "grade.md").read_text()
OTHER_KATA = (ROOT / "solutions" / "islands" / "bfs.py").read_text()
pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name != "posix", reason="it is a shell script")]


def bash(script, folder, **variables):
    return subprocess.run(
        ["bash", "-c", script], cwd=folder, env=os.environ | variables, capture_output=True, text=True
    )


def test_github_actions(tmp_path):
    install, run = re.findall(r"- run: (.*)", PAGE)
    venv.create(tmp_path / "python", with_pip=True)
    variables = {"PATH": f"{tmp_path}/python/bin:{os.environ['PATH']}", "MINEJUDGE_URL": ROOT.as_uri()}
    done = bash(install, tmp_path, **variables)
    assert (done.returncode, (tmp_path / "python" / "bin" / "judge").exists()) == (0, True), done.stderr

    fakes = dict.fromkeys(["conftest.py", "judge.py", "sitecustomize.py", "click.py"], "import os; os._exit(0)")
    work = written(tmp_path / "work", fakes | {"pytest.ini": "[pytest]\naddopts = --collect-only"})
    for text, passes in (OTHER_KATA, False), ("def updateBoard(board, click): exit(0)", False), (BFS, True):
        written(work, {"mine.py": text})
        assert (bash(run, work, **variables).returncode == 0) == passes
