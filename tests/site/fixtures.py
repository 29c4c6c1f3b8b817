"""One site with all the katas, and one page that stays open from test to test."""

import shutil

import pytest

from tests.browsing import PROJECTOR, watched_page
from tests.driving import command
from tests.site.visiting import Visit, hosted


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    if not shutil.which("npm"):
        pytest.skip("npm is not installed")
    base = tmp_path_factory.getbasetemp()
    cache = (base if worker_id == "master" else base.parent) / "cache"
    folder = tmp_path_factory.mktemp("host") / "~course" / "week3"
    done = command("site", "--out", folder, env={"XDG_CACHE_HOME": str(cache)})
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture(scope="session")
def address(site):
    with hosted(site) as address:
        yield address


@pytest.fixture(scope="session")
def lasting_visit(browsers, address):
    """So each submission also follows others, none of which may change its verdict."""
    with watched_page(browsers("chromium"), PROJECTOR) as page:
        yield Visit(page, address)
