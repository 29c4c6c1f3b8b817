"""Filling the exports of Canvas and Moodle."""
# ruff: noqa: E501

import re

import pytest

from judge.classroom.gradebook_export import read_sheet
from judge.classroom.overrides import Override, OwnScore, read_overrides
from judge.classroom.overview import overview_of
from judge.classroom.platforms.names import origin_of
from judge.classroom.records import Export, Record, Stored
from judge.classroom.result import Result
from judge.classroom.rubric import Rubric, load_rubric
from judge.classroom.student import Student
from judge.model.errors import InputError
from tests.driving import edited

DEEP = Result("accepted", "unsafe", "within")  # 90 of 100
LATE_COSTS = Rubric(2, load_rubric().points | {"late": {"percent": 50, "points": 0}})
CANVAS = """Student,ID,SIS User ID,Section,"Mines, 2 (55)",Current Score (2026)
,,,,Manual Posting,
    Points Possible,,,,12.50,(read only)
"É, a",1,007,A,{},3.10
"b ""B"", b",2,008,A,EX,1.00
"c, c",3,009,A,4.00,
"""
MOODLE = """Identifier,"Full name","ID number",Status,Grade,"Maximum Grade","Grade can be changed","Online text","Last modified (grade)"
"Participant 1","É a",77,"Submitted for grading",{},12.50,Yes,"<p>a,
b</p>",-
"Participant 2",b,77,"Submitted for grading - Graded",1.00,12.50,No,,"Friday, 2 October 2026, 9:00 AM"
"Participant 3",c,77,"No submission - Assignment is overdue by: 2 days",,12.50,Yes,,-
"""
GERMAN = """ID;Vollständiger Name;Status;Bewertung;Bestwertung;Bewertung kann geändert werden;Zuletzt geändert (Bewertung)
Teilnehmer/in1;É a;Zur Bewertung abgegeben - {};{};25;Ja;-
"""


def overview(data, files, column=None, rubric=None, overrides=()):
    records = [Record(origin_of(file, []).student, result=DEEP) for file in files]
    sheet = read_sheet(Export("export.csv", data.decode("latin-1"), column))
    return overview_of(Stored(rubric or load_rubric(), records=tuple(records)), overrides, sheet)


def moodle(*names):
    return [f"{name}_assignsubmission_file/mine.py" for name in names]


def with_semicolons(text):
    parts = text.split('"')
    parts[::2] = [part.replace(",", ";").replace(".", ",") for part in parts[::2]]
    return '"'.join(parts)


SAVED = {
    "as exported": lambda text: text.encode(),
    "with a mark and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "by a German Excel": lambda text: with_semicolons(text).encode("cp1252"),
    "as Unicode text": lambda text: with_semicolons(text).replace(";", "\t").encode("utf-16"),
    "as UTF-16 BE": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "by an old Mac": lambda text: text.encode("mac-roman"),
    "with sep= and empty rows": lambda text: f"sep=,\n{text},,,,\n\n".encode(),
    "with no last line end": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize(
    ("export", "files"), [(CANVAS, ["a_1_5_x.py", "b_2_6_x.py", "z_9_7_x.py"]), (MOODLE, moodle("a_1", "b_2", "z_9"))]
)
def test_only_the_one_cell_changes(export, files, saved):
    found = overview(SAVED[saved](export.format("")), files)
    uploaded = export
    if export is CANVAS:  # only its own column, and the row that was filled
        uploaded = re.sub(r",[^,\n]*$", "", export[: export.index('"b ')], flags=re.MULTILINE)
    assert found.filling.data().rstrip(b"\n") == SAVED[saved](uploaded.format("11.25")).rstrip(b"\n")
    assert [each.row.id for each in found.filling.left] == ["2"]
    assert [row.id for row in found.absent] == ["3"]
    assert [student.id for student in found.flags if "no_row" in found.flags[student]] == ["9"]


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("Jürgen Groß", "Jürgen Groß".encode("cp1252")),
        ("Иванов Иван", "Иванов Иван".encode("cp1251")),
        ("髙橋 さくら", b"\xfb\xfc" + "橋 さくら".encode("cp932")),  # Python would write the first as EE E0
    ],
)
def test_a_name_in_a_code_page_is_read_and_keeps_its_bytes(name, saved):
    export = b"Student,ID,Mines (55)\r\nPoints Possible,,10.00\r\n" + saved + b",1,%s\r\n"
    filling = overview(export % b"", ["a_1_5_x.py"]).filling
    assert ([row.name for row in filling.sheet.rows], filling.data()) == ([name], export % b"9.00")


@pytest.mark.parametrize(
    ("status", "cell"),
    [("Bewertet", "22,50"), ("2 Stunden 5 Minuten zu spät", "11,25"), ("Verlängert bis: 2. Mai 2026, 09:00", "22,50")],
)
def test_a_worksheet_in_another_language_tells_who_was_late(status, cell):
    found = overview(GERMAN.format(status, "").encode(), moodle("a_1"), rubric=LATE_COSTS)
    assert found.filling.data().decode() == GERMAN.format(status, cell)


def test_a_groups_number_is_not_taken_for_a_participants():
    sheet = "識別子,氏名,ステータス,グループ,評点,最大評点,変更可能,最終更新\n"
    sheet += "参加者1,a,提出済み,Red: one,{},10.00,Yes,-\n参加者2,b,提出済み,Blue,{},10.00,Yes,-\n"
    sheet += "参加者3,c,提出済み,Red: one,{},10.00,Yes,-\n"
    found = overview(sheet.format("", "", "").encode(), moodle("Red one_2"))
    assert found.filling.data().decode() == sheet.format("9.00", "", "9.00")


@pytest.mark.parametrize("files", [moodle("a_1"), ["anon_1_5_x.py"], ["a_1_5_x.py", "other_1_6_x.py"]])
def test_an_id_from_elsewhere_or_claimed_twice_fills_nothing(files):
    assert overview(CANVAS.format("").encode(), files).filling.cells == {}


@pytest.mark.parametrize(("export", "files"), [(CANVAS, ["a_1_5_x.py"]), (MOODLE, moodle("a_1"))])
def test_an_override_above_the_maximum_is_listed(export, files):
    found = overview(export.format("").encode(), files, overrides=[Override(Student("", "1"), OwnScore(110))])
    assert (found.filling.cells, found.filling.left[0].cause) == ({}, "above the maximum")


def test_an_override_may_use_the_gradebooks_name_and_needs_no_hand_in():
    own = [Override(Student("É, a"), OwnScore(40)), Override(Student("", "3"), OwnScore(80))]
    found = overview(CANVAS.format("").encode(), ["a_1_5_x.py"], overrides=own)
    assert (list(found.filling.cells.values()), list(found.filling.withheld.values())) == (["5.00"], ["10.00"])
    assert (found.grades[0].total, found.unknown_overrides) == (40, [])


def test_an_override_with_anothers_id_is_refused():
    with pytest.raises(InputError, match="for b has the id of a"):
        overview(CANVAS.encode(), ["a_1_5_x.py", "b_2_6_x.py"], overrides=[Override(Student("b", "1"), OwnScore(1))])


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        (CANVAS, "Quiz", 'no assignment "Quiz".*"Mines, 2 \\(55\\)"'),
        (edited(CANVAS, "12.50", "0.00"), None, "no points"),
        (edited(CANVAS, "Points Possible", ""), None, "Points Possible"),
        (edited(MOODLE, "12.50", '"Bad\nGood"'), None, "scale"),
        (edited(MOODLE, "12.50", '"1\n2\n3"'), None, "scale"),
        ("Identifier,Year,Maximum,Class,Grade,Status\nParticipant 1,,10,7,,Submitted\n", None, "right after"),
        ("name,mark\na,1\n", None, "neither"),
        ("", None, "neither"),
        ("PK\x03\x04", None, "Save it as CSV"),
        (CANVAS + '"cut', None, "line 7"),
    ],
)
def test_an_export_that_cannot_be_filled_is_refused(text, column, cause):
    with pytest.raises(InputError, match=cause):
        overview(text.format("").encode(), [], column)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("student,score\na,ten", 'row 2: the score is "ten"'),
        ("student,score\na,7,5", "in no column"),
        ("student,late\na,2 days", "yes, no or empty"),
        ("a,10", "should start with"),
        ("student,score,new score\na,,7", 'column "new score"'),
        ("student,score,score\na,6,7", "two columns"),
    ],
)
def test_a_slip_in_the_overrides_is_refused(text, cause, tmp_path):
    (tmp_path / "overrides.csv").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_overrides(tmp_path / "overrides.csv")
