"""A host and its visitors for the tests: real sockets, on loopback."""

import contextlib
import json
import subprocess
import sys
import time

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from game.hall.hall import Hall
from game.mods.catalog import Catalog
from game.online.host import Host
from game.storage.tables import stored_links
from game.ui.marks import Words

PATIENCE = 60


def open_socket(url, **more):
    return connect(url, proxy=None, open_timeout=PATIENCE, close_timeout=0.2, **more).__enter__()


def open_host(catalog, port=0):
    """As plain `serve` does."""
    host = Host(Hall(catalog, serving=True), "127.0.0.1", port)
    host.links = stored_links()
    host.server.start()
    return host


class Hosted:
    def __init__(self):
        self.host = open_host(Catalog())
        self.clients = []

    def close(self):
        self.host.close()
        self.host.hall.close_all()
        for client in self.clients:
            client.socket.close()

    def restart(self):
        self.close()
        self.__init__()

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            assert time.monotonic() < deadline, "the host never got there"
            if self.host.tick() != 0:
                time.sleep(0.001)
        return found

    def settle(self):
        self.until(lambda: self.host.tick() is None)

    def token(self, table, seat):
        return table.invitations.watch if seat is None else table.invitations.places[seat].token

    def program(self, table, seat, **more):
        client = Client(self, self.host.address_of(None).socket(self.token(table, seat)), **more)
        client.latest = client.first = client.receive()
        return client

    def browser(self, table, seat):
        return Tab(self, self.token(table, seat))


class Client:
    def __init__(self, hosted, url, **more):
        self.hosted, self.socket, self.heard = hosted, open_socket(url, **more), []
        hosted.clients.append(self)

    def poll(self):
        with contextlib.suppress(TimeoutError):
            self.heard.append(self.socket.recv(0))
            self.latest = json.loads(self.heard[-1])
            return self.latest
        return None

    def receive(self):
        return self.hosted.until(self.poll)

    def say(self, line, **more):
        self.socket.send(json.dumps({"line": line, **more}))
        return self.hosted.until(lambda: (told := self.poll()) and told["reply"] and told)

    def catch_up(self):
        """An empty line is refused, and its reply comes after all that was sent before."""
        return self.say("")

    def close_code(self):
        try:
            self.hosted.until(lambda: self.poll() and False)
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code


class Tab(Client):
    """Speaks as the browser's client does, and reads the screen on the host's side."""

    def __init__(self, hosted, token, size=(1280, 720)):
        super().__init__(
            hosted, hosted.host.address_of(None).socket(token).replace("/socket/", "/screen/")
        )
        before, self.number = set(hosted.host._guests), 0
        self.do("hello", size=size, settings={"reduced_motion": True})
        (connection,) = set(hosted.host._guests) - before
        self.app = hosted.host._guests[connection]._guest.app

    def do(self, kind, **fields):
        self.number += 1
        self.socket.send(json.dumps({"type": kind, "number": self.number, **fields}))
        self.hosted.until(lambda: (told := self.poll()) and told.get("seen") == self.number)

    def press(self, *keys):
        for key in keys:
            assert key in self.controls(), self.controls()
            self.do("press", key=key)

    def fill(self, key, text):
        self.do("type", key=key, text=text, next="submit")

    def controls(self):
        return [control.key for control in self.app.frame().controls]

    def text(self):
        self.hosted.host.tick()
        self.app.lay_out()
        shown = (mark.look for mark in self.app.marks if not mark.visible.empty)
        return " ".join(look.text for look in shown if isinstance(look, Words))


@contextlib.contextmanager
def serving(*arguments, **options):
    """`tilewright serve --json` in a process of its own, which is killed at the end."""
    command = [sys.executable, "-m", "game", "serve", "--json", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, **options) as process:
        try:
            yield process, json.loads(process.stdout.readline())
        finally:
            process.kill()
