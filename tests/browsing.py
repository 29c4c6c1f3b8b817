"""Headless Chromium and Firefox, for the tests of pages."""

import os
import shutil
from contextlib import contextmanager
from functools import cache

import pytest

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PROGRAMS = {
    "chromium": (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"),
    "firefox": (os.environ.get("FIREFOX", "firefox-esr"), "firefox"),
}
PROJECTOR, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 844}


@pytest.fixture(scope="session")
def browsers():
    """Gives the browser of a name. Each is started when it is first needed."""
    from playwright.sync_api import sync_playwright

    @cache
    def browser(name):
        if not (path := next(filter(None, map(shutil.which, PROGRAMS[name])), None)):
            pytest.skip(f"{name} is not installed")
        if name == "firefox":  # the channel for a Firefox that Playwright did not build
            return playwright.firefox.launch(channel="moz-firefox", executable_path=path)
        return playwright.chromium.launch(executable_path=path, args=QUIET)

    with sync_playwright() as playwright:
        yield browser


@contextmanager
def watched_page(browser, size):
    """It fails the test on a script error, a dialog, or a request to anywhere but this machine."""
    page = browser.new_page(viewport=size)
    trouble = []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    own = ("file:", "data:", "http://127.0.0.1:")
    page.on("request", lambda request: request.url.startswith(own) or trouble.append(request))
    yield page
    page.close()
    assert trouble == []


@pytest.fixture
def page(browsers):
    with watched_page(browsers("chromium"), PROJECTOR) as page:
        yield page


@pytest.fixture(
    params=[
        pytest.param(("chromium", PHONE), id="chromium-phone"),
        pytest.param(("chromium", PROJECTOR), id="chromium-projector", marks=pytest.mark.slow),
        pytest.param(("firefox", PHONE), id="firefox-phone", marks=pytest.mark.slow),
        pytest.param(("firefox", PROJECTOR), id="firefox-projector", marks=pytest.mark.slow),
    ]
)
def any_page(browsers, request):
    name, size = request.param
    with watched_page(browsers(name), size) as page:
        yield page


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
