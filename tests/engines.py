"""One page in each of the three browser engines, with just enough of each one's own protocol.

`run` takes an expression, and waits for it if it is a promise.
"""

import contextlib
import glob
import http.client
import itertools
import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

from game.bench.chromium import new_page
from tests.display import lacking
from tests.game.online.visitors import PATIENCE, open_socket
from tests.proxy import free_port, wait_for

SIZE = 500, 700
ENTER = "\ue007"
_FIREFOX_QUIET = dict.fromkeys(
    (
        "network.captive-portal-service.enabled",
        "network.connectivity-service.enabled",
        "network.proxy.allow_bypass",
        "network.proxy.failover_direct",
        "browser.newtabpage.enabled",
        "browser.region.update.enabled",
        "datareporting.policy.dataSubmissionEnabled",
        "dom.push.connection.enabled",
        "extensions.update.enabled",
    ),
    False,
) | {"network.trr.mode": 5, "network.dns.disablePrefetch": True, "browser.startup.page": 0}


class _ByActions:
    """Both WebDriver and its BiDi take input as these lists."""

    def click(self, x, y):
        move = {"type": "pointerMove", "x": round(x), "y": round(y)}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act({"type": "pointer", "id": "mouse", "actions": [move, *press]})

    def send_line(self, text):
        keys = itertools.product(text + ENTER, ("keyDown", "keyUp"))
        actions = [{"type": kind, "value": key} for key, kind in keys]
        self._act({"type": "key", "id": "keys", "actions": actions})


class Firefox(_ByActions):
    def __init__(self, bidi):
        self._bidi, self._numbers = bidi, itertools.count()
        self._ask("session.new", capabilities={})
        # The tab that it starts with has no focus.
        self._tab = self._ask("browsingContext.create", type="tab")["context"]
        viewport = {"width": SIZE[0], "height": SIZE[1]}
        self._ask("browsingContext.setViewport", context=self._tab, viewport=viewport)

    def go(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def reload(self):
        self._ask("browsingContext.reload", context=self._tab, wait="complete")

    def run(self, script):
        target = {"context": self._tab}
        told = self._ask("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert told["type"] == "success", told
        return told["result"].get("value")

    def _act(self, source):
        self._ask("input.performActions", context=self._tab, actions=[source])

    def _ask(self, method, **params):
        self._bidi.send(json.dumps({"id": next(self._numbers), "method": method, "params": params}))
        told = json.loads(self._bidi.recv(PATIENCE))
        assert told["type"] == "success", told
        return told["result"]


class WebKit(_ByActions):
    def __init__(self, port, program):
        self._port, self._session = port, "/session"
        options = {"webkitgtk:browserOptions": {"binary": program, "args": ["--automation"]}}
        self._session += "/" + self._ask("", capabilities={"alwaysMatch": options})["sessionId"]

    def go(self, url):
        self._ask("/url", url=url)

    def reload(self):
        self._ask("/refresh")

    def run(self, script):
        return self._ask("/execute/sync", script=f"return {script}", args=[])

    def _act(self, source):
        self._ask("/actions", actions=[source])

    def _ask(self, path, **body):
        driver = http.client.HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE)
        with contextlib.closing(driver):
            driver.request("POST", self._session + path, json.dumps(body).encode())
            told = json.load(reply := driver.getresponse())["value"]
        assert reply.status == 200, told
        return told


class Chromium:
    def __init__(self, page):
        self.go, self.reload, self.run = page.goto, page.reload, page.evaluate
        self.click, self._keyboard = page.mouse.click, page.keyboard

    def send_line(self, text):
        self._keyboard.type(f"{text}\n")


@contextlib.contextmanager
def chromium(browser):
    with contextlib.closing((page := new_page(browser, SIZE, touch=False)).context):
        yield Chromium(page)


@contextlib.contextmanager
def firefox(host_name):
    """It can reach only `host_name`: all else goes to a proxy of ours that takes no connection."""
    if not shutil.which("firefox"):
        lacking("Firefox", "firefox-esr")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        prefs = {"network.proxy.type": 1, "network.proxy.no_proxies_on": host_name}
        for kind in ("network.proxy.http", "network.proxy.ssl"):
            prefs[kind], prefs[f"{kind}_port"] = deaf.getsockname()
        lines = (f'user_pref("{k}", {json.dumps(v)});' for k, v in (prefs | _FIREFOX_QUIET).items())
        Path(home, "user.js").write_text("\n".join(lines))
        command = ["firefox", "--headless", "--no-remote", "--profile", home]
        with (
            _running([*command, f"--remote-debugging-port={(port := free_port())}"], port, home),
            contextlib.closing(open_socket(f"ws://127.0.0.1:{port}/session")) as bidi,
        ):
            yield Firefox(bidi)


@contextlib.contextmanager
def webkit():
    """Its MiniBrowser asks for nothing by itself."""
    programs = glob.glob("/usr/lib/*/webkit2gtk-4.1/MiniBrowser")  # noqa: PTH207
    if not (programs and shutil.which("WebKitWebDriver") and "DISPLAY" in os.environ):
        lacking("WebKit", "webkit2gtk-driver gstreamer1.0-plugins-good xvfb")
    command = ["WebKitWebDriver", f"--port={(port := free_port())}", "--host=127.0.0.1"]
    alone = {"GIO_USE_PROXY_RESOLVER": "dummy", "NO_AT_BRIDGE": "1"}
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        _running(command, port, home, DISPLAY=os.environ["DISPLAY"], **alone),
    ):
        yield WebKit(port, programs[0])


@contextlib.contextmanager
def _running(command, port, home, **more):
    env = {"PATH": os.environ["PATH"], "HOME": home, **more}
    with subprocess.Popen(command, env=env, start_new_session=True) as process:
        try:
            wait_for(process, port)
            yield
        finally:
            os.killpg(process.pid, signal.SIGKILL)
