"""Caddy in front of the tests' hosts, on loopback, with no admin endpoint and no certificates."""

import contextlib
import os
import shutil
import socket
import subprocess
import tempfile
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
                _wait_for(process, port)
                yield
            finally:
                process.kill()


def _wait_for(process, port):
    for _ in range(_TRIES):
        assert process.poll() is None, "Caddy has stopped; its log is in the captured stderr"
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(_SECONDS_A_TRY)
    raise AssertionError("Caddy never listened")
