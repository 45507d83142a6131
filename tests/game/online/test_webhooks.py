"""Word of each turn, sent to a mock on loopback."""

import json
import shutil
import ssl
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from ecs import InputError
from game.hall.webhooks import Webhook, checked_address, request_for
from game.online.owner import admit_owner
from game.table import seating
from game.testing import start
from tests.game.online.visitors import PATIENCE, Tab, serving

NAME = "@everyone <!here> *A*"
SECRET = "s3cr3t"


class Mock(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.posts.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.server.may_answer.wait(PATIENCE)
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *_): ...


@pytest.fixture
def mock():
    with ThreadingHTTPServer(("127.0.0.1", 0), Mock) as server:
        server.posts, server.status, server.may_answer = [], 204, threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.may_answer.set()
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.may_answer.set()
        server.shutdown()


def table_calling(hosted, address):
    table = hosted.host.start(start("siege", players=2))
    seating.rename(table, 0, NAME)
    hosted.host.hall.webhooks[table.id].change(address)
    return table


def test_each_service_gets_its_shape_and_a_name_mentions_nobody(hosted, mock):
    for count, path in enumerate(("/api/webhooks/1/", "/services/T/B/", "/"), 1):
        table_calling(hosted, mock.url + path + SECRET)
        hosted.until(lambda count=count: len(mock.posts) == count)
    discord, slack, ntfy = json.loads(mock.posts[0]), json.loads(mock.posts[1]), mock.posts[2]
    assert discord["allowed_mentions"] == {"parse": []}
    assert discord["content"].endswith(r"waiting for \@everyone \<!here\> \*A\* and amber.")
    assert (
        slack["text"].endswith("@\u200beveryone &lt;!here&gt; *A* and amber.")
        and not slack["mrkdwn"]
    )
    assert ntfy == f"Endless Siege, round 1: waiting for {NAME} and amber."


def test_a_name_is_no_link_on_discord():
    _, body = request_for("https://chat.example/api/webhooks/1/a", "https://a.example")
    assert json.loads(body)["content"] == r"https:\/\/a.example"


@pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("openssl"), reason="needs OpenSSL's own variables"
)
def test_https_goes_only_to_whom_the_system_trusts(hosted, mock, tmp_path, monkeypatch):
    pem = tmp_path / "mock.pem"
    request = "openssl req -x509 -nodes -newkey ed25519 -subj /CN=mock"
    named = "-addext", "subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), *named, "-keyout", pem, "-out", pem], check=True)
    (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(pem)
    mock.socket = context.wrap_socket(mock.socket, server_side=True)
    table = table_calling(hosted, mock.url.replace("http", "https"))
    hosted.until(lambda: table.notices)
    assert "SSLCertVerificationError" in table.notices[0].text and not mock.posts
    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    hosted.host.hall.webhooks[table.id].try_out(table)
    hosted.until(lambda: mock.posts)


def test_a_turn_is_called_once_even_over_a_restart_and_not_while_its_person_is_here(hosted, mock):
    table = table_calling(hosted, f"{mock.url}/{SECRET}")
    hosted.until(lambda: mock.posts)
    hosted.restart()
    table = hosted.host.hall.open(table.id)
    white, amber = hosted.program(table, 0), hosted.program(table, 1)
    assert white.say("end")["ok"]
    white.socket.close()
    hosted.until(lambda: table.present() == {1})
    assert amber.say("end")["ok"]
    hosted.until(lambda: len(mock.posts) > 1)
    assert mock.posts[1:] == [f"Endless Siege, round 2: waiting for {NAME} and amber."]


def test_whoever_is_back_in_a_moment_is_not_called(hosted, mock):
    table, now = hosted.host.start(start("borderlines")), 0
    webhook = Webhook(table.id, lambda: now)
    webhook.change(mock.url)
    hosted.until(lambda: table.is_settled)
    # They are away for 9 s, and later for 10.
    for now, here in ((0, 1), (1, 0), (10, 1), (60, 1), (61, 0), (70, 0), (71, 0)):
        table.present = lambda here=here: {0} if here else set()
        webhook.update(table)
        assert bool(table.notes.called) == (now == 71)
    hosted.until(lambda: mock.posts)


def test_a_slow_address_delays_nothing_and_its_failure_gives_nothing_away(
    hosted, mock, home, caplog
):
    mock.may_answer.clear()
    mock.status = 307
    table = table_calling(hosted, f"{mock.url}/{SECRET}")
    hosted.until(lambda: mock.posts)
    white = hosted.program(table, 0)
    assert white.say("end")["ok"] and len(mock.posts) == 1
    mock.may_answer.set()
    hosted.until(lambda: table.notices)
    assert table.notices[0].text == "The webhook at 127.0.0.1 refused a message, with status 307."
    table.report(ValueError("any"))
    holders = [one for one in home.rglob("*.json") if SECRET in one.read_text(encoding="utf-8")]
    assert [one.name for one in holders] == ["address.json"]
    assert SECRET not in caplog.text + "".join(white.heard)


def test_the_owner_sets_both_in_the_lobby_which_then_hides_the_address(hosted, mock):
    table = hosted.host.start(start("babel"))
    hosted.host.hall.bookmark = table.id
    owner = Tab(hosted, admit_owner(hosted.host))
    owner.fill("Webhook", "discord")
    assert "https://HOST/PATH" in owner.text()
    owner.press("OK", "Time for a turn")
    owner.fill("Webhook", f"{mock.url}/{SECRET}")
    hosted.until(lambda: mock.posts)
    owner.press("Send a test")
    assert "A test is on its way" in owner.text()
    hosted.until(lambda: "will come here" in mock.posts[-1])
    assert SECRET not in owner.text() and table.invitations.turn_seconds == 15
    owner.press("Remove the webhook")
    hosted.restart()
    hosted.host.hall.open(table.id)
    assert not hosted.host.hall.webhooks[table.id].host


@pytest.mark.full
def test_serve_sets_both(mock, home, hosted):
    with serving("siege", "--port", "0", "--clock", "2d", "--webhook", mock.url) as (_, said):
        hosted.until(lambda: mock.posts)
    assert hosted.host.hall.open(said["table"]).invitations.turn_seconds == 2 * 86400


@pytest.mark.parametrize("bad", ["x", "file:///s3cr3t", "http://", "http://a:b@s3cr3t", "http://["])
def test_what_is_no_address_is_refused_without_being_repeated(bad):
    with pytest.raises(InputError, match="https://HOST/PATH") as refusal:
        checked_address(bad)
    assert SECRET not in str(refusal.value)
