"""Who gets in, what is served, and what happens past each limit."""

import http.client
import json
import logging
import socket

import ifaddr
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from ecs import InputError
from game.online import art, limits
from game.online.addresses import addresses_of, public_address
from game.online.owner import admit_owner
from game.online.server import ENDED
from game.table import seating
from game.table.session import Session
from game.table.talk import Voice
from tests.ecs import duels
from tests.game.online.visitors import PATIENCE, Client, open_socket


@pytest.fixture
def table(hosted):
    return hosted.host.start(duels.start(duels.nim(heap=500)))


def get(hosted, path):
    web = http.client.HTTPConnection("127.0.0.1", hosted.host.server.port, timeout=30)
    web.request("GET", path)
    with web.getresponse() as response:
        return response.status, response.headers, response.read()


def test_a_wrong_token_is_sent_nothing_and_no_token_is_logged(hosted, table, caplog):
    caplog.set_level(logging.DEBUG, "tilewright.online")
    good, owners = hosted.token(table, 0), admit_owner(hosted.host)
    assert {len(bytes.fromhex(token)) for token in (*table.invitations.tokens(), owners)} == {16}
    for token in ("", "0" * 32, good[:-1], f"{good}0", f"{good}/", owners):
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(hosted.host.address_of(None).socket(token))
    stranger = Client(
        hosted, hosted.host.address_of(None).socket("0" * 32).replace("socket", "screen")
    )
    assert (stranger.close_code(), stranger.heard) == (ENDED, [])
    assert hosted.program(table, 0).say("take 1")["ok"]
    assert good not in caplog.text


@pytest.mark.parametrize("seat", [0, None])
def test_a_new_link_ends_the_old_one_and_whoever_came_by_it(hosted, table, seat):
    old, other, token = (
        hosted.program(table, seat),
        hosted.program(table, 1),
        hosted.token(table, seat),
    )
    old.socket.send(json.dumps({"line": "take 1"}))
    seating.new_link(table, seat)
    assert old.close_code() == ENDED and other.catch_up()["steps"] == 0
    with pytest.raises(InvalidStatus):
        open_socket(hosted.host.address_of(None).socket(token))
    assert hosted.program(table, seat).first["ok"]


def test_only_the_client_and_registered_art_are_served(hosted, table, home):
    status, headers, page = get(hosted, "/")
    assert status == 200 and b"<html" in page
    assert headers["Referrer-Policy"] == "no-referrer" and "Server" not in headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    (picture := home / "card.png").write_bytes(b"a picture")
    for path in (
        "/client/../server.py", "/client/%2e%2e/server.py", "/client/", "/art/", "/art/card.png",
        f"/art/{picture}", f"/{picture}", f"/tables/table-{table.id}/table.json", "/server.py",
    ):  # fmt: skip
        assert get(hosted, path)[0] == 404
    assert get(hosted, f"/{art.address(picture)}")[2] == b"a picture"


@pytest.mark.parametrize("kind", ["socket", "screen"])
@pytest.mark.parametrize(
    "message",
    ["", "take 1", "[]", "{}", '{"line": 1}', '{"line": "x", "steps": "0"}', '{"line": "\\ud800"}',
     '{"line":' + "[" * 3000, b"bytes", "x" * 5000],
    ids=range(10),
)  # fmt: skip
def test_a_malformed_message_ends_only_its_own_connection(hosted, table, kind, message, caplog):
    other = hosted.program(table, 0)
    rude = Client(
        hosted, f"ws{hosted.host.address_of(None).url[4:]}{kind}/{hosted.token(table, 1)}"
    )
    rude.socket.send(message)
    assert rude.close_code() in (1003, 1008, 1009)
    assert other.say("take 1")["ok"] and not caplog.text


def test_a_flood_is_cut_off_but_a_quick_program_that_waits_for_replies_is_not(
    hosted, table, monkeypatch
):
    monkeypatch.setattr(limits, "MESSAGES_AT_ONCE", 5)
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0)
    polite, flood = hosted.program(table, 0), hosted.program(table, 1)
    for _ in range(6):
        flood.socket.send('{"line": ""}')
    # The game's thread stands still meanwhile, so no reply can let another message in.
    with pytest.raises(ConnectionClosed, match="too many messages"):
        flood.socket.recv(PATIENCE)
    assert all(polite.catch_up() for _ in range(20))


def test_a_program_that_stops_reading_holds_nobody_up(hosted, table, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNSENT_BYTES", 2**16)
    ann, _stalled = (
        hosted.program(table, 0),
        hosted.program(table, 1, max_queue=1, compression=None),
    )
    connection = next(each for each in hosted.host._guests if each.token == hosted.token(table, 1))
    for _ in range(200):
        if not connection.closed:
            connection.send(b" " * 2**19)
            assert ann.catch_up()
    hosted.until(lambda: not seating.people(table, table.referee.onlooker)[1].present)
    assert ann.say("take 1")["ok"]


def test_connections_watchers_and_tables_have_limits(hosted, table, monkeypatch):
    monkeypatch.setattr("game.hall.hall.MAX_TABLES", 1)
    for name in ("MAX_CONNECTIONS_A_SEAT", "MAX_WATCHERS"):
        monkeypatch.setattr(limits, name, 1)
    first, second, _watcher = (hosted.program(table, seat) for seat in (0, 0, None))
    assert first.close_code() == ENDED
    assert (
        Client(hosted, hosted.host.address_of(None).socket(table.invitations.watch)).close_code()
        == 1013
    )
    with pytest.raises(InputError, match="limit"):
        hosted.host.start(duels.start(duels.nim()))
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 2)
    with pytest.raises((ConnectionError, http.client.HTTPException)):
        get(hosted, "/")
    assert second.say("take 1")["ok"]


def test_a_silent_connection_does_not_keep_the_host_from_stopping(hosted):
    with socket.create_connection(("127.0.0.1", hosted.host.server.port)):
        assert get(hosted, "/")[0] == 200
        hosted.restart()


def test_names_and_chat_are_tidied_and_limited(table):
    visit = Voice(table, Session(table, [1]))
    visit.rename("  <i>Bo\u202e\n</i> ")
    assert table.match.world.names[1] == visit.name == "<i>Bo </i>"
    for name, why in (
        ("ann", "Somebody else"),
        ("0", "of a seat"),
        (" ", "1 to"),
        ("x" * 25, "24"),
    ):
        with pytest.raises(InputError, match=why):
            visit.rename(name)
    with pytest.raises(InputError, match="200"):
        visit.say("x" * 201)
    with pytest.raises(InputError, match="fast"):
        for _ in range(1000):
            visit.ping((0, 0))


def test_links_under_a_public_url():
    address = public_address(" HTTPS://games.example/t/2 ")
    assert address.link("abc") == "https://games.example/t/2/#abc"
    assert address.socket("abc") == "wss://games.example/t/2/socket/abc"
    for url in ("games.example", "ftp://x", "https://", "https://x/#y", "https://a b"):
        with pytest.raises(InputError, match="https://HOST"):
            public_address(url)


def test_links_for_the_network_begin_with_the_likeliest_address(monkeypatch):
    ips = "127.0.0.1", "172.17.0.1", "169.254.1.1", ("fe80::1", 0, 2), "192.168.1.20"
    adapter = ifaddr.Adapter("", "", [ifaddr.IP(ip, 24, "") for ip in ips])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    urls = [address.url for address in addresses_of("0.0.0.0", 7411)]
    assert urls == ["http://192.168.1.20:7411/", "http://172.17.0.1:7411/"]
    assert addresses_of("::1", 80)[0].url == "http://[::1]:80/"
