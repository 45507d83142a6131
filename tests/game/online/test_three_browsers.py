"""Each engine as a friend meets the game: over plain HTTP, behind a proxy, under a path."""

import contextlib

import pytest

from game.testing import start
from tests import engines
from tests.browsers import CAUGHT_UP, LONG_AGO, PATIENT, Party
from tests.proxy import caddy, free_port, under_path

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("chromium")]

# It is 127.0.0.1, in a form that no browser counts as a secure context.
HOST = "[::ffff:7f00:1]"
DRAWN = """new Set(new Uint32Array(
  board.getContext("2d").getImageData(0, 0, board.width, board.height).data.buffer
)).size > 500 && [...document.fonts].length > 2"""


@pytest.fixture(params=["chromium", "firefox", "webkit"])
def page(request):
    opening = {
        "chromium": lambda: engines.chromium(request.getfixturevalue("chromium")),
        "firefox": lambda: engines.firefox(HOST),
        "webkit": engines.webkit,
    }
    with opening[request.param]() as page:
        yield page


@pytest.fixture
def hosts(home):
    with contextlib.closing(Party(None)) as party:
        yield party


def test_it_joins_plays_chats_and_rejoins(page, hosts):
    def arrive():
        page.run(f"(() => {{ {PATIENT} }})()")
        page.run("addEventListener('error', (event) => { window.failed = event.message; })")
        catch_up()

    def catch_up():
        hosts.until(lambda: page.run(f"({CAUGHT_UP})()"))

    def press(key):
        app = hosts.guests[-1].app
        app.lay_out()
        page.run(f"({LONG_AGO})()")
        page.click(*app.surface.spots[key].visible.centre)
        catch_up()

    def fill_in(key, text):
        press(key)
        page.run(f"({LONG_AGO})()")
        page.send_line(text)
        catch_up()

    def reads(words):
        hosts.until(lambda: words in page.run("words.textContent"))

    table = hosts.host.start(start("siege", players=2))
    with caddy(port := free_port(), under_path("games", hosts.host.server.port)):
        page.go(f"http://{HOST}:{port}/games/#{table.invitations.places[0].token}")
        arrive()
        assert page.run("isSecureContext") is False
        fill_in("Name", "Ana")
        hosts.until(lambda: page.run(DRAWN))

        press("Chat")
        fill_in("Message", "please wait")
        assert [(said.name, said.text) for said in table.invitations.chat][-1:] == [
            ("Ana", "please wait")
        ]
        page.run("history.back()")
        hosts.until(lambda: not hosts.guests[-1].app.dialogs)
        catch_up()

        for _ in range(2):  # The piece, and then where it goes.
            screen = hosts.guests[-1].app.screen
            hosts.until(lambda screen=screen: not screen.camera.moving)
            view = screen.view
            square = view.survey.moves(view.selected)[0] if view.selected else view.targets()[0]
            page.run(f"({LONG_AGO})()")
            page.click(*screen.camera.to_pixel(square))
            catch_up()
        assert len(table.match) == 1

        hosts.restart()
        table = hosts.host.hall.open(table.id)
        hosts.until(lambda: hosts.guests and hosts.guests[-1].app)
        catch_up()
        assert page.run("window.failed") is None
        page.reload()
        arrive()
        press("Take back")
        assert len(table.match) == 0
        press("Chat")
        reads("please wait")
