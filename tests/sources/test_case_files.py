import pytest

from judge.catalog import load_problem
from judge.kit import drawn
from judge.model.errors import InputError
from judge.sources.case_file import read_cases

CASE = {"board": [["E", "E", "1"], ["E", "E", "M"]], "click": [1, 0]}


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", kata=None):
        (tmp_path / "case").write_bytes(text.encode(encoding))
        return read_cases(tmp_path / "case", load_problem(kata))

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
        "E,E,1.0\n\nE,E,M\n\n1.0,0.0\n",
        '[["E","E",1.0],["E","E","M"]]\n[1.0,0]',
        "# mine\nClick: (1, 0)\n\nE E 1\nE E M\n",
        "E,E,1\nE,E,M\n1,0,\n",
        "E\tE\t1\nE\tE\tM\n[1, 0]",
    ],
)
def test_forms(text, read):
    assert read(text) == read(text.replace("\n", "\r\n"), "utf-16") == [[CASE]]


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
        ("EE\n0 0.5", "whole number"),
        ("EE\n0 1000000000", "off the 1x2 board"),
        pytest.param("EE\n0 " + "1" * 5000, "whole number", id="a long number in a plain grid"),
        pytest.param('[["E"]]\n[0, ' + "1" * 5000 + "]", "far too long", id="a long number in JSON"),
        pytest.param("[" * 100_000 + "]" * 100_000, "nested too deeply", id="deep brackets"),
        ("EE\nclick 0 0\nEM", "have no click"),
        ("EE\nclick 0 0\nEM\nclick 0 5", "Case 2 of"),
        ('[["E"]]\n[0,0]\n[["E"]]', "holds 3 values"),
        ('[["E"]]\n[0,0]\nOutput: [["B"]]\n[["M"]]\n[0,0]', "Input:"),
    ],
)
def test_refusals_name_the_reason(text, reason, read):
    with pytest.raises(InputError, match=reason):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        '[["E","M"]]\n[0,0]\n[["M"]]\n[0,0]',
        'Example 1:\nInput: board = [["E","M"]], click = [0,0]\nOutput: [["1","M"]]\nExplanation: 1 of 2.\n\n'
        'Example 2:\nInput: board = [["M"]], click = [0,0]\nOutput: [["X"]]',
        '{"board": ["EM"], "click": [0, 0]}\n{"board": ["M"], "click": [0, 0]}',
        '[{"board": ["EM"], "click": [0, 0]},\n {"board": ["M"], "click": [0, 0]}]',
        '[[[["E","M"]], [0,0]], [[["M"]], [0,0]]]',
        "EM\nclick 0 0\nM\nclick 0 0",
        "click 0 0\nEM\nclick 0 0\nM",
        "EM\n0 0\n\nM\n0 0",
    ],
)
def test_no_case_of_several_is_dropped(text, read):
    assert read(text) == [[{"board": [list(row)], "click": [0, 0]}] for row in ("EM", "M")]


def test_grids_with_a_gap_are_not_joined(read):
    assert read("10\n01\n\n11\n11", kata="islands") == [[{"grid": drawn("10 01")}], [{"grid": drawn("11 11")}]]
