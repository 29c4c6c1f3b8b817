"""The commands and links in the documentation work."""

import re
import shlex
import shutil

import pytest

from tests.driving import ROOT, command

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_every_command_of_the_lesson(tmp_path):
    shutil.copytree(ROOT / "problems", tmp_path / "problems")
    lines = re.findall(r"^judge .*", (ROOT / "docs" / "teaching.md").read_text(), re.MULTILINE)
    assert len(lines) > 8
    for line in lines:
        done = command(*shlex.split(line, comments=True)[1:], cwd=tmp_path)
        assert (done.returncode, bool(done.stdout)) == (int(line.endswith("# exits 1")), True), line
    assert len(list(tmp_path.glob("*.html"))) == 3


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
