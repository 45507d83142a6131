"""The client in Chromium: gestures, fields, rejoining, and what a screen reader is given."""

import io

import pytest
from PIL import Image

from game.table import seating
from game.testing import start

pytestmark = pytest.mark.xdist_group("chromium")

PICTURES_MADE = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def seat_at(party, game, **more):
    table = party.host.start(start(game))
    return table, party.join(table.invitations.places[0].token, name="Ana", **more)


def picture_of(player):
    player.page.evaluate(PICTURES_MADE)
    return Image.open(io.BytesIO(player.page.screenshot())).convert("RGB")


def camera_of(player):
    return player.page.evaluate('import("./client/main.js").then((page) => page.stage.camera)')


def test_a_phone_joins_plays_and_comes_back_after_a_reload(party):
    table, phone = seat_at(party, "borderlines", size=(360, 640))
    phone.press("End turn")
    assert (table.match.seats[0].name, table.match.log.lines) == ("Ana", ["end"])
    assert phone.page.title().startswith("● Your turn")
    assert len(picture_of(phone).crop((0, 100, 360, 300)).getcolors(10**6)) > 1000
    phone.page.reload()
    phone.arrive()
    assert "Turn 2" in phone.text()
    assert phone.page.get_by_role("button", name="End turn").is_enabled()


@pytest.mark.full
def test_the_board_follows_a_pinch_before_the_host_answers_and_then_both_agree(party):
    _, phone = seat_at(party, "siege")
    before = camera_of(phone)
    phone.fingers("Start", (150, 250), (210, 250), after=1)
    for spread in range(10, 31, 10):
        phone.fingers("Move", (150 - spread, 250 + spread), (210 + spread, 250 + spread))
    phone.fingers("End")
    phone.page.evaluate(PICTURES_MADE)
    ahead = camera_of(phone)
    assert phone.screen.camera.zoom == pytest.approx(before["zoom"], abs=0.01)
    assert ahead["zoom"] == pytest.approx(2 * before["zoom"], rel=0.01)
    phone.catch_up()
    hosts = phone.screen.camera
    assert (hosts.x, hosts.y, hosts.zoom) == pytest.approx(
        (ahead["x"], ahead["y"], ahead["zoom"]), abs=0.01
    )

    phone.tap((20, 150))
    phone.tap((20, 150), after=0.1)
    party.until(lambda: camera_of(phone) == before)


@pytest.mark.full
def test_a_long_press_lets_go_and_a_drag_never_taps(party):
    table, phone = seat_at(party, "siege")
    view = phone.screen.view
    phone.tap(phone.pixel_of(piece := view.targets()[0]))
    phone.drag(phone.pixel_of(view.survey.moves(piece)[0]), (100, 200))
    assert (view.selected, len(table.match)) == (piece, 0)
    phone.fingers("Start", (30, 150), after=1)
    party.until(lambda: view.selected is None)
    phone.fingers("End")


@pytest.mark.full
def test_the_mouse_and_the_keyboard_work_as_in_the_window(party):
    table, desk = seat_at(party, "siege", size=(1280, 720), touch=False)
    view, mouse = desk.screen.view, desk.page.mouse
    piece = view.targets()[0]
    goal = next(iter(view.survey.moves(piece)))
    mouse.move(*desk.pixel_of(piece))
    mouse.down()
    mouse.move(*desk.pixel_of(goal), steps=3)
    mouse.up()
    party.until(lambda: len(table.match) == 1)
    desk.page.keyboard.press("z")
    party.until(lambda: len(table.match) == 0)
    zoom = desk.screen.camera.zoom
    mouse.wheel(0, -200)
    party.until(lambda: desk.screen.camera.zoom > 1.3 * zoom)
    # Were an unseen button to keep the focus, Space would press it as well.
    desk.press("End turn")
    party.until(lambda: table.match.world.progress.round == 2)
    desk.page.keyboard.press("Space")
    party.until(lambda: table.match.world.progress.round == 3)
    desk.catch_up()
    assert table.match.world.progress.round == 3


@pytest.mark.full
def test_a_screen_reader_finds_every_control_by_name_and_can_press_it(party):
    table, phone = seat_at(party, "borderlines")
    names = [each.get_attribute("aria-label") for each in phone.page.get_by_role("button").all()]
    assert all(names)
    assert {"Menu", "Hint", "Take back", "End turn"} <= set(names)
    phone.page.get_by_role("button", name="Recruit army").evaluate("button => button.click()")
    party.until(lambda: table.match.log.lines == ["recruit"])


@pytest.mark.full
def test_guests_chat_in_plain_text_and_ping_a_square(party):
    table, ana = seat_at(party, "babel")
    ben = party.join(table.invitations.places[1].token, name="<b>Ben</b>")
    ben.press("Chat")
    ben.fill_in("Message", "<img src=x> ça va?")
    party.until(lambda: "<b>Ben</b>: <img src=x> ça va?" in ana.text())
    assert ana.page.locator("img, b").count() == 0
    assert ben.page.get_by_role("textbox", name="Message").input_value() == ""
    ben.press("Ping a square")
    ben.choose((0, 0))
    assert table.pings[-1][1:] == (1, "<b>Ben</b>", (0, 0))


@pytest.mark.full
def test_it_rejoins_a_host_that_was_restarted_and_plays_nothing_twice(party):
    table, phone = seat_at(party, "borderlines")
    phone.press("End turn")
    # This tap is on its way when the host goes.
    phone.fingers("Start", phone.app.surface.spots["End turn"].rect.centre, after=1)
    phone.fingers("End")
    party.restart(meanwhile=phone.page.get_by_text("If the host has left the game").wait_for)
    table = party.host.hall.open(table.id)
    phone.arrive()
    assert table.match.log.lines == ["end"]
    phone.press("End turn")
    assert table.match.log.lines == ["end", "end"]


@pytest.mark.full
def test_it_leaves_a_connection_that_has_gone_silent(party):
    table, phone = seat_at(party, "borderlines", patient=False)
    first = set(party.host._guests)
    phone.page.evaluate("dispatchEvent(new Event('online'))")
    phone.page.get_by_text("Rejoining").wait_for()
    phone.arrive()
    assert set(party.host._guests) - first
    phone.press("End turn")
    assert table.match.log.lines == ["end"]


@pytest.mark.full
def test_a_sound_is_fetched_and_played_once_the_page_has_been_touched(party):
    _, phone = seat_at(party, "borderlines")
    phone.page.evaluate(
        "() => { AudioBufferSourceNode.prototype.start = function () {"
        " window.heard = this.buffer.duration; }; }"
    )
    for _ in range(2):
        phone.press("End turn")
    party.until(lambda: phone.page.evaluate("window.heard > 0"))


@pytest.mark.full
def test_a_gamepad_in_the_standard_layout_plays(party):
    table, desk = seat_at(party, "borderlines", size=(1280, 720), touch=False)
    desk.page.evaluate("""() => {
      const buttons = Array.from({ length: 17 }, (_, n) => ({ value: n === 8 ? 1 : 0 }));
      navigator.getGamepads = () => [{ mapping: "standard", axes: [0, 0, 0, 0], buttons }];
      dispatchEvent(new Event("gamepadconnected"));
    }""")
    party.until(lambda: table.match.log.lines == ["end"])
    assert desk.app.devices.in_use == "gamepad"


@pytest.mark.full
def test_a_link_that_was_ended_says_so(party):
    table, phone = seat_at(party, "borderlines")
    seating.new_link(table, 0)
    party.until(lambda: "opens no table" in phone.page.get_by_role("status").text_content())


@pytest.mark.full
def test_a_shader_that_a_browser_refuses_leaves_a_plain_ground(party, monkeypatch):
    from plugins.babel.view import game_view as view

    _, phone = seat_at(party, "babel")
    corner = 3, 200
    assert picture_of(phone).getpixel(corner) != (0x1C, 0x12, 0x0C)
    # Desktop GLSL multiplies a float by a whole number, and GLSL ES does not.
    monkeypatch.setattr(view, "PLANKS", view.PLANKS.replace("* 9.0", "* 9"))
    phone.drag((100, 200), (110, 210))
    assert picture_of(phone).getpixel(corner) == (0x1C, 0x12, 0x0C)
