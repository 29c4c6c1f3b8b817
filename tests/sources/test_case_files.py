import pytest

from judge.model.errors import InputError
from judge.sources.case_file import read_case
from tests.driving import PROBLEM

CASE = {"board": [["E", "E", "1"], ["E", "E", "M"]], "click": [1, 0]}


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "case").write_bytes(text.encode(encoding))
        return read_case(tmp_path / "case", PROBLEM)

    return read


@pytest.mark.parametrize(
    "text",
    [
        '[["E","E","1"],["E","E","M"]]\n[1,0]',
        'Input: board = [["E","E","1"],\n ["E","E","M"]], click = [1,0]\nOutput: [["B"]]',
        "board =\n[['E', 'E', 1], ['E', 'E', 'M']]\nclick =\n[1, 0]\n",
        '{"click": [1, 0], "board": [["E","E","1"],["E","E","M"]], "seed": 3}',
        '{"board": ["EE1", "EEM"], "click": [1, 0]}',
        '[[["E","E","1"],["E","E","M"]], [1, 0]]',
        '```json\n// mine\n{"board": ["EE1", "EEM"], "click": [1.0, "0"]}\n```',
        "EE1\nEEM\nclick 1 0\n",
        "# mine\nClick: (1, 0)\n\nE E 1\nE E M\n",
        "E,E,1\nE,E,M\n1,0,\n",
        "E\tE\t1\nE\tE\tM\n[1, 0]",
    ],
)
def test_forms(text, read):
    assert read(text) == read(text.replace("\n", "\r\n"), "utf-16") == [CASE]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "empty"),
        ("EE\nEE\n", "click 0 0"),
        ('[["E"]]', "board and click"),
        ('[["E"]\n[0,0]', "not closed"),
        ('{"board": [["E"]]}', '"click"'),
        ('{"board": [["E"]], "click": [0.5, 0]}', "whole number"),
        ('{"board": [["EE"]], "click": [0, 0]}', "one character"),
        ('{"board": [], "click": [0, 0]}', "0x0"),
        ("EE\nE\n0 0", "row 1 has 1"),
        ("E" * 51 + "\n0 0", "1 to 50"),
        ("EQ\n0 0", "'Q'"),
        ("EX\n0 0", "already over"),
        ("EB\n0 0", "B beside an E"),
        ("E2M\n0 0", "make it 1"),
        ("1M\n0 0", "revealed cell"),
        ("EE\n-1 0", "off the 1x2 board"),
        ("EE\n0 0 0", "two numbers"),
    ],
)
def test_refusals_name_the_reason(text, reason, read):
    with pytest.raises(InputError, match=reason):
        read(text)
