import io
import stat
import zipfile
from functools import partial

import pytest

from judge.classroom.delivery import open_delivery
from judge.classroom.hand_in import is_attempt
from judge.classroom.roster import submissions
from judge.model.errors import InputError


def content(name):
    return "" if name.endswith(("/", "grid.py", "cell.py")) else "def updateBoard(board, click): ..."


def roster_of(tmp_path, kind, names, has_sections=None):
    path = tmp_path / "class"
    if kind == "zip":
        with zipfile.ZipFile(path, "w") as archive:
            for name in names:
                archive.writestr(name, content(name))
    for name in names if kind == "folder" else []:
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).mkdir(exist_ok=True) if name.endswith("/") else (path / name).write_text(content(name))
    with open_delivery(path, []) as delivery:
        found = submissions(delivery, partial(is_attempt, None), has_sections)
    return {each.student.label: [file.path for file in each.files] for each in found}


CLASSES = {
    "files": {"a": ["a.py"], "b.py": ["b.py"], "b.txt": ["b.txt"]},
    "folders": {"a": ["a/mine (2).py", "a/mine.py"], "b": ["b/src/mine.py"], "c": []},
    "one student": {"a": ["a/mine.py"]},
    "a wrapped class": {"a": ["week 1/a/mine.py"], "b": ["week 1/b.py"]},
    "Canvas": {
        "aa (11)": ["aa_LATE_11_902_my_file-1.py", "aa_11_901_my_file.py"],
        "aa (12)": ["aa_12_903_mine.py"],
        "b_b (12345)": ["b_b_12345_67890_1_2_x.py"],
        "stray": ["stray.py"],
    },
    "names that only look like Canvas's": {
        "a": ["a/hw_1_2_x.py"],
        "b": ["b/hw_1_2_x.py"],
        "hw_24_10_c": ["hw_24_10_c.py"],
        "hw_24_10_d": ["hw_24_10_d.py"],
    },
    "paperwork beside the class": {"a": ["all/a/mine.py"], "b": ["all/b.py"], "roster": ["roster.csv"]},
    "Moodle": {
        "A Á (1)": ["A Á_1_assignsubmission_file/mine.py"],
        "B_B (2)": ["B_B_2_assignsubmission_file_/a_1_2_b.py", "B_B_2_assignsubmission_onlinetext_/onlinetext.html"],
        "C C (3)": ["C C_3_assignsubmission_file_mine.py"],
    },
    "anonymous Canvas": {
        "anon_ab3De": ["anon_ab3De_7_mine.py"],
        "anon_Ab3De": ["LATE_anon_Ab3De_8_1_2_x.py"],
        "anon_12345": ["anon_12345_text.html"],
    },
    "Moodle's groups": {
        "Team 1 (4)": ["Team 1_4_assignsubmission_file/mine.py"],
        "Default group": ["Default group_assignsubmission_file/mine.py"],
        "Red-A A (9)": ["Red-A A_9_assignsubmission_file_/mine.py"],
    },
    "sections of files": {
        "aa (Monday)": ["Monday/aa.py"],
        "bb (Monday)": ["Monday/bb.py"],
        "aa (Friday)": ["Friday/aa.py"],
        "cc (Friday)": ["Friday/cc.py"],
    },
    "sections of folders, one of a single student": {
        "aa (section1)": ["all/section1/aa/mine.py"],
        "bb (section1)": ["all/section1/bb/grid.py", "all/section1/bb/mine.py"],
        "cc (Section 2)": ["all/Section 2/cc/mine.py"],
    },
    "sections of files, one of a single student": {
        "aa (Monday)": ["Monday/aa.py"],
        "bb (Monday)": ["Monday/bb.py"],
        "cc (Friday)": ["Friday/cc.py"],
    },
    "attempts of one date": {"aa": ["aa/mine.py", "aa/draft.py"], "bb": ["bb/try10.py", "bb/try9.py"]},
    "sections of downloads": {
        "aa (1, x)": ["x/aa_1_5_mine.py"],
        "bb (2, x)": ["x/bb_2_6_mine.py"],
        "cc (3, y)": ["y/cc_3_7_mine.py"],
    },
    "students with several files are no sections": {
        "aa": ["aa/MySolution2.py", "aa/bfs.py"],
        "bb": ["bb/v2/mine.py", "bb/v1/mine.py"],
        "cc": ["cc/cell.py", "cc/game.py", "cc/grid.py"],
        "dd": ["dd/alpha.py", "dd/beta.py"],
    },
}


@pytest.mark.parametrize("kind", ["folder", "zip"])
@pytest.mark.parametrize("layout", CLASSES)
def test_whose_file_is_whose(layout, kind, tmp_path):
    expected = CLASSES[layout]
    names = [name for student, files in expected.items() for name in files or [f"{student}/"]]
    clutter = ["__MACOSX/._a.py", ".DS_Store", f"{names[0].rpartition('/')[0] or '.'}/__pycache__/a.pyc"]
    assert roster_of(tmp_path, kind, names + clutter) == expected


@pytest.mark.parametrize("kind", ["folder", "zip"])
def test_a_student_with_only_hidden_files_is_kept(kind, tmp_path):
    assert roster_of(tmp_path, kind, ["a/.mine.py", "b/mine.py"]) == {"a": [], "b": ["b/mine.py"]}


def test_the_teacher_has_the_last_word_on_sections(tmp_path):
    names = ["x/1.py", "x/2.py", "y/1.py"]
    assert list(roster_of(tmp_path, "zip", names)) == ["x", "y"]
    assert list(roster_of(tmp_path, "zip", names, has_sections=True)) == ["1 (x)", "1 (y)", "2 (x)"]


@pytest.mark.parametrize("name", ["../a.py", "/a.py", "a/../../b.py", "..\\a.py", "C:\\a.py"])
def test_unsafe_paths_are_refused(name, tmp_path):
    with pytest.raises(InputError, match="unsafe path"):
        roster_of(tmp_path, "zip", ["fine.py", name])


def test_oversized_archives_are_refused(tmp_path):
    with pytest.raises(InputError, match="20,000 files"):
        roster_of(tmp_path, "zip", map(str, range(20_001)))
    with zipfile.ZipFile(tmp_path / "bomb", "w") as archive:
        archive.writestr("a.py", "")
        archive.filelist[0].file_size = 1 << 30
    with pytest.raises(InputError, match="500 MB"), open_delivery(tmp_path / "bomb", []):
        pass


def test_a_link_in_a_zip_is_not_read(tmp_path):
    link = zipfile.ZipInfo("a.py")
    link.external_attr = stat.S_IFLNK << 16
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(link, "elsewhere")
    (tmp_path / "class").write_bytes(data.getvalue())
    with open_delivery(tmp_path / "class", []) as [handed], pytest.raises(InputError, match="link"):
        handed.read(1)
