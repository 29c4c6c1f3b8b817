"""Reads a file as text, whatever editor, shell or web page it came through."""

import codecs
import re
import stat
from pathlib import Path

from judge.model.errors import InputError

MEGABYTE = 1 << 20

# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CODING_LINE = re.compile(rb"(?:[^\r\n]*(?:\r\n?|\n))??[ \t]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)")
_WEB_CHARACTERS = str.maketrans(
    dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " ")
    | dict.fromkeys([0xAD, *range(0x200B, 0x2010), *range(0x202A, 0x202F), 0x2060, 0xFEFF], "")
)


def read_text(path: Path, megabytes: int) -> str:
    return decode(read_bytes(path, megabytes), str(path))


def read_bytes(path: Path, megabytes: int) -> bytes:
    try:
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            raise InputError(f"{path} is a folder, not a file.")
        with path.open("rb") as file:
            data = file.read(megabytes * MEGABYTE + 1)
    except FileNotFoundError:
        raise InputError(f"{path} does not exist.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    if len(data) > megabytes * MEGABYTE:
        raise too_large(str(path), megabytes)
    return data


def too_large(name: str, megabytes: int) -> InputError:
    return InputError(f"{name} is too large: the limit is {megabytes} MB.")


def decode(data: bytes, name: str) -> str:
    """Text with plain line ends and plain spaces."""
    text = _decode(data).rstrip("\x1a")  # the end-of-file mark of old Windows tools
    controls = len(re.findall(r"[\x01-\x08\x0e-\x1a\x1c-\x1f]", text[:4096]))
    if "\0" in text or controls > 2 + len(text[:4096]) // 50 or text.startswith("%PDF-"):
        raise InputError(f"{name} is a binary file, not text.")
    if text.startswith("{\\rtf"):
        raise InputError(f"{name} is rich text (RTF). Save it as plain text.")
    return tidy(text)


def tidy(text: str) -> str:
    return re.sub(r"\r\r\n|\r\n?", "\n", text).translate(_WEB_CHARACTERS)


def _decode(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    # Code is mostly ASCII, so UTF-16 without a mark has a zero in every other byte.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 4 and min(even, odd) < len(data) / 40:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", errors="replace")
    # UTF-8 goes before a coding line, which often outlives the encoding that it names.
    declared = _CODING_LINE.match(data)
    encodings = ["utf-8", *([declared[1].decode()] if declared else [])]
    if re.search(rb"[\x80-\xff]\\", data):  # in these, a character may end in the byte of a backslash
        encodings += ["gb18030", "cp932"]
    for encoding in encodings:
        try:
            return data.decode(encoding)
        except (UnicodeError, LookupError):
            continue
    # Some legacy code page. They all agree on ASCII, and the rest is in comments.
    return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
