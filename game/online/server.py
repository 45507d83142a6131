"""The network: HTTP and WebSockets on a thread of their own, which runs no game code."""

import asyncio
import functools
import gzip
import ipaddress
import logging
import threading
import time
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

from game.online import art, limits
from game.online.listener import listen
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


class _Caller(ServerConnection):
    """It keeps its own time, since the library's would cut a long file short on a slow line."""

    def __init__(self, everyone: set["_Caller"], *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._everyone = everyone

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._everyone.add(self)
        self._hang_up = self.loop.call_later(limits.SECONDS_FOR_A_REQUEST, transport.abort)
        if len(self._everyone) > limits.MAX_CONNECTIONS:
            transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._everyone.discard(self)
        self._hang_up.cancel()
        super().connection_lost(exc)

    def answer(self, request: Request, response: Response) -> None:
        self._hang_up.cancel()
        if request.method == "HEAD":
            response.body = b""
        if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            sending = len(response.body) / limits.SLOWEST_BYTES_A_SECOND
            self.close_timeout = seconds = limits.SECONDS_FOR_A_REQUEST + sending
            self._hang_up = self.loop.call_later(seconds, self.transport.abort)


class Server:
    """Has its port at once, and answers from `start` until `stop`.

    Its thread calls `admits` and `wake`, and `look_again` before it turns a token away.
    """

    def __init__(
        self,
        bind: str,
        port: int,
        admits: Callable[[str, str], bool],
        look_again: Callable[[], None],
        wake: Callable[[], None],
    ) -> None:
        self._admits, self._look_again, self._wake = admits, look_again, wake
        self._looks, self._next_look = 0, 0.0
        #: New connections, for the game's thread to take.
        self.arrivals: deque[Connection] = deque()
        self._listener = listen(bind, port)
        self.bind: str = self._listener.getsockname()[0]
        self.port: int = self._listener.getsockname()[1]
        self._client = {f.relative_to(_CLIENT.parent).as_posix(): f for f in _CLIENT.rglob("*")}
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
        everyone: set[_Caller] = set()
        server = await serve(
            self._converse,
            sock=self._listener,
            create_connection=functools.partial(_Caller, everyone),  # type: ignore[arg-type]
            process_request=self._respond,
            process_response=_Caller.answer,  # type: ignore[arg-type]
            open_timeout=None,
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

    async def _is_open(self, kind: str, token: str) -> bool:
        """Strangers share each look, and so take only a twentieth of the time."""
        if self._admits(kind, token):
            return True
        looks, now = self._looks, self._loop.time
        await asyncio.sleep(self._next_look - now())
        if looks == self._looks:
            began = time.thread_time()
            self._look_again()
            self._looks, self._next_look = looks + 1, now() + 20 * (time.thread_time() - began)
        return self._admits(kind, token)

    async def _respond(self, _socket: ServerConnection, request: Request) -> Response | None:
        """None goes on to open a WebSocket."""
        path = _path_of(request)
        kind, _, token = path.partition("/")
        if request.method not in ("GET", "HEAD"):
            return _refusal(HTTPStatus.METHOD_NOT_ALLOWED, Allow="GET, HEAD")
        if kind == "screen":  # A browser cannot see why a handshake failed, so it is told after.
            return None
        if kind == "socket":
            return None if await self._is_open(kind, token) else _refusal(HTTPStatus.FORBIDDEN)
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
        if not await self._is_open(kind, token):
            await socket.close(ENDED, "this link is not open")
            return
        self.arrivals.append(connection := Connection(socket, kind, token))
        self._wake()
        await connection.run(self._wake)


def _path_of(request: Request) -> str:
    return request.path.partition("?")[0].removeprefix("/")


@functools.lru_cache(maxsize=128)
def _packed(file: Path, _written: float) -> bytes:
    return gzip.compress(file.read_bytes(), 6, mtime=0)


def _refusal(status: HTTPStatus, **headers: str) -> Response:
    headers["Content-Type"] = "text/plain"
    return _response(status, f"{status.phrase}\n".encode(), headers)


def _response(status: HTTPStatus, body: bytes, headers: dict[str, str]) -> Response:
    length = {"Content-Length": str(len(body))}
    return Response(status.value, status.phrase, Headers(_HEADERS | headers | length), body)
