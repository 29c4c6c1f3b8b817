"""Code as the editors of Canvas and Moodle save it."""

import html

import pytest

from judge.sources.web_page import code_in_page

CODE = "import sys\n\nclass Solution:\n    def f(self, a):\n        return a < 1 and 'x' & a\n"
LINES = html.escape(CODE).splitlines()
HARD = [line.replace("  ", "&nbsp; ") for line in LINES]
PAGES = {
    "preformatted": f"<pre><code>{html.escape(CODE)}</code></pre>",
    "paragraphs": "\n".join(f'<p dir="ltr">{line or "<br>"}</p>' for line in HARD),
    "breaks": "<p>" + "<br />\n".join(HARD) + "</p>",
    "from an editor": "<div>" + "".join(f"<div><span>{line}</span><br></div>" for line in LINES) + "</div>",
    "plain text": html.escape(CODE),
    "the indent button": "".join(
        f'<p style="padding-left: {line.count("    ") * 30}px;">{line.strip() or "&nbsp;"}</p>' for line in LINES
    ),
}


@pytest.mark.parametrize("form", PAGES)
def test_the_code_comes_out_as_it_was_typed(form):
    opening = "<p>import is needed, I think.</p><p>My class is below:</p>"
    page = f"<html><head><title>a = 1</title></head><body>{opening}\n{PAGES[form]}<p>Thanks!</p></body>"
    assert code_in_page(page) == CODE


def test_a_link_holds_no_code():
    assert code_in_page("<p>Click <a href='x'>here</a> to go to the submission.</p>") == ""
