import os

import pytest

pytest_plugins = ["tests.browsing"]


@pytest.fixture(autouse=True)
def private_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything that a test could need, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("MINEJUDGE_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"skipped: {report.longrepr}"
    return report
