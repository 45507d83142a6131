"""The socket that a host listens on, and the open files that its connections take."""

import errno
import ipaddress
import logging
import os
import socket
import sys
from typing import Any

from ecs import InputError

#: For every connection and every table's lock, with a quarter left over.
_OPEN_FILES = 1024


class PortInUseError(InputError):
    pass


class _Listener(socket.socket):
    """Turns callers away before they take the files that a table needs to be saved."""

    most_files: int

    def accept(self) -> tuple[socket.socket, Any]:
        caller, address = super().accept()
        # The system hands out the lowest free number, so all below this one are taken.
        if caller.fileno() >= self.most_files * 3 // 4:
            caller.close()
            raise ConnectionAbortedError
        return caller, address


def listen(bind: str, port: int) -> socket.socket:
    try:
        address = ipaddress.ip_address("127.0.0.1" if bind.lower() == "localhost" else bind)
    except ValueError:
        raise InputError(
            f"cannot listen on {bind!r:.60}: give one of this machine's addresses, such as "
            "127.0.0.1, or 0.0.0.0 for all of them"
        ) from None
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    try:
        return _sparing_files(socket.create_server((str(address), port), family=family))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PortInUseError(f"port {port} is in use by another program") from error
        reason = os.strerror(error.errno) if error.errno else error
        raise InputError(f"cannot listen on {bind}, port {port}: {reason}") from error


def allow_open_files() -> int:
    """macOS gives a process only 256, unless it asks. Returns how many of those needed it has."""
    if sys.platform != "win32":
        import resource  # noqa: PLC0415 - Windows has none, nor any such limit

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if soft != resource.RLIM_INFINITY and soft < _OPEN_FILES:
            soft = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
            return soft
    return _OPEN_FILES


def _sparing_files(plain: socket.socket) -> socket.socket:
    if (files := allow_open_files()) == _OPEN_FILES:
        return plain
    words = "the system allows %d open files, so fewer people can connect; `ulimit -n` needs %d"
    logging.getLogger("tilewright.online").warning(words, files, _OPEN_FILES)
    listener = _Listener(fileno=plain.detach())
    listener.most_files = files
    return listener
