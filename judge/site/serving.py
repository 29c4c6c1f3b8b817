"""Serves a site's folder to this machine, as any static host would."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from judge.model.errors import InputError

USUAL_PORT = 8529  # always the same, since a browser keeps drafts by address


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


def open_server(folder: Path, port: int) -> ThreadingHTTPServer:
    try:
        return _Server(("127.0.0.1", port), partial(_Handler, directory=str(folder)))
    except OSError:
        raise InputError(f"Port {port} cannot be used. Choose another with --port.") from None
