"""Describes an exception by the user's own frames."""

from itertools import groupby
from types import FrameType
from typing import Any

from .names import FILENAME

_KEPT_FRAMES = 6


def describe(error: BaseException) -> dict[str, Any]:
    places = []
    trace = error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == FILENAME:
            places.append((trace.tb_lineno or 0, trace.tb_frame.f_code.co_name))
        trace = trace.tb_next
    frames = [(line, name, len(list(repeats))) for (line, name), repeats in groupby(places)]
    if len(frames) > _KEPT_FRAMES:
        frames = frames[:2] + frames[2 - _KEPT_FRAMES :]
    return {
        "line": frames[-1][0] if frames else None,
        "error": (type(error).__name__, message_of(error), frames, len(places)),
    }


def message_of(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return "the solution called exit"
    if isinstance(error, EOFError):
        return "there is no input to read; the arguments hold all there is"
    try:
        return str(error)[:300]
    except Exception:
        return ""


def current_line(frame: FrameType | None) -> int | None:
    while frame and frame.f_code.co_filename != FILENAME:
        frame = frame.f_back
    return frame.f_lineno if frame else None
