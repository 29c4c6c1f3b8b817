"""The commands and links in the documentation work."""

import re
import shlex
import shutil
import subprocess
import sys
import zipfile

import pytest

import judge.kit
from tests.driving import ROOT, command

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def follow(page, folder, **options):
    lines = re.findall(r"^judge .*", (ROOT / "docs" / page).read_text(), re.MULTILINE)
    assert len(lines) > 3
    for line in lines:
        done = command(*shlex.split(line, comments=True)[1:], cwd=folder, **options)
        assert (done.returncode, bool(done.stdout)) == (int(line.endswith("# exits 1")), True), line


@pytest.mark.slow
def test_every_command_of_the_lesson(tmp_path):
    shutil.copytree(ROOT / "problems", tmp_path / "problems")
    follow("teaching.md", tmp_path)
    assert len(list(tmp_path.glob("*.html"))) == 3


def test_the_first_ten_minutes_show_real_output(tmp_path):
    blocks = re.findall(r"```(python|console)\n(.*?)```", (ROOT / "docs" / "first-ten-minutes.md").read_text(), re.S)
    assert [kind for kind, _ in blocks] == ["console", "python", "console", "python", "console"]
    file = tmp_path / "count_mines.py"
    for kind, text in blocks:
        if kind == "console":
            typed, _, shown = text.partition("\n")
            assert command(*typed.split()[2:], cwd=tmp_path).stdout.startswith(shown.removesuffix("...\n"))
        elif text.startswith("class"):
            file.write_text(text)
        else:
            file.write_text(file.read_text().replace(file.read_text().split("\n")[9], text.rstrip()))


def test_each_name_of_the_kit_is_described():
    page = (ROOT / "docs" / "kit.md").read_text()
    assert [name for name in judge.kit.__all__ if not re.search(rf"`{name}\b", page)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


@pytest.mark.slow
def test_writing_a_kata_against_the_wheel(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name.split("/")[0] for name in wheel.namelist() if ".dist-info" not in name} == {"judge"}
        wheel.extractall(tmp_path / "site")
    installed = {"PYTHONPATH": str(tmp_path / "site"), "PYTHONDONTWRITEBYTECODE": "1"}
    (tmp_path / "site" / "judge" / "problems" / "islands" / "statement.md").write_text("From the wheel")
    assert "From the wheel" in command("show", "islands", env=installed).stdout
    assert command("run", "bfs", cwd=tmp_path, env=installed).returncode == 0

    page = (ROOT / "docs" / "writing-a-kata.md").read_text()
    files = dict(re.findall(r"^`(longest-run/\S+)` [^\n]*:\n\n```\w+\n(.*?)```", page, re.M | re.S))
    assert len(files) == 5
    assert sum(text.count("\n") for text in files.values()) < 60
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    follow("writing-a-kata.md", tmp_path, env=installed)

    declaration = tmp_path / "longest-run" / "problem.py"
    for old, new, status, words in [
        ("default=0", "default=1", 1, "FAILED  reference scan"),
        ("largest=1000", "largest=2000", 1, "stated limit is 2,000"),
        ("version=2", "version=3", 2, "version 1 or 2, not 3"),
    ]:
        declaration.write_text(files["longest-run/problem.py"].replace(old, new))
        done = command("verify", "longest-run", cwd=tmp_path, env={"PYTHONDONTWRITEBYTECODE": "1"})
        assert (done.returncode, words in done.stdout + done.stderr) == (status, True)
