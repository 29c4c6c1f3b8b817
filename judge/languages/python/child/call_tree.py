"""The calls that lead to each step of a trace. Steps share most of theirs, so each call is kept once."""

from types import FrameType, TracebackType
from typing import Any

from .names import FILENAME
from .variables import short_text

NO_CALL = -1


class CallTree:
    def __init__(self) -> None:
        self.calls: list[tuple[str, int]] = []  # each one's label, and the number of its caller
        self._numbers: dict[FrameType, int] = {}

    def number_of(self, path: dict[FrameType, Any]) -> int:
        """The path lacks comprehensions, but unlike `f_back` it leads from one thread to the next."""
        new, caller = [], None
        for frame in reversed(path):
            if frame in self._numbers:
                caller = frame
                break
            new.append(frame)
        number = self._numbers[caller] if caller else NO_CALL
        for frame in reversed(new):
            for each in _own_frames(caller, frame):
                number = self._added(each, number)
            caller = frame
        return number

    def number_at(self, trace: TracebackType | None) -> int:
        """Of the call in which an exception was raised."""
        number = NO_CALL
        while trace:
            if trace.tb_frame.f_code.co_filename == FILENAME:
                number = self._added(trace.tb_frame, number)
            trace = trace.tb_next
        return number

    def _added(self, frame: FrameType, caller: int) -> int:
        if frame not in self._numbers:
            self.calls.append((_label(frame), caller))  # first, since the stack may overflow in there
            self._numbers[frame] = len(self.calls) - 1
        return self._numbers[frame]


def _own_frames(outer: FrameType | None, inner: FrameType | None) -> list[FrameType]:
    """After the outer one, up to the inner."""
    frames = []
    while inner is not None and inner is not outer:
        if inner.f_code.co_filename == FILENAME:
            frames.append(inner)
        inner = inner.f_back
    return frames[::-1]


def _label(frame: FrameType) -> str:
    code, values = frame.f_code, frame.f_locals
    shown = [short_text(values.get(name)) for name in code.co_varnames[: code.co_argcount]]
    return f"{code.co_name}({', '.join(text for text in shown if text[0] in '-0123456789(')})"
