"""Tells whether the judge that started this child is still there."""

import os
import sys


class Parent:
    def __init__(self) -> None:
        self._id = os.getppid()
        if sys.platform == "win32":  # there, an orphan keeps its parent's id
            import _winapi

            self._handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, self._id)

    def is_alive(self) -> bool:
        if sys.platform == "win32":
            import _winapi

            return _winapi.WaitForSingleObject(self._handle, 0) == _winapi.WAIT_TIMEOUT
        return os.getppid() == self._id
