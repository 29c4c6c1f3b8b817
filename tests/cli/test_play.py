"""Whole games in a real browser, against the real server."""

import http.client
import re
import subprocess

import pytest

from tests.browsing import scrolls_sideways
from tests.driving import BFS, JUDGE, SAMPLES, starting_with

LINKS_UNDER_OTHER_NODES = """() => field.links.filter(({ ends, path }) => {
    const spots = Array.from({ length: 100 }, (_, step) => path.getPointAtLength(path.getTotalLength() * step / 100));
    const touches = ([x, y]) => spots.some((spot) => Math.hypot(spot.x - x, spot.y - y) < 0.5);
    return field.drawing.places.some((place, node) => !ends.includes(node) && touches(place));
}).length"""


@pytest.fixture
def serve():
    started = []

    def serve(*words):
        started.append(subprocess.Popen([JUDGE, "play", "--no-browser", "--seed", "1", *words], stdout=subprocess.PIPE))
        return re.search(r"http://\S+", started[-1].stdout.readline().decode())[0]

    def stop():
        started[-1].terminate()
        started[-1].communicate()

    serve.stop = stop
    yield serve
    stop()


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
        page.dispatch_event(".hinted", "contextmenu" if hint.startswith(("A mine", "Wrong flag")) else "click")
    return settled(page)


@pytest.mark.slow
def test_the_daily_grid_with_the_learners_code(serve, page):
    page.goto(serve("--with", "dfs_recursive"))
    page.select_option("#choice", "daily-beginner")
    assert win_by_hints(page) == "won"
    assert page.locator(".open").count() == 71


@pytest.mark.slow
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


@pytest.mark.slow
def test_every_choice_can_be_played_until_it_ends(serve, page):
    page.goto(serve())
    choices = page.locator("option").evaluate_all("all => all.map(option => option.value)")
    assert len(choices) == 14
    for choice in choices:
        page.select_option("#choice", choice)
        assert settled(page) == "playing"
        if page.locator(".link").count():
            assert page.locator(".name").count() == page.locator(".cell").count()
            assert page.evaluate("document.getElementById('room').scrollWidth") < 1280, choice
            assert page.evaluate(LINKS_UNDER_OTHER_NODES) == 0, choice
            page.locator(".hidden").last.dispatch_event("click")
            assert settled(page) == "playing", choice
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


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        settled(page)


def classes(page):
    return page.locator(".cell").evaluate_all("all => all.map(cell => cell.classList[1])")


@pytest.mark.slow
def test_a_game_by_keyboard_survives_reloading_and_a_wrong_flag(serve, any_page):
    page = any_page
    page.goto(serve())
    settled(page)
    press(page, "ArrowLeft", "ArrowUp", "f")
    assert classes(page).index("flag") == 30
    page.locator(".cell").nth(2).hover()
    press(page, "F")
    assert classes(page).index("flag") == 2
    press(page, "f", ".", *["ArrowDown"] * 3, "f")
    assert "flag" not in classes(page)

    page.check("#no-guess")
    page.check("#prune")
    press(page, "ArrowRight", "Enter", "h")
    for _ in range(page.locator(".cell").count()):
        if page.inner_text("#message").startswith("Safe"):
            break
        press(page, "f", "h")
    assert page.inner_text("#message").startswith("Safe")
    press(page, "f")
    before = classes(page)
    page.uncheck("#no-guess")
    page.reload()
    page.wait_for_selector(".flag:not(.gone)")
    assert (classes(page), page.is_checked("#prune"), page.is_checked("#no-guess")) == (before, True, False)
    press(page, "h")
    assert page.inner_text("#message").startswith("Wrong flag")
    assert page.locator(".hinted.flag:not(.gone)").count() == 1
    for _ in range(200):
        if settled(page) == "playing":
            press(page, "Enter" if page.inner_text("#message").startswith("Safe") else "f", "h")
    assert settled(page) == "won"


def test_expert_can_be_hit_and_panned(serve, any_page):
    page = any_page
    page.goto(serve())
    page.select_option("#choice", "expert")
    settled(page)
    is_phone = page.viewport_size["width"] < 700
    assert page.locator(".shape").first.bounding_box()["width"] >= (44 if is_phone else 28)
    assert not scrolls_sideways(page)
    for corner in page.locator(".cell").first, page.locator(".cell").last:
        corner.click(button="right")
    settled(page)
    assert page.locator(".flag").count() == 2


@pytest.mark.slow
def test_the_losing_screen_tells_right_flags_from_wrong(serve, page):
    page.goto(serve())
    page.select_option("#choice", "daily-beginner")
    settled(page)
    hidden = [cell for cell, kind in enumerate(classes(page)) if kind == "hidden"]
    page.evaluate("cells => cells.forEach(flag)", hidden)
    page.check("#prune")
    settled(page)
    assert page.locator(".flag:not(.gone)").count() >= len(hidden) - 10
    page.reload()
    page.select_option("#choice", "beginner")
    settled(page)
    page.evaluate("cells => cells.forEach((cell, place) => place ? flag(cell) : press(cell))", [80, *range(27)])
    page.evaluate("cells => cells.forEach(press)", list(range(27, 80)))
    assert settled(page) == "lost"
    kinds = classes(page)
    assert (sum(map(kinds.count, ["flag", "mine", "exploded"])), kinds.count("flag") > 0) == (10, True)
    counter = f"Mines not flagged: {10 - kinds.count('flag')}. Wrong flags, marked \u2717: {kinds.count('misflag')}."
    assert page.inner_text("#tally") == counter


@pytest.mark.slow
def test_back_and_a_restarted_server(serve, page):
    address = serve()
    page.goto(address)
    page.select_option("#choice", "petersen")
    settled(page)
    page.goto(f"{address}static/play.css")
    page.go_back()
    page.wait_for_selector(".name")
    assert (page.input_value("#choice"), page.locator(".cell").count()) == ("petersen", 10)
    serve.stop()
    page.click("#hint")
    page.wait_for_selector("#message:has-text('does not answer')")
    serve("--port", address.rpartition(":")[2].strip("/"))
    page.click("#hint")
    page.wait_for_selector("#message:has-text('This is a new one')")
    assert page.locator(".hidden").count() == 10


def test_the_learners_prints_and_a_file_that_no_longer_loads(serve, page, tmp_path):
    (tmp_path / "mine.py").write_text(starting_with("print('<b>', click)"))
    page.goto(serve("--with", str(tmp_path / "mine.py")))
    settled(page)
    press(page, "Enter")
    assert page.inner_text("#prints").strip() == "<b> [4, 4]"
    (tmp_path / "mine.py").write_text("def updateBoard(")
    press(page, "n")
    assert (page.locator(".cell").count(), "cannot play yet" in page.inner_text("#message")) == (0, True)
    (tmp_path / "mine.py").write_text(BFS)
    press(page, "n")
    assert (page.locator(".hidden").count(), page.is_hidden("#prints")) == (81, True)


@pytest.mark.slow
def test_a_hint_marks_the_cells_that_it_cites_and_moves_none(serve, any_page):
    page = any_page
    page.goto(serve())
    page.select_option("#choice", "daily-beginner")
    settled(page)
    before = page.locator(".shape").first.bounding_box()
    page.click("#hint")
    settled(page)
    cited = {f"{r},{c}" for r, c in re.findall(r"\((\d+), (\d+)\)", page.inner_text("#message"))}
    assert len(cited) > 1 and set(page.locator(".place").all_text_contents()) == {"", *cited}
    page.evaluate("say('A very long hint. '.repeat(30))")
    assert page.locator(".shape").first.bounding_box() == before


@pytest.mark.slow
def test_space_after_a_click_on_new_game_opens_a_cell(serve, page):
    page.goto(serve())
    page.click("#restart")
    settled(page)
    page.keyboard.press("Space")
    settled(page)
    assert page.locator(".open").count() > 0


@pytest.mark.slow
def test_many_new_games_leave_the_game_of_another_tab(serve, page):
    page.goto(serve())
    settled(page)
    other = page.evaluate("request('new', { choice: 'beginner', game: null })")["game"]
    page.evaluate("for (let count = 0; count < 25; count++) newGame()")
    settled(page)
    assert page.evaluate("(game) => request('resume', { game })", other).get("game") == other


@pytest.mark.slow
def test_chances_that_cannot_be_counted_are_missed_aloud(serve, page):
    page.goto(serve())
    page.check("#chances")
    settled(page)
    assert page.inner_text("#message") == ""
    page.evaluate("async () => show({ ...(await request('look')), chances: null })")
    assert "too hard to count" in page.inner_text("#message")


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
