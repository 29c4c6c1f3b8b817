"""The commands, output and links in the documentation are true.

A page is followed from top to bottom, as a reader would:

- A block with `title="NAME"` is saved as that file, and one with `title="NAME:10"` replaces its line 10.
- In a `console` block, each line after `$` is run by bash. It must exit with 0, or as its `# exits 1` says, and print
  the lines below it. `...` stands for any text, and spacing is ignored, since a table's columns widen with its times.
- An `sh` block installs, serves, takes long or waits for a person, so its `judge` commands are only parsed.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import click
import pytest

import judge.kit
from judge.cli.program import _judge as program
from tests.driving import JUDGE, ROOT, command

GUIDE = ROOT / "docs" / "guide"
REFERENCE = ROOT / "docs" / "reference"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
needs_bash = pytest.mark.skipif(os.name != "posix", reason="the commands are for a POSIX shell")


def blocks(page):
    """The language, title and text of each fenced block."""
    return re.findall(r'^```(\w*)(?: title="(.*?)")?\n(.*?)^```$', page.read_text("utf-8"), re.M | re.S)


def shows(shown, printed):
    pieces = [re.escape(" ".join(piece.split())) for piece in shown.split("...")]
    return re.fullmatch(".*".join(pieces), " ".join(printed.split())) is not None


def save(folder, title, text):
    name, _, number = title.partition(":")
    file = folder / name
    if number:
        lines = file.read_text().splitlines(keepends=True)
        lines[int(number) - 1] = text
        text = "".join(lines)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


def follow(page, folder, **variables):
    programs = Path(JUDGE).parent
    env = os.environ | {"PATH": f"{programs}:{os.environ['PATH']}", "COLUMNS": "80"} | variables
    for language, title, text in blocks(page):
        if title:
            save(folder, title, text)
        elif language == "console":
            assert text.startswith("$ "), text
            for step in re.split(r"^\$ ", text, flags=re.M)[1:]:
                typed, _, shown = step.partition("\n")
                line = ["bash", "-c", "exec 2>&1; " + typed.removeprefix(".venv/bin/")]
                done = subprocess.run(line, cwd=folder, env=env, capture_output=True, encoding="utf-8", timeout=200)
                happened = f"{page.name} differs from:\n$ {typed}\n{done.stdout}"
                assert done.returncode == int(typed.endswith("# exits 1")), happened
                assert shows(shown, done.stdout), happened


def pages_with_commands():
    for page in PAGES:
        if "```console" in page.read_text("utf-8") and page.name != "write-a-kata.md":  # that one runs on the wheel
            yield pytest.param(page, id=page.name, marks=[pytest.mark.slow] if page.parent == GUIDE else [])


@needs_bash
@pytest.mark.parametrize("page", list(pages_with_commands()))
def test_the_commands_print_what_the_page_shows(page, tmp_path):
    for folder in "problems", "solutions":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    follow(page, tmp_path)


@pytest.mark.parametrize(
    ("shown", "same"),
    [("a  1\nb 2", True), ("a ...\nb 2", True), ("...\nb 2", True), ("a 1", False), ("b 2\n...", False), ("", False)],
)
def test_only_dots_stand_for_output_that_is_not_shown(shown, same):
    assert shows(shown, "a 1\nb 2\n") == same


@each_page
def test_the_commands_that_are_not_run_have_real_options(page):
    scripts = "".join(text for language, _, text in blocks(page) if language == "sh")
    for line in re.findall(r"^judge ([^|\n]*)", scripts, re.M):
        name, *words = shlex.split(line, comments=True)
        subcommand = subcommands()[name]
        subcommand.make_parser(click.Context(subcommand)).parse_args(words)


def subcommands():
    context = click.Context(program)
    commands = {name: program.get_command(context, name) for name in program.list_commands(context)}
    return {name: each for name, each in commands.items() if not each.hidden}


def test_each_command_and_option_is_described():
    text = "".join(page.read_text("utf-8") for page in REFERENCE.glob("*.md"))
    names = {f"judge {name}" for name in subcommands()}
    names |= {name for each in subcommands().values() for option in each.params for name in option.opts if "-" in name}
    assert [name for name in sorted(names) if not re.search(rf"{name}(?![\w-])", text)] == []


def test_each_name_of_the_kit_is_described():
    page = (REFERENCE / "kit.md").read_text()
    assert [name for name in judge.kit.__all__ if not re.search(rf"`{name}\b", page)] == []


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


@needs_bash
@pytest.mark.slow
def test_writing_a_kata_against_the_wheel(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name.split("/")[0] for name in wheel.namelist() if ".dist-info" not in name} == {"judge"}
        wheel.extractall(tmp_path / "site")
    installed = {"PYTHONPATH": str(tmp_path / "site")}
    (tmp_path / "site" / "judge" / "problems" / "islands" / "statement.md").write_text("From the wheel")
    assert "From the wheel" in command("show", "islands", env=installed).stdout
    assert command("run", "bfs", "--problem", "max-area", cwd=tmp_path, env=installed).returncode == 0

    page = GUIDE / "write-a-kata.md"
    files = {title: text for _, title, text in blocks(page) if title.startswith("longest-run/")}
    assert len(files) == 5
    assert sum(text.count("\n") for text in files.values()) < 60
    follow(page, tmp_path, **installed)

    declaration = tmp_path / "longest-run" / "problem.py"
    shutil.rmtree(declaration.parent / "__pycache__", ignore_errors=True)  # it could hide an edit of the same length
    for old, new, status, words in [
        ("default=0", "default=1", 1, "FAILED  reference scan"),
        ("largest=1000", "largest=2000", 1, "stated limit is 2,000"),
        ("version=2", "version=3", 2, "version 1 or 2, not 3"),
    ]:
        declaration.write_text(files["longest-run/problem.py"].replace(old, new))
        done = command("verify", "longest-run", cwd=tmp_path, env={"PYTHONDONTWRITEBYTECODE": "1"})
        assert (done.returncode, words in done.stdout + done.stderr) == (status, True)
