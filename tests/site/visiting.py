"""A student at the site's page, in a real browser."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

PATIENCE = 240_000  # milliseconds
# Keeps the worker's latest answer with a report, which has the same JSON as `judge run --json`.
LISTENER = """
window.Worker = class extends Worker {
  constructor(...values) {
    super(...values);
    this.addEventListener("message", ({ data }) => {
      window.report = (data.answer ?? data.rejection)?.report ?? window.report;
    });
  }
};
"""


class PoorHost(SimpleHTTPRequestHandler):
    """It knows only the oldest types of file, and sends no special header."""

    def guess_type(self, path):
        types = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
        return types.get(str(path).rpartition(".")[2], "application/octet-stream")

    def log_message(self, *arguments):
        pass


@contextmanager
def hosted(folder):
    """Gives the address of the folder, which is under a prefix of two parts."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(PoorHost, directory=folder.parent.parent)) as server:
        server.handle_error = lambda *arguments: None
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.parent.name}/{folder.name}/"
        finally:
            server.shutdown()


class Visit:
    def __init__(self, page, address, kata="minesweeper"):
        self.page = page
        page.set_default_timeout(60_000)
        expect.set_options(timeout=60_000)
        page.add_init_script(LISTENER)
        page.goto(f"{address}#{kata}")
        self.wait_for_page()

    def wait_for_page(self):
        self.page.wait_for_selector("#not-loaded", state="detached")

    def reload(self):
        self.page.reload()
        self.wait_for_page()

    def show(self, panel):
        if not self.page.is_visible(f"#{panel}"):
            self.page.click(f"#tabs [value={panel}]")

    def choose(self, kata):
        self.show("katas")
        self.page.click(f"#ladder [href='#{kata}']")
        self.page.wait_for_selector(f"#ladder [href='#{kata}'][aria-current=page]", state="attached")

    @property
    def code(self):
        self.show("code")
        return "\n".join(self.page.locator(".cm-line").all_text_contents())

    @property
    def marked(self):
        self.show("code")
        return self.page.locator(".cm-line.guilty").all_text_contents()

    def write(self, code):
        self.show("code")
        self.page.focus(".cm-content")
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.evaluate(
            """(code) => {
              const paste = new Event("paste", { bubbles: true });
              paste.clipboardData = { getData: () => code };
              document.activeElement.dispatchEvent(paste);
            }""",
            code,
        )

    def open(self, path):
        self.page.set_input_files("#file", path)
        self.page.wait_for_function("!document.querySelector('#notice-file')?.textContent.startsWith('Opening')")

    def press(self, button):
        """Gives the text of the report."""
        self.page.evaluate("window.report = null")
        self.page.click(f"#{button}")
        return self.result()

    def result(self):
        self.page.wait_for_selector("#report[aria-busy=false]", state="attached", timeout=PATIENCE)
        return " ".join(self.page.text_content("#report-body").split())

    def submit(self, code):
        self.write(code)
        return self.press("submit")

    @property
    def report(self):
        """None if the solution was not judged."""
        return self.page.evaluate("window.report")


def findings(report):
    """What the page and the command must agree on."""
    failure = report["correctness"]["failure"] or {}
    return {
        "verdict": report["verdict"],
        "stack": report["stack"]["verdict"],
        "growth": report["growth"]["verdict"],
        "mistake": failure.get("mistake"),
        "line": report["line"],
        "growth line": report["growth"]["line"],
        "repair": (failure.get("repair") or {}).get("lines"),
        "wrote": failure.get("wrote"),
    }
