"""Serving the page to this machine alone, and to no other site's pages."""

import json
import os
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from ...basics.errors import InputError
from .session import Session

_LOOPBACK = "127.0.0.1"
_FILES = {"/": ("page.html", "text/html"), "/page.js": ("page.js", "text/javascript")}
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_MOST_BYTES = 16 << 20


class Server(ThreadingHTTPServer):
    def __init__(self, session: Session, port: int) -> None:
        self.session = session
        self.run = os.urandom(8).hex()  # by which a page notices a restart
        try:
            super().__init__((_LOOPBACK, port), _Handler)
        except OSError as error:
            raise InputError(
                f"Cannot listen on port {port}: {error.strerror}. Choose another port, or leave "
                "the port out."
            ) from error
        self.address = f"http://{_LOOPBACK}:{self.server_port}/"


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30

    def do_GET(self) -> None:
        if not self._is_ours():
            self._refuse()
        elif self.path in _FILES:
            name, kind = _FILES[self.path]
            self._send(HTTPStatus.OK, kind, Path(__file__).with_name(name).read_bytes())
        else:
            self._answer()

    def do_POST(self) -> None:
        # Another site cannot send JSON without asking first, and nothing here answers that.
        if self._is_ours() and self.headers.get_content_type() == "application/json":
            self._answer()
        else:
            self._refuse()

    def log_message(self, format: str, *arguments: Any) -> None:
        """The terminal stays quiet."""

    def _is_ours(self) -> bool:
        """The host's name stops a site that points its own name at this machine."""
        host = self.headers.get("Host", "")
        linked_to = self.command == "GET" and self.path == "/"  # the bare page holds no text
        return (
            host.partition(":")[0] in (_LOOPBACK, "localhost")
            and self.headers.get("Origin", f"http://{host}") == f"http://{host}"
            and (linked_to or self.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin"))
        )

    def _answer(self) -> None:
        try:
            answer = self._result()
        except OSError as error:
            self._send_json(HTTPStatus.INTERNAL_SERVER_ERROR, {"error": str(error)})
        except (ValueError, RecursionError) as error:
            self._send_json(HTTPStatus.BAD_REQUEST, {"error": str(error)})
        else:
            status = HTTPStatus.OK if answer else HTTPStatus.NOT_FOUND
            self._send_json(status, answer or {"error": "There is no such page."})

    def _result(self) -> dict[str, Any] | None:
        session = self.server.session
        match self.command, *self.path.split("/")[1:]:
            case "GET", "articles":
                return session.overview()
            case "GET", "articles", number:
                return session.article(int(number))
            case "GET", "articles", number, start:
                return session.shared(int(number), int(start))
            case "POST", "articles", number, start:
                size = int(self.headers.get("Content-Length", 0))
                sent = json.loads(self.rfile.read(size)) if 0 < size <= _MOST_BYTES else None
                if not isinstance(sent, dict) or "label" not in sent:
                    raise InputError("Send an object with the label and the sentence's text.")
                return session.label(int(number), int(start), sent)
        return None

    def _refuse(self) -> None:
        self._send_json(HTTPStatus.FORBIDDEN, {"error": "Only the page itself may ask for this."})

    def _send_json(self, status: HTTPStatus, value: dict[str, Any]) -> None:
        self._send(status, "application/json", json.dumps(value).encode())

    def _send(self, status: HTTPStatus, kind: str, body: bytes) -> None:
        self.send_response(status)
        headers = {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body))}
        for name, value in (_HEADERS | headers | {"Textsim-Run": self.server.run}).items():
            self.send_header(name, value)
        with suppress(ConnectionError):  # the page was closed
            self.end_headers()
            self.wfile.write(body)
