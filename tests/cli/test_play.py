"""Whole games in a real browser, against the real server."""

import http.client
import re
import subprocess

import pytest

from tests.driving import JUDGE, SAMPLES


@pytest.fixture
def serve():
    started = []

    def serve(*words):
        started.append(subprocess.Popen([JUDGE, "play", "--no-browser", "--seed", "1", *words], stdout=subprocess.PIPE))
        return re.search(r"http://\S+", started[0].stdout.readline().decode())[0]

    yield serve
    started[0].terminate()
    started[0].communicate()


def settled(page):
    page.evaluate("() => turn")
    return page.get_attribute("body", "data-status")


def win_by_hints(page):
    """Every move is a hint. Mines are flagged by right click."""
    for _ in range(200):
        if settled(page) != "playing":
            break
        page.dispatch_event("#hint", "click")
        settled(page)
        hint = page.inner_text("#message")
        assert "guess" not in hint
        page.dispatch_event(".hinted", "contextmenu" if hint.startswith("A mine") else "click")
    return settled(page)


def test_the_daily_grid_with_the_learners_code(serve, page):
    page.goto(serve("--with", "dfs_recursive"))
    page.select_option("#choice", "daily-beginner")
    assert win_by_hints(page) == "won"
    assert page.locator(".open").count() == 71


def test_a_network_with_chances_flags_and_removal(serve, page, tmp_path):
    name = "<img src=x onerror=alert(1)>"
    (tmp_path / "edges").write_text("".join(f"n{n}\tn{n + 1}\nn{n}\tn{n + 2}\n" for n in range(16)) + f"n17\t{name}\n")
    page.goto(serve("--network", str(tmp_path / "edges")))
    for box in "no-guess", "chances", "flag-mode":
        page.check(f"#{box}")
    settled(page)
    assert set(page.locator(".mark").all_text_contents()) == {"16"}
    assert page.locator(".name").last.text_content() == name
    for flags in 1, 0:
        page.locator(".shape").nth(8).click()
        settled(page)
        assert page.locator(".flag").count() == flags

    page.uncheck("#flag-mode")
    page.locator(".shape").nth(8).click()
    page.check("#prune")
    settled(page)
    assert page.locator(".cell.gone").count() > 0
    assert "Components left: 2" in page.inner_text("#tally")
    assert win_by_hints(page) == "won"


def test_every_choice_can_be_played_until_it_ends(serve, page):
    page.goto(serve())
    choices = page.locator("option").evaluate_all("all => all.map(option => option.value)")
    assert len(choices) == 14
    for choice in choices:
        page.select_option("#choice", choice)
        assert settled(page) == "playing"
        while settled(page) == "playing":
            page.locator(".hidden").last.dispatch_event("click")
        assert page.locator(".exploded").count() == (settled(page) == "lost")


def test_the_page_stops_at_the_learners_first_wrong_cell(serve, page):
    page.goto(serve("--with", str(SAMPLES / "int_digits.py")))
    settled(page)
    page.locator(".shape").nth(40).click()
    assert settled(page) == "wrong"
    assert page.text_content(".wrong title") in page.inner_text("#message")
    before = page.locator(".open").count()
    page.locator(".hidden").first.click()
    assert (settled(page), page.locator(".open").count()) == ("wrong", before)


def test_other_sites_cannot_drive_the_server(serve):
    port = int(serve().rsplit(":", 1)[1].strip("/"))

    def ask(method, path, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", port)
        connection.request(method, path, '{"choice": "beginner"}', {"Content-Type": "application/json", **headers})
        response = connection.getresponse()
        return response.status, response.read().decode()

    token = re.search(r'data-token="(.*?)"', ask("GET", "/")[1])[1]
    assert ask("POST", "/new", **{"X-Token": token})[0] == 200
    assert ask("POST", "/new")[0] == 403
    assert ask("GET", "/", Host="other.example")[0] == 400
