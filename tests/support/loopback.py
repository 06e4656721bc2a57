"""An HTTP server on loopback, answered by a function."""

import json
import threading
import time
from collections.abc import Iterable
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit


@dataclass
class Request:
    path: str
    query: dict
    headers: Message
    body: bytes
    time: float = field(default_factory=time.monotonic)

    @property
    def json(self):
        return json.loads(self.body)


@dataclass
class Response:
    body: bytes | str | dict | Iterable[bytes] = b""
    """An iterable is sent in pieces, with no declared length."""
    status: int = 200
    headers: dict = field(default_factory=dict)


HANG_UP = Response()


@contextmanager
def serve(answer):
    """Yields the server's URL. `answer` turns a Request into a Response."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            response = answer(Request(unquote(url.path), dict(parse_qsl(url.query)), self.headers, body))
            if response is not HANG_UP:
                with suppress(ConnectionError):
                    self.send(response)

        def do_POST(self):
            self.do_GET()

        def send(self, response):
            body, headers = response.body, response.headers
            if isinstance(body, dict):
                body, headers = json.dumps(body), {"Content-Type": "application/json", **headers}
            if isinstance(body, str):
                body = body.encode()
            if isinstance(body, bytes):
                body, headers = [body], {"Content-Length": len(body), **headers}
            self.send_response(response.status)
            for name, value in headers.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.writelines(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
