"""Word that it is somebody's turn, sent to an address that the table's owner gave."""

import contextlib
import http.client
import json
import logging
import re
import threading
from collections import deque
from collections.abc import Callable
from urllib.parse import SplitResult, urlsplit

from msgspec.structs import replace

from ecs import InputError, listed
from game.storage.tables import read_webhook, write_webhook
from game.table.keeper import Notice
from game.table.table import Table

# docs/game-night.md states these. A page that reloads is back within the first.
_SECONDS_AWAY, _SECONDS_IDLE, _SECONDS_TO_ANSWER = 10, 300, 10
_MARKDOWN = re.compile(r"([\\*_~`|<>#@/\[\]])")


def checked_address(written: str) -> str:
    """The error does not repeat it, since whoever has the address can post there."""
    address = written.strip()
    with contextlib.suppress(ValueError):
        parts = urlsplit(address)
        sound = parts.hostname and parts.port != 0 and "@" not in parts.netloc
        if sound and parts.scheme in ("http", "https") and re.fullmatch("[!-~]{1,500}", address):
            return address
    raise InputError("write the webhook's address as https://HOST/PATH, in up to 500 letters")


def request_for(address: str, words: str) -> tuple[str, bytes]:
    """The content type and body, in the shape that the address's path calls for."""
    path = urlsplit(address).path.rstrip("/")
    message: dict[str, object]
    if path.startswith(("/services/", "/triggers/")) or re.search("/webhooks/.*/slack$", path):
        text = words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        text = text.replace("@", "@\N{ZERO WIDTH SPACE}")
        message = {"text": text, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
    elif re.match(r"/api/(v\d+/)?webhooks/", path):
        message = {"content": _MARKDOWN.sub(r"\\\1", words), "allowed_mentions": {"parse": []}}
    else:
        return "text/plain; charset=utf-8", words.encode()
    return "application/json", json.dumps(message).encode()


def _line_to(address: SplitResult) -> http.client.HTTPConnection:
    if address.scheme == "http":
        return http.client.HTTPConnection(address.netloc, timeout=_SECONDS_TO_ANSWER)
    import ssl  # noqa: PLC0415 - an exported site has neither of these

    import truststore  # noqa: PLC0415

    # By itself, an executable looks for certificates where the machine that built it kept them.
    trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    return http.client.HTTPSConnection(address.netloc, timeout=_SECONDS_TO_ANSWER, context=trust)


class Webhook:
    """One table's. It sends from a thread that touches no game, one message at a time."""

    def __init__(self, table_id: str, now: Callable[[], float]) -> None:
        self._id, self._now = table_id, now
        self._address = read_webhook(table_id)
        #: When each awaited seat is to be called, unless it plays first.
        self._due: dict[int, float] = {}
        #: Since when each of those has been away, which may be only for a reload.
        self._left: dict[int, float] = {}
        self._stage: object = None
        self._unsent: deque[str] = deque(maxlen=1)
        self._failures: deque[str] = deque(maxlen=1)
        self._sending: threading.Thread | None = None

    @property
    def host(self) -> str:
        """As much of the address as a screen may show, or "" if there is none."""
        return urlsplit(self._address).hostname or ""

    def change(self, address: str) -> None:
        address = address.strip() and checked_address(address)
        write_webhook(self._id, address)
        self._address = address

    def try_out(self, table: Table) -> None:
        self._unsent.append(f"{table.match.ruleset.title}: word of each turn will come here.")

    def update(self, table: Table) -> float | None:
        """Returns in how many seconds to look again, if there is any need."""
        if not self._address:
            return None
        if table.is_settled:  # Until then, an away seat may yet go on unasked.
            self._call_the_awaited(table)
        busy = self._sending is not None and self._sending.is_alive()
        if self._failures:
            words = f"The webhook at {self.host} {self._failures.pop()}."
            logging.getLogger("tilewright.online").warning("table %s: %s", self._id, words)
            table.notices.append(Notice(words))
            table.announce()
        if self._unsent and not busy:
            asked = self._address, self._unsent.pop()
            self._sending, busy = threading.Thread(target=self._post, args=asked, daemon=True), True
            self._sending.start()
        return 0.25 if busy or self._due else None

    def _call_the_awaited(self, table: Table) -> None:
        match, now, present = table.match, self._now(), table.present()
        progress = match.world.progress
        # A channel is as public as a watcher.
        awaited = [] if progress.result else table.referee.waiting(table.referee.onlooker)
        called = [(progress.round, progress.active, seat) for seat in awaited]
        if self._stage != (stage := (progress.round, progress.active)):
            self._stage, self._due = stage, {}
        uncalled = [key[2] for key in called if key not in table.notes.called]
        self._due = {
            seat: self._due.get(seat, now + _SECONDS_IDLE * (seat in present)) for seat in uncalled
        }
        self._left = {seat: self._left.get(seat, now) for seat in self._due.keys() - present}
        gone = any(now - left >= _SECONDS_AWAY for left in self._left.values())
        if gone or any(due <= now for due in self._due.values()):
            names = listed(match.seats[seat].name for seat in awaited)
            where = f"{match.ruleset.title}, {match.ruleset.table.round_name} {progress.round}"
            self._unsent.append(f"{where}: waiting for {names}.")
            table.notes, self._due = replace(table.notes, called=tuple(called)), {}

    def _post(self, address: str, words: str) -> None:
        """It follows no redirect and reads no body. No failure quotes the address."""
        parts, (kind, body) = urlsplit(address), request_for(address, words)
        target = (parts.path or "/") + f"?{parts.query}" * bool(parts.query)
        headers = {"Content-Type": kind, "User-Agent": "Tilewright"}
        try:
            with contextlib.closing(_line_to(parts)) as line:
                line.request("POST", target, body, headers)
                with line.getresponse() as answer:
                    if answer.status >= http.client.MULTIPLE_CHOICES:
                        self._failures.append(f"refused a message, with status {answer.status}")
        except (OSError, ValueError, http.client.HTTPException) as error:
            self._failures.append(f"took no message ({type(error).__name__})")
