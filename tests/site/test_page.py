"""The site's page, used as a student would."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from judge.catalog import ladder, references
from judge.statements.given import given_files
from judge.statements.making import make_kata
from tests.browsing import PHONE, PROJECTOR, scrolls_sideways, watched_page
from tests.driving import BFS, DFS, SAMPLES, command, command_json, edited, starting_with
from tests.site.visiting import Visit, hosted

WRONG = edited(BFS, "mines == 0:", "mines != 0:  # <b>why?</b>")
KEY = "minejudge:/~course/week3/:kata:minesweeper"


@pytest.mark.parametrize(
    ("browser", "size"),
    [("chromium", PHONE), ("firefox", PROJECTOR)],
    ids=["chromium-phone", "firefox-projector"],
)
@pytest.mark.slow
def test_fail_mend_and_pass(browsers, browser, size, address):
    with watched_page(browsers(browser), size) as page:
        visit = Visit(page, address)
        expect(page.locator("#statement h1")).to_have_text("Minesweeper")
        page.click("#next-hint")
        assert visit.press("submit").startswith("not started")

        shown = visit.submit(WRONG)
        assert shown.startswith("wrong answer") and "mines == 0" not in shown
        assert page.locator("#report td.wrong").count() > 0
        page.click("text=/^Show the fix$/")
        assert "+            if mines == 0:  # <b>why?</b>" in page.text_content("#report-body")
        assert visit.marked == ["            if mines != 0:  # <b>why?</b>"]

        visit.show("report")
        page.click("text=Trace beside a reference")
        page.wait_for_selector("#trace iframe")
        if browser == "chromium":  # Playwright cannot look into such a frame in Firefox
            trace = page.frame_locator("#trace iframe")
            expect(trace.locator("h2")).to_have_text(["yours", "bfs (reference)"])
            expect(trace.locator("#clock")).to_contain_text("step")
            trace.locator("#play").focus()
            page.keyboard.down("Escape")
            expect(page.locator("#trace iframe")).to_have_count(0)
            page.keyboard.up("Escape")  # only now: a key that is sent to a frame as it goes is never answered
        else:
            page.click("#trace-close")
        expect(page.locator("#trace")).to_be_hidden()

        visit.write(starting_with("print('at', click)"))
        assert re.search(r"Right on the 2 examples.*at \[0, 0].*at \[2, 2]", visit.press("run"))

        visit.write(DFS)
        page.click("#submit")
        page.wait_for_function("document.querySelector('#bar').position > 0")
        assert "overflows at 32x32" in visit.result()
        assert not scrolls_sideways(page)

        visit.reload()
        assert (page.locator("#hints li").count(), visit.code) == (1, DFS)
        visit.show("katas")
        expect(page.locator("[aria-current=page]")).to_contain_text("right, not yet safe or linear, 2 tries")


@pytest.mark.slow
def test_a_new_size_loses_no_click_and_no_cell(lasting_visit):
    visit, page = lasting_visit, lasting_visit.page
    visit.choose("minesweeper")
    visit.show("case")
    page.fill("#case-text", "E E E\nE E E\nE E M\n\n2 1")
    expect(page.locator("#cells button")).to_have_count(9)
    page.check("#tools label:has-text('M') input")
    page.click("#rows", click_count=3)
    page.keyboard.type("1")
    page.click("#cells [aria-label^='row 0, column 0']")
    assert page.locator("#cells button").all_inner_texts() == list("MEE")
    page.fill("#rows", "3")
    assert page.locator("#cells button").all_inner_texts() == list("MEEEEEEEM")
    assert "click = [2,1]" in page.input_value("#case-text")
    page.check("#runs-examples")


def test_a_trace_has_its_size_each_time_and_back_closes_it(lasting_visit):
    visit, page = lasting_visit, lasting_visit.page
    visit.choose("islands")
    visit.choose("minesweeper")
    assert visit.submit(BFS).startswith("accepted")
    frame = page.frame_locator("#trace iframe")
    for turn in range(12):
        page.click("text=Trace beside a reference")
        expect(frame.locator("#depths .curve").last).to_have_attribute("d", re.compile(r"L\d{3}"))
        assert all(each.bounding_box()["width"] > 150 for each in frame.locator("canvas").all())
        if turn % 2:
            page.go_back()
        else:
            page.click("#trace-close")
        expect(page.locator("#trace")).to_be_hidden()
        assert page.url.endswith("#minesweeper")
    page.go_back()
    expect(page.locator("#kata-title")).to_have_text("Islands")


def test_the_fix_marks_what_changes(lasting_visit):
    visit, page = lasting_visit, lasting_visit.page
    visit.choose("minesweeper")
    visit.submit(BFS.replace('= "X"', '= "B"'))
    page.click("text=Show the fix >> nth=-1")
    assert [page.inner_text(f"#report .{each} mark") for each in ("removed", "added")] == ["B", "X"]


def test_works_offline_is_shown_only_with_a_whole_copy(page, site):
    empty = "caches.keys().then((names) => Promise.all(names.map((name) => caches.delete(name))))"
    count = "caches.keys().then(async ([name]) => (await (await caches.open(name)).keys()).length)"
    with hosted(site) as address:
        visit = Visit(page, address)
        page.wait_for_selector("#offline")
        files = page.evaluate(count)
        page.evaluate(empty)
        visit.reload()
        page.wait_for_selector("#offline")
        assert page.evaluate(count) == files
    page.evaluate(empty)
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#offline")).to_be_hidden()


def test_a_case_is_drawn_by_clicks_and_keys(lasting_visit):
    visit, page = lasting_visit, lasting_visit.page
    visit.choose("minesweeper")
    visit.write(BFS)
    visit.show("case")
    page.fill("#case-text", "E E\nE E\n\n0 0")
    expect(page.locator("#cells button")).to_have_count(4)
    page.fill("#columns", "3")
    page.keyboard.press("Enter")
    page.check("#tools label:has-text('M') input")
    page.click("#cells [aria-label^='row 1, column 2']")
    page.check("#tools label:has-text('click') input")
    page.focus("#cells [tabindex='0']")
    page.keyboard.press("Space")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    page.keyboard.press("Control+Shift+Enter")
    assert visit.result().startswith("accepted")
    assert visit.report["correctness"]["case"]["input"] == {"board": [list("EEE"), list("EEM")], "click": [0, 2]}

    visit.show("case")
    page.check("#tools label:has-text('5') input")
    page.click("#cells [aria-label^='row 0, column 0']")
    expect(page.locator("#case-trouble")).to_contain_text("outside the problem's contract")
    assert visit.press("run").startswith("not judged What you gave is outside")
    visit.show("case")
    page.check("#runs-examples")


@pytest.mark.slow
def test_each_kata_runs_its_examples_and_its_first_as_a_case(lasting_visit):
    visit = lasting_visit
    for problem in ladder():
        visit.choose(problem.name)
        visit.write(references(problem)[problem.reference].read_text())
        visit.show("case")
        visit.page.click("#case-from-example")
        visit.press("run")
        assert visit.report["correctness"]["case"]["input"] == problem.examples[0]
        visit.show("case")
        visit.page.check("#runs-examples")
        visit.press("run")
        assert (visit.report["verdict"], visit.report["correctness"]["total"]) == ("accepted", len(problem.examples))


@pytest.mark.slow
def test_open_and_save(lasting_visit, tmp_path):
    visit, page = lasting_visit, lasting_visit.page
    visit.choose("minesweeper")
    visit.write("# mine")
    for name, data, words in [
        ("a.java", b"class A {}", "Python only"),
        ("a.py", b"\0\1\2" * 99, "binary file"),
        ("b.py", b"#" * (2 << 20), "the limit is 1 MB"),
    ]:
        (tmp_path / name).write_bytes(data)
        visit.open(tmp_path / name)
        assert (words in page.text_content("#notice-file"), visit.code) == (True, "# mine")
    (tmp_path / "c.py").write_bytes("# обход в ширину".encode("cp1251"))
    visit.open(tmp_path / "c.py")
    assert visit.code == "# обход в ширину"
    page.click("#notice-code >> text=Undo")
    visit.open(SAMPLES / "utf16.py")
    with page.expect_download() as saving:
        page.click("#save")
    saving.value.save_as(saved := tmp_path / saving.value.suggested_filename)
    assert (saved.name, command_json("run", saved)[1]["verdict"]) == ("minesweeper.py", "accepted")
    page.click("#notice-code >> text=Undo")
    assert visit.code == "# mine"

    cells = ["%%bash\necho it is no Python", "Solution?", BFS, "print(1 +"]
    notebook = {"cells": [{"cell_type": "code", "source": cell} for cell in cells], "nbformat": 4}
    (tmp_path / "a.ipynb").write_text(json.dumps(notebook))
    visit.open(tmp_path / "a.ipynb")
    assert visit.press("run").startswith("accepted") and "# print(1 +" in visit.code


@pytest.mark.slow
def test_stored_work_is_never_lost(browsers, address):
    context = browsers("chromium").new_context(color_scheme="dark")
    first, second = (Visit(context.new_page(), address) for _ in range(2))
    first.write("# from the first tab")
    expect(second.page.locator(".cm-content")).to_have_text("# from the first tab")
    first.page.close()

    page, stored = second.page, json.loads((SAMPLES.parent / "site_record_1.json").read_text())
    for text, draft in (json.dumps(stored), stored["draft"]), ('{"version": 2, "draft": "# later"}', "# later"):
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])
        second.reload()
        assert second.code == draft
        if draft == stored["draft"]:
            assert page.input_value("#case-text") == stored["ownCase"]
            assert (page.text_content("#run"), page.locator("#hints li").count()) == ("Run my case", 2)
            assert page.text_content("[aria-current=page] small") == "✓ solved, 3 tries"
    second.write("# now")
    page.click("#start-over")
    second.reload()
    page.click("#notice-code >> text=Undo")
    assert second.code == "# now"
    assert '{"version": 2, "draft": "# later"}' in page.evaluate("Object.values(localStorage)")

    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    second.write("# with no room")
    expect(page.locator("#notices")).to_contain_text("not keeping your work")
    second.choose("islands")
    second.choose("minesweeper")
    assert second.code == "# with no room"
    context.close()


@pytest.mark.slow
def test_a_kata_with_a_trusted_solution(page, site, tmp_path):
    trusted, kata, out = SAMPLES.with_name("against") / "trusted.py", tmp_path / "plots", tmp_path / "a" / "b"
    statement = edited(trusted.with_name("statement.txt").read_text(), "<= 500", "<= 16")
    (tmp_path / "statement.txt").write_text(statement)
    make_kata(given_files(trusted, tmp_path / "statement.txt"), kata, is_kept=True)
    assert command("site", "--out", out, "--runtime", site, "--problem", kata).returncode == 0
    with hosted(out) as address:
        visit = Visit(page, address, kata="")
        assert visit.submit(trusted.read_text()).startswith("accepted")
        assert visit.submit(edited(trusted.read_text(), "(r, c - 1):", "(r, c + 1):")).startswith("wrong answer")
        assert visit.report["correctness"]["failure"]["input"] == {"grid": [[0, 0, 0], [0, 1, 1], [0, 0, 0]]}


@pytest.mark.slow
def test_a_kata_of_ones_own_offline_and_after_an_update(page, site, tmp_path):
    kata, out = tmp_path / "my islands", tmp_path / "a" / "b"
    command("new", "islands", "--kata", kata)
    (kata / "statement.md").write_text("# Mine\n<script>alert(1)</script> ![x](https://example.invalid/x.png)")
    declaration = (kata / "problem.py").read_text()
    strategies = "from hypothesis import strategies as st\nANY = st.lists(st.just(1) | st.none()).map(list)\n"
    (kata / "problem.py").write_text(f"{declaration}\n{strategies}")

    def build():
        assert command("site", "--out", out, "--runtime", site, "--problem", kata).returncode == 0

    build()
    with hosted(out) as address:
        visit = Visit(page, address, kata="")
        assert "<script>alert(1)</script>" in page.text_content("#statement")
        visit.write((kata / "solutions" / "bfs.py").read_text())
        page.wait_for_selector("#offline")
        (kata / "statement.md").write_text("# Newer")
        build()
        visit.reload()
        page.click("text=Load it")
        expect(page.locator("#statement h1")).to_have_text("Newer")
    shutil.rmtree(out)
    visit.reload()
    assert visit.press("submit").startswith("accepted Answers right on all")
