"""`judge board` and `judge solve`."""

import json

import pytest

from tests.driving import command, command_json, command_without


def test_boards_as_json_lines_repeat_by_their_own_seed():
    boards = [
        json.loads(line)
        for line in command("board", "--level", "expert", "--no-guess", "--count", 3, "--json").stdout.splitlines()
    ]
    assert [(len(each["board"]), len(each["board"][0]), str(each["board"]).count("M")) for each in boards] == [
        (16, 30, 99)
    ] * 3
    assert command_json("board", "--level", "expert", "--no-guess", "--seed", boards[2]["seed"]) == (0, boards[2])
    assert boards[0].keys() >= {"schema", "board", "click", "three_bv", "seed", "generator"}


def test_daily_gives_each_level():
    lines = command("board", "--daily", "--date", "2027-01-01", "--json").stdout.splitlines()
    assert [json.loads(line)["level"] for line in lines] == ["beginner", "intermediate", "expert"]


def test_every_format_can_be_read_back(tmp_path):
    words = ["board", "--size", "6x8", "--mines", 7, "--seed", 4, "--first-click", "1,2", "--no-guess"]
    board = command_json(*words)[1]
    for form in "json", "case", "grid":
        (tmp_path / form).write_text(command(*words, "--format", form).stdout)
        solved = command_json("solve", tmp_path / form, "--first-click", "1,2")[1]
        assert (solved["three_bv"], solved["needs_guess"]) == (board["three_bv"], False)
    assert command_json("board", "--from", tmp_path / "grid")[1]["board"] == board["board"]
    assert command("run", "bfs", "--case", tmp_path / "case").returncode == 0


def test_a_position():
    _, solved = command_json("solve", "-", input="? ? ?\n1 2 1\n")
    assert [sorted(each["cell"] for each in solved[kind]) for kind in ("safe", "mines")] == [[[0, 1]], [[0, 0], [0, 2]]]
    assert (solved["probabilities"], solved["needs_guess"]) == (None, False)
    _, solved = command_json("solve", "-", input="mines: 2\n1F?\n???")
    assert solved["probabilities"] == [[None, 1 / 3, 0.5], [1 / 3, 1 / 3, 0.5]]
    assert (solved["needs_guess"], solved["guess"]) == (True, {"cell": [1, 0], "probability": 1 / 3})


def test_an_own_network_keeps_its_names_as_text(tmp_path):
    (tmp_path / "edges.csv").write_text("hub,\x1b[2Jé\n" + "".join(f"hub,{n}\n" for n in range(11)), encoding="utf-16")
    words = ["board", "--network", tmp_path / "edges.csv", "--mines", 10, "--first-click", "hub", "--seed", 1]
    assert "10  hub: \\x1b[2Jé" in command(*words).stdout
    _, solved = command_json("solve", "-", input=command(*words, "--json").stdout)
    assert solved["probabilities"] == [None] + [10 / 12] * 12


@pytest.mark.parametrize(
    ("words", "text", "cause"),
    [
        (["board", "--size", "9"], "", "16x30"),
        (["board", "--size", "2000x2000"], "", "1,000,000"),
        (["board", "--first-click", "9,0"], "", "not a cell"),
        (["board", "--daily", "--mines", "3"], "", "--mines"),
        (["board", "--network", "moon"], "", "petersen"),
        (["solve", "-"], "3?\n0?", "impossible"),
        (["solve", "-"], "2*", "impossible"),
        (["solve", "-", "--mines", "5"], "1??", "impossible"),
        (["solve", "-"], "..\n.", "Row 1"),
        (["solve", "-"], "", "no board"),
    ],
)
def test_refusals(words, text, cause):
    status, answer = command_json(*words, input=text)
    assert status == 2
    assert cause in answer["error"]


@pytest.mark.parametrize(("module", "words"), [("networkx", ["board", "--network", "petersen"]), ("flask", ["play"])])
def test_without_the_play_extra(module, words):
    done = command_without([module], *words)
    assert (done.returncode, '".[play]"' in done.stderr) == (2, True)
