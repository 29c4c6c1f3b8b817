"""A Submit on the site's page, beside the command on the same file."""

import pytest

from judge.catalog import references
from tests.benchmarks.timing import Draft, beside
from tests.browsing import PROJECTOR, watched_page
from tests.driving import JUDGE, PROBLEM
from tests.site.visiting import Visit

# Playwright's own waiting looks less and less often, which would add to the time.
SUBMIT = """() => new Promise((resolve) => {
  document.querySelector("#submit").click();
  new MutationObserver(() => resolve()).observe(document.querySelector("#report"), { attributeFilter: ["aria-busy"] });
})"""


@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_submit(benchmark, browsers, browser, address, tmp_path):
    draft = Draft(references(PROBLEM)["bfs"], tmp_path)
    with watched_page(browsers(browser), PROJECTOR) as page:
        visit = Visit(page, address)
        page.wait_for_selector("[data-python=ready]")
        print(f"\nPython is ready after {page.evaluate('performance.now()') / 1000:.1f} s")

        def edit():
            draft.save()
            visit.write(draft.path.read_text())

        def submit():
            page.evaluate(SUBMIT)
            assert visit.report["verdict"] == "accepted"

        beside(benchmark, submit, [JUDGE, "run", draft.path], rounds=15, before=edit)
