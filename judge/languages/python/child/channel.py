"""The child's line to the judge. It is moved off the standard streams, so that no print can disturb it."""

import json
import marshal
import os
import threading
from typing import Any


class Channel:
    def __init__(self) -> None:
        self._requests = os.fdopen(os.dup(0), "rb")
        self._replies = os.fdopen(os.dup(1), "wb")
        self._lock = threading.Lock()
        self._encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
        nothing = os.open(os.devnull, os.O_RDWR)
        for descriptor in 0, 1, 2:
            os.dup2(nothing, descriptor)
        if hasattr(os, "register_at_fork"):  # a fork must neither answer, nor hold the line open
            own = (self._requests.fileno(), self._replies.fileno())
            os.register_at_fork(after_in_child=lambda: [os.dup2(nothing, descriptor) for descriptor in own])

    def receive(self) -> dict[str, Any] | None:
        length = int.from_bytes(self._requests.read(8), "big")
        return marshal.loads(self._requests.read(length)) if length else None

    def send(self, reply: object) -> None:
        line = (self._encode(reply) + "\n").encode()
        with self._lock:
            self._replies.write(line)
            self._replies.flush()
