"""A host among other things: slow lines, few open files, a proxy and other processes."""

import contextlib
import http.client
import json
import re
import socket
import sys
import time
import urllib.parse

import pytest
from websockets.exceptions import WebSocketException

from game.online import art, limits
from game.online.listener import allow_open_files
from game.storage.tables import read_table
from tests.game.online.test_serve import MANUAL, ask
from tests.game.online.visitors import PATIENCE, open_socket, serving
from tests.proxy import caddy, free_port


def request(port, line):
    caller = socket.create_connection(("127.0.0.1", port), PATIENCE)
    caller.sendall(f"{line} HTTP/1.1\r\nHost: table.test\r\n\r\n".encode())
    return caller


def answer_to(caller):
    with caller, caller.makefile("rb") as file:
        return file.read().split(b"\r\n\r\n", 1)


@pytest.mark.parametrize("path", ["/", "/nothing", "/screen/0", "/socket/0"])
def test_head_is_answered_with_no_body(hosted, path):
    headers, body = answer_to(request(hosted.host.server.port, f"HEAD {path}"))
    assert re.search(rb"Content-Length: [1-9]", headers) and body == b""
    assert answer_to(request(hosted.host.server.port, f"POST {path}"))[0][9:12] == b"405"


def test_a_slow_line_gets_a_whole_file_but_silence_is_cut_off(hosted, home, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_FOR_A_REQUEST", 1)
    home.mkdir(exist_ok=True)
    (font := home / "large.woff2").write_bytes(bytes(2**24))  # More than the system will buffer.
    port = hosted.host.server.port
    slow = request(port, f"GET /{art.address(font)}")
    with socket.create_connection(("127.0.0.1", port), PATIENCE) as silent:
        assert silent.recv(1) == b""
    time.sleep(2)  # Past the time in which a WebSocket must close, too.
    assert len(answer_to(slow)[1]) == 2**24


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on open files")
@pytest.mark.parametrize(("hard", "at_least"), [(1024, 500), (256, 170)])
def test_with_few_open_files_all_may_connect_who_leave_room_to_save(hard, at_least):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))

    allow_open_files()
    with (
        serving("siege", "--port", "0", preexec_fn=limit) as (_, line),
        open_socket(line["seats"][0]["socket"]) as ann,
        contextlib.ExitStack() as crowd,
    ):
        # Each counts as a connection until it hangs up.
        port, callers = urllib.parse.urlsplit(line["owner"]).port, []
        for _ in range(520):
            callers.append(crowd.enter_context(request(port, "GET /client/main.js")))
            with contextlib.suppress(ConnectionError):
                if callers[-1].recv(12) == b"HTTP/1.1 200":
                    continue
            callers.pop()
        assert len(callers) + 1 >= at_least
        assert ask(ann, "end")["ok"] and read_table(line["table"])[0].log[0] == "end"


@pytest.mark.full
def test_the_manuals_recipe_for_many_processes_moves_a_table_between_them():
    recipe = MANUAL.read_text("utf-8").partition("### Many processes")[2]
    front, ports = free_port(), {"7411": str(free_port()), "7412": str(free_port())}
    here = re.sub("741[12]", lambda port: ports[port[0]], recipe)
    here = here.replace("https://games.example", f"http://127.0.0.1:{front}")
    first, second = re.findall(r"^tilewright serve (.*)", here, re.MULTILINE)[:2]
    routes = re.search(r"^games\.example \{\n(.*?)^\}", here, re.DOTALL | re.MULTILINE)[1]

    def play_once(line):
        with open_socket(line["seats"][0]["socket"]) as seat:
            waiting = ask(seat, "")["waiting"][0]
        with open_socket(line["seats"][waiting]["socket"]) as seat:
            told = ask(seat, ask(seat, "")["legal"][0])
        assert told["ok"]
        return told

    def seen_at(line):
        link = urllib.parse.urlsplit(line["watch"]["link"])
        with contextlib.closing(http.client.HTTPConnection(link.netloc, timeout=PATIENCE)) as web:
            web.request("GET", link.path)
            assert b"<html" in web.getresponse().read()
        with open_socket(f"ws://{link.netloc}{link.path}screen/{link.fragment}") as screen:
            screen.send(json.dumps({"type": "hello", "size": [390, 844]}))
            assert json.loads(screen.recv(PATIENCE))["marks"]
        with open_socket(line["watch"]["socket"]) as watcher:
            told = ask(watcher, "")
        return told["steps"], told["state"], told["waiting"]

    # The second starts first, and so has never heard of the table that comes to it.
    with serving(*second.split()) as (_, staying), serving(*first.split()) as (process, moving):
        with caddy(front, routes):
            for line in (moving, staying) * 3:
                play_once(line)
            before = seen_at(moving), seen_at(staying)
            too_early = moving["watch"]["socket"].replace("/1/", "/2/")
            with pytest.raises(WebSocketException, match="1013"), open_socket(too_early) as early:
                early.recv(PATIENCE)
            process.terminate()
            process.wait(PATIENCE)
        # In place of `caddy reload`, which needs the admin endpoint.
        with caddy(front, routes.replace(ports["7411"], ports["7412"])):
            assert (seen_at(moving), seen_at(staying)) == before
            for line in (moving, staying) * 3:
                play_once(line)
            assert seen_at(moving)[0] == len(read_table(moving["table"])[0].log) > before[0][0]
