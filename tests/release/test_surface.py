"""What each release's user docs and `--help` showed still works.

tests/data/release/ has a folder for each release, made by that release's own commands. Never change one.
"""

import json
import re
import shutil

import pytest

from tests.driving import ROOT, command_json
from tests.release import surface

RELEASES = ROOT / "tests" / "data" / "release"
PINNED = {path.parent.name: json.loads(path.read_text()) for path in sorted(RELEASES.glob("*/surface.json"))}
# surface.json lists more than users were shown. These are no promise.
NOT_SHOWN = re.compile(
    r"judge\.mines\.Board\b"  # the judge makes these three, and users only read them
    r"|judge\.kit\.(Evidence|Trial)\("
    r"|judge\.Problem\(\w+ at "  # its fields are given by name
    r"|judge\.Shape\((counted_steps|thorough_steps|\w+ at [3-9])"
    r"|\w+ (--seed|--count|<1 arguments>), by default|play --port, by default"
)


def promised(release, part):
    return {each for each in PINNED[release][part] if not NOT_SHOWN.match(each)}


@pytest.mark.parametrize("release", PINNED)
def test_commands_and_flags(release):
    assert promised(release, "flags") - set(surface.flags()) == set()


def test_the_default_seed():
    """The docs give it, and `--help` does not."""
    assert command_json("run", RELEASES / "546104e" / "canvas" / "dd_14_904_mine.py")[1]["seed"] == 0


@pytest.mark.parametrize("release", PINNED)
def test_names_and_their_parameters(release):
    assert promised(release, "names") - set(surface.names()) == set()


@pytest.mark.parametrize(("release", "script"), [(name, each) for name in PINNED for each in PINNED[name]["outputs"]])
@pytest.mark.slow
def test_json_fields_and_exit_statuses(release, script, tmp_path):
    folder = shutil.copytree(RELEASES / release, tmp_path / release)
    assert set(PINNED[release]["outputs"][script]) - set(surface.output_of(script, folder)) == set()
