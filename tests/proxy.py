"""Proxies in front of the tests' hosts, on loopback. Caddy has no admin endpoint or certificate."""

import asyncio
import contextlib
import os
import shutil
import socket
import subprocess
import tempfile
import threading
import time
from pathlib import Path

from tests.display import lacking

_LOOPBACK_ONLY = "{\n admin off\n auto_https off\n default_bind 127.0.0.1\n}\n"
_TRIES, _SECONDS_A_TRY = 1200, 0.05


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def under_path(path, port):
    """The route that sends `/path/` to the host at that port."""
    return f"handle_path /{path}/* {{\n reverse_proxy 127.0.0.1:{port}\n}}\n"


@contextlib.contextmanager
def caddy(port, routes):
    """Serves these lines of a Caddyfile as plain HTTP, under any name, until the block ends."""
    if not shutil.which("caddy"):
        lacking("Caddy", "caddy")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "Caddyfile").write_text(f"{_LOOPBACK_ONLY}http://:{port} {{\n{routes}\n}}\n")
        own = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), folder)
        env = {"PATH": os.environ["PATH"], **own}
        with subprocess.Popen(["caddy", "run"], cwd=folder, env=env) as process:
            try:
                wait_for(process, port)
                yield
            finally:
                process.kill()


def wait_for(process, port):
    for _ in range(_TRIES):
        assert process.poll() is None, f"{process.args[0]} has stopped; see the captured stderr"
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(_SECONDS_A_TRY)
    raise AssertionError(f"{process.args[0]} never listened")


@contextlib.contextmanager
def delaying(port, seconds):
    """Yields a port that leads to that one, with every byte late by so much, each way."""

    async def carry(reader, writer):
        later = asyncio.get_running_loop().call_later
        with contextlib.suppress(OSError):
            while chunk := await reader.read(2**16):
                later(seconds, writer.write, chunk)
        later(seconds, writer.close)

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    async def serve():
        with contextlib.closing(await asyncio.start_server(relay, sock=listener)):
            await asyncio.to_thread(done.wait)

    listener, done = socket.create_server(("127.0.0.1", 0)), threading.Event()
    (thread := threading.Thread(target=lambda: asyncio.run(serve()))).start()
    try:
        yield listener.getsockname()[1]
    finally:
        done.set()
        thread.join()
