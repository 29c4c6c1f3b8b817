"""The files that were handed in, in a folder or a zip. Nothing is ever unpacked to disk."""

import contextlib
import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import takewhile
from pathlib import Path

from judge.classroom.platforms import Student, canvas_name, moodle_name, platform_name
from judge.languages.register import languages
from judge.model.errors import InputError
from judge.sources.text import MEGABYTE, read_bytes, too_large

MAX_FILES = 20_000
MAX_UNPACKED_MEGABYTES = 500
MAX_INNER_ZIP_MEGABYTES = 20

_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "node_modules", "venv"}
_UTF8_NAMES = 0x800
_DAMAGE = (zipfile.BadZipFile, zlib.error, RuntimeError, NotImplementedError, EOFError, OSError, ValueError)


@dataclass(frozen=True)
class Handed:
    """One file, or one folder that holds none."""

    path: str  # as it stands in the folder or archive
    # Takes a limit in megabytes, and raises InputError with the reason if the file cannot be used.
    read: Callable[[int], bytes] | None
    seconds: float = 0  # when it was last changed

    @cached_property
    def parts(self) -> list[str]:
        return [part for part in re.split(r"[/\\]", self.path) if part not in ("", ".")]


@contextlib.contextmanager
def open_delivery(path: Path, not_handed: Collection[Path], known: Collection[Student] = ()) -> Iterator[list[Handed]]:
    """The teacher may keep the results, a rubric or a gradebook in the same folder: those are `not_handed`.

    The path may lead into the folder of a student or a section that is `known`.
    """
    if path.is_dir():
        found = _from_folder(path, {each.resolve() for each in not_handed})
        yield _under_known_folders(_with_downloads_opened(found), path, known)
    elif not path.exists():
        raise InputError(f"{path} does not exist.")
    elif _is_one_hand_in(path) or any(each.is_called(path.stem) for each in known):
        handed = Handed(path.name, partial(_read_file, path.resolve(), path.name))
        yield _under_known_folders([handed], path.parent, known)
    elif path.stat().st_size > MAX_UNPACKED_MEGABYTES * MEGABYTE:
        raise too_large(str(path), MAX_UNPACKED_MEGABYTES)
    else:
        with _open_zip(path, str(path)) as archive:
            yield _with_downloads_opened(_from_zip(archive, str(path), MAX_UNPACKED_MEGABYTES))


def unzipped(handed: Handed) -> list[Handed]:
    """The files in a zip that a student sent."""
    assert handed.read
    archive = _open_zip(io.BytesIO(handed.read(MAX_INNER_ZIP_MEGABYTES)), handed.path)
    inside = _from_zip(archive, handed.path, MAX_INNER_ZIP_MEGABYTES)
    return [Handed(f"{handed.path}/{each.path}", each.read, each.seconds) for each in inside if each.read]


def _is_one_hand_in(path: Path) -> bool:
    is_code = any(path.suffix.lower() in language.suffixes for language in languages())
    return is_code or path.suffix.lower() in (".txt", ".md") or bool(canvas_name(path.name) or moodle_name(path.name))


def _under_known_folders(files: list[Handed], folder: Path, known: Collection[Student]) -> list[Handed]:
    sections = {each.section for each in known}

    def tells_whose(name: str) -> bool:
        is_section = unicodedata.normalize("NFC", name) in sections
        return is_section or any(each.is_called(name) for each in known) or bool(moodle_name(name))

    above = list(takewhile(tells_whose, reversed(folder.resolve().parts)))[:2]
    return [replace(each, path="/".join([*reversed(above), each.path])) for each in files]


def _with_downloads_opened(files: list[Handed]) -> list[Handed]:
    """A zip that holds a whole section's download counts as a folder."""
    opened = []
    for handed in files:
        inside = []
        if handed.read and handed.path.lower().endswith(".zip") and not platform_name(handed.path):
            with contextlib.suppress(InputError):  # its student is told why
                inside = unzipped(handed)
        owners = [platform_name(each.path) for each in inside]
        is_download = all(owners) and len({each.student for each in owners if each}) > 1
        opened += inside if is_download else [handed]
    return opened


def _is_clutter(name: str) -> bool:
    return name.lower() in _CLUTTER or name.startswith((".", "~$")) or name.endswith((".pyc", "~"))


def _from_folder(root: Path, not_handed: set[Path]) -> list[Handed]:
    found: list[Handed] = []

    def note_unreadable(error: OSError) -> None:
        found.append(Handed(Path(error.filename).relative_to(root).as_posix(), None))

    for folder, folders, files in os.walk(root, onerror=note_unreadable):
        here = Path(folder)
        unwanted = {each.name for each in not_handed if each.parent == here.resolve()}
        folders[:] = [name for name in folders if not _is_clutter(name) and name not in unwanted]
        names = [name for name in files if not _is_clutter(name) and name not in unwanted]
        names += [name for name in folders if (here / name).is_symlink()]
        for name in names:
            path = (here / name).relative_to(root).as_posix()
            found.append(Handed(path, partial(_read_file, here / name, path), (here / name).lstat().st_mtime))
        if not names and not folders and here != root:
            found.append(Handed(here.relative_to(root).as_posix(), None))
        if len(found) > MAX_FILES:
            raise InputError(f"{root} holds more than {MAX_FILES:,} files, which is the limit.")
    return found


def _read_file(path: Path, name: str, megabytes: int) -> bytes:
    if path.is_symlink() or not path.is_file():  # a link could point at the answers, or at the teacher's own files
        raise InputError(f"{name} is a link or a special file, and was not followed.")
    try:
        return read_bytes(path, megabytes)
    except InputError as error:
        raise InputError(str(error).replace(str(path), name)) from None


def _open_zip(file: Path | io.BytesIO, name: str) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file)
    except _DAMAGE:
        raise InputError(f"{name} is neither a folder nor a zip archive that can be read.") from None


def _from_zip(archive: zipfile.ZipFile, name: str, megabytes: int) -> list[Handed]:
    members = archive.infolist()
    if len(members) > MAX_FILES:
        raise InputError(f"{name} holds more than {MAX_FILES:,} files, which is the limit.")
    if sum(member.file_size for member in members) > megabytes * MEGABYTE:
        raise InputError(f"{name} unpacks to more than {megabytes} MB, which is the limit.")
    found = []
    for member in members:
        path = _member_name(member)
        handed = Handed(
            path, None if member.is_dir() else partial(_read_member, archive, member, path), _seconds(member)
        )
        if ".." in handed.parts or re.match(r"[/\\]|[A-Za-z]:[/\\]", path):
            raise InputError(f"{name} holds the unsafe path {path!r}, so none of it was used.")
        # Of clutter, only the folder around it is kept: its student must not vanish.
        sound = list(takewhile(lambda part: not _is_clutter(part), handed.parts))
        if sound:
            found.append(handed if sound == handed.parts else Handed("/".join(sound), None))
    return found


def _seconds(member: zipfile.ZipInfo) -> float:
    year, month, day, hour, minute, _ = member.date_time  # not always a real date, and only the order matters
    return ((((year * 13 + month) * 32 + day) * 24 + hour) * 60 + minute) * 60


def _member_name(member: zipfile.ZipInfo) -> str:
    if not member.flag_bits & _UTF8_NAMES:  # macOS writes UTF-8 without saying so
        with contextlib.suppress(UnicodeError):
            return member.filename.encode("cp437").decode("utf-8")
    return member.filename


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, megabytes: int) -> bytes:
    if stat.S_ISLNK(member.external_attr >> 16):
        raise InputError(f"{name} is a link, and was not followed.")
    if member.file_size > megabytes * MEGABYTE:
        raise too_large(name, megabytes)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # others inflate without a bound
        raise InputError(f"{name} is compressed in a way that is not supported.")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except _DAMAGE:
        raise InputError(f"{name} is damaged or has a password.") from None
