"""Writes a site into its folder, never over a file of the user's own, and serves that folder to this machine."""

import json
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from judge.files import write_whole
from judge.model.errors import InputError
from judge.packing import Files

_LIST = "minejudge-site.json"  # of the files that were written
_LAST = "service-worker.js"  # a change in it makes browsers fetch the others
USUAL_PORT = 8529  # always the same, since a browser keeps drafts by address


def write_site(out: Path, files: Files) -> None:
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file, not a folder.")
    earlier = _written_before(out)
    if taken := sorted(name for name in files if name not in earlier and _differs(out / name, files[name])):
        raise InputError(f"{out / taken[0]} is not part of a site, and would be overwritten. Choose another folder.")
    _write_list(out, earlier | files.keys())  # first, so that a run that is cut short can be repeated
    for name in sorted(files, key=lambda name: name == _LAST):
        write_whole(out / name, files[name])
    for name in earlier - files.keys():
        with suppress(OSError):
            (out / name).unlink()
    _write_list(out, set(files))


def _differs(path: Path, data: bytes) -> bool:
    return path.exists() and not (path.is_file() and path.read_bytes() == data)


def _written_before(out: Path) -> set[str]:
    try:
        names = json.loads((out / _LIST).read_bytes())["files"]
        return {name for name in names if (out / name).resolve().is_relative_to(out.resolve())}
    except (OSError, ValueError, KeyError, TypeError):
        return set()


def _write_list(out: Path, names: set[str]) -> None:
    write_whole(out / _LIST, json.dumps({"version": 1, "files": sorted(names)}, indent=1).encode())


def open_server(folder: Path, port: int) -> ThreadingHTTPServer:
    try:
        return _Server(("127.0.0.1", port), partial(_Handler, directory=str(folder)))
    except OSError:
        raise InputError(f"Port {port} cannot be used. Choose another with --port.") from None


class _Handler(SimpleHTTPRequestHandler):
    # Windows takes these from its registry, where they are often wrong.
    extensions_map = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}  # noqa: RUF012

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *arguments: Any) -> None:
        """A visit is nothing to report."""


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request: Any, client_address: Any) -> None:
        """Browsers drop connections that they no longer need."""
