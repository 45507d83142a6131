"""The network: HTTP and WebSockets on a thread of their own, which runs no game code."""

import asyncio
import errno
import functools
import gzip
import ipaddress
import logging
import os
import socket
import threading
from collections import deque
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path
from typing import Any

from websockets.asyncio.server import ServerConnection, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from ecs import InputError
from game.online import art, limits
from game.table.allowance import Allowance

#: The link is not open here. A client does not try again by itself after this or `FAILED`.
ENDED = 4401
FAILED = 4500

_CLIENT = Path(__file__).with_name("client")
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webp": "image/webp",
    ".wav": "audio/wav",
    ".mp3": "audio/mpeg",
    ".otf": "font/otf",
    ".ttf": "font/ttf",
    ".woff2": "font/woff2",
}
_ALREADY_PACKED = ".png", ".webp", ".woff2", ".mp3"
# Older Safari does not count a WebSocket as 'self'.
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; connect-src 'self' ws: wss:; img-src 'self' data: blob:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Connection": "close",
}

# The library's log would quote requests, and so their tokens.
_NO_LOG = logging.getLogger("tilewright.online.websockets")
_NO_LOG.disabled = True


class Connection:
    """A WebSocket whose token was good when it opened, as the game's thread sees it."""

    def __init__(self, socket: ServerConnection, kind: str, token: str) -> None:
        #: "screen" for a browser, or "socket" for a program.
        self.kind, self.token = kind, token
        self.inbox: deque[str] = deque()
        self.closed = False
        self.most_bytes = limits.MAX_MESSAGE_BYTES
        self._socket, self._loop = socket, asyncio.get_running_loop()
        self._allowance = Allowance(limits.MESSAGES_AT_ONCE, limits.MESSAGES_A_SECOND)
        self._outbox: asyncio.Queue[bytes | tuple[int, str]] = asyncio.Queue()
        # Each is written by one thread only.
        self._given = self._sent = 0
        self._awaited = False

    def is_drained(self) -> bool:
        """If not, the game's thread is woken when it is."""
        self._awaited = True
        drained = self._given == self._sent
        self._awaited = not drained
        return drained

    def send(self, text: bytes, *, reply: bool = False) -> None:
        """It never waits. Each `reply` lets one more message in, however fast they go."""
        if self._given - self._sent > limits.MAX_UNSENT_BYTES:
            self.closed = True
            self._loop.call_soon_threadsafe(self._socket.transport.abort)
        elif not self.closed:
            self._given += len(text)
            if reply:
                self._loop.call_soon_threadsafe(self._allowance.give_back)
            self._loop.call_soon_threadsafe(self._outbox.put_nowait, text)

    def close(self, code: int, reason: str) -> None:
        if not self.closed:
            self.closed = True
            self._loop.call_soon_threadsafe(self._outbox.put_nowait, (code, reason))

    async def run(self, wake: Callable[[], None]) -> None:
        writing = asyncio.create_task(self._write(wake))
        try:
            async for message in self._socket:
                if self.closed:
                    continue
                if not isinstance(message, str):
                    self.close(CloseCode.UNSUPPORTED_DATA, "messages are text")
                elif len(message.encode()) > self.most_bytes:
                    self.close(CloseCode.MESSAGE_TOO_BIG, "that message is too long")
                elif len(self.inbox) >= limits.MESSAGES_AT_ONCE or not self._allowance.take():
                    self.close(CloseCode.POLICY_VIOLATION, "too many messages")
                else:
                    self.inbox.append(message)
                wake()
        except ConnectionClosed:
            pass
        finally:
            self.closed = True
            writing.cancel()
            wake()

    async def _write(self, wake: Callable[[], None]) -> None:
        try:
            while isinstance(item := await self._outbox.get(), bytes):
                await self._socket.send(item, text=True)
                self._sent += len(item)
                if self._awaited and self._given == self._sent:
                    wake()
            await self._socket.close(*item)
        except ConnectionClosed:
            pass


class Server:
    """Has its port at once, and answers from `start` until `stop`.

    `admits` and `wake` are called on its thread.
    """

    def __init__(
        self, bind: str, port: int, admits: Callable[[str, str], bool], wake: Callable[[], None]
    ) -> None:
        self._admits, self._wake = admits, wake
        #: New connections, for the game's thread to take.
        self.arrivals: deque[Connection] = deque()
        self._listener = _listen(bind, port)
        self.bind: str = self._listener.getsockname()[0]
        self.port: int = self._listener.getsockname()[1]
        self._client = {f"client/{file.name}": file for file in _CLIENT.glob("*")}
        self._client[""] = _CLIENT / "index.html"
        self._loop, self._stopping = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="network", daemon=True)

    @property
    def loopback(self) -> bool:
        return ipaddress.ip_address(self.bind).is_loopback

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join()
        self._listener.close()
        self._loop.close()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        everyone: set[ServerConnection] = set()

        class Counted(ServerConnection):
            def connection_made(self, transport: Any) -> None:
                super().connection_made(transport)
                everyone.add(self)
                if len(everyone) > limits.MAX_CONNECTIONS:
                    transport.abort()

            def connection_lost(self, exc: Exception | None) -> None:
                everyone.discard(self)
                super().connection_lost(exc)

        server = await serve(
            self._converse,
            sock=self._listener,
            create_connection=Counted,
            process_request=self._respond,
            max_size=limits.MAX_OWNERS_MESSAGE_BYTES,
            ping_interval=10,
            ping_timeout=30,
            close_timeout=2,
            server_header=None,
            logger=_NO_LOG,
        )
        await self._stopping.wait()
        server.close()
        await asyncio.wait([asyncio.create_task(server.wait_closed())], timeout=0.3)
        for stalled in list(everyone):
            stalled.transport.abort()

    def _respond(self, _socket: ServerConnection, request: Request) -> Response | None:
        """None goes on to open a WebSocket."""
        path = _path_of(request)
        kind, _, token = path.partition("/")
        if kind == "screen":  # A browser cannot see why a handshake failed, so it is told after.
            return None
        if kind == "socket":
            return None if self._admits(kind, token) else _refusal(HTTPStatus.FORBIDDEN)
        file = self._client.get(path) or art.file_at(path)
        if file is None or (suffix := file.suffix.lower()) not in _TYPES or not file.is_file():
            return _refusal(HTTPStatus.NOT_FOUND)
        headers = {
            "Content-Type": _TYPES[suffix],
            "Cache-Control": "max-age=31536000, immutable" if kind == "art" else "no-cache",
            "Vary": "Accept-Encoding",
        }
        accepted = ",".join(request.headers.get_all("Accept-Encoding"))
        if suffix in _ALREADY_PACKED or "gzip" not in accepted:
            return _response(HTTPStatus.OK, file.read_bytes(), headers)
        packed = _packed(file, file.stat().st_mtime)
        return _response(HTTPStatus.OK, packed, headers | {"Content-Encoding": "gzip"})

    async def _converse(self, socket: ServerConnection) -> None:
        assert socket.request is not None
        kind, _, token = _path_of(socket.request).partition("/")
        if not self._admits(kind, token):
            await socket.close(ENDED, "this link is not open")
            return
        self.arrivals.append(connection := Connection(socket, kind, token))
        self._wake()
        await connection.run(self._wake)


def _listen(bind: str, port: int) -> socket.socket:
    try:
        address = ipaddress.ip_address("127.0.0.1" if bind.lower() == "localhost" else bind)
    except ValueError:
        raise InputError(
            f"cannot listen on {bind!r:.60}: give one of this machine's addresses, such as "
            "127.0.0.1, or 0.0.0.0 for all of them"
        ) from None
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    try:
        return socket.create_server((str(address), port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PortInUseError(f"port {port} is in use by another program") from error
        reason = os.strerror(error.errno) if error.errno else error
        raise InputError(f"cannot listen on {bind}, port {port}: {reason}") from error


class PortInUseError(InputError):
    pass


def _path_of(request: Request) -> str:
    return request.path.partition("?")[0].removeprefix("/")


@functools.lru_cache(maxsize=128)
def _packed(file: Path, _written: float) -> bytes:
    return gzip.compress(file.read_bytes(), 6, mtime=0)


def _refusal(status: HTTPStatus) -> Response:
    return _response(status, f"{status.phrase}\n".encode(), {"Content-Type": "text/plain"})


def _response(status: HTTPStatus, body: bytes, headers: dict[str, str]) -> Response:
    length = {"Content-Length": str(len(body))}
    return Response(status.value, status.phrase, Headers(_HEADERS | headers | length), body)
