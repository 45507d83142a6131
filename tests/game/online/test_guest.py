"""A guest's screen with no browser: what its messages do, and what it is sent."""

import json
import random
from functools import partial

import msgspec
import pytest

from game.controls.actions import Action
from game.online.art import address
from game.online.browsers import show_to_guest
from game.online.frames import Frames, Listing
from game.online.guest import Guest
from game.table.notes import Invitations, Place
from game.table.table import Table
from game.testing import start
from game.ui.marks import Words

GAMES = ["babel", "siege", "borderlines"]
PHONES = [(360, 640), (390, 844), (640, 360)]
LISTS = "things", "highlights", "fleeting", "clips", "marks", "controls"


def patched(old, patch):
    runs = (old[s["from"] :][: s["count"]] if isinstance(s, dict) else [s] for s in patch)
    return [row for run in runs for row in run]


class Phone:
    """Keeps what it is sent, as the client does."""

    def __init__(self, table, seat=None, size=PHONES[0], **hello):
        seat = table.referee.waiting()[0] if seat is None else seat
        self.guest = Guest(partial(show_to_guest, table, seat))
        self.shown, self.sounds = {}, []
        self.send("hello", size=size, fingers=True, **hello)
        self.app, self.screen = self.guest.app, self.guest.app.screen

    def send(self, kind, **fields):
        self.guest.receive({"type": kind, **fields})
        self.look()

    def look(self, seconds=0):
        self.guest.update(seconds)
        for update in map(json.loads, self.guest.outgoing()):
            lists = {n: patched(self.shown.get(n, []), update[n]) for n in LISTS if n in update}
            self.shown |= update | lists
            self.sounds += update.get("sounds", ())

    def tap(self, square, **more):
        self.send("tap", at=self.screen.camera.to_pixel(self.screen.view.centre_of(square)), **more)

    def controls(self):
        return [control[0] for control in self.shown["controls"]]


def table_of(game):
    match = start(game)
    places = [Place(named=True, on_screen=True) for _ in match.setup.seats]
    table = Table(match, invitations=Invitations(places=places))
    if game == "babel":
        table.send("continue")
    return table


def test_a_patch_rebuilds_any_list():
    dice, listing, held = random.Random(1), Listing(lambda row: [row]), []
    for _ in range(300):
        rows = dice.choices("abcdef", k=dice.randrange(12))
        patch = listing.patch(rows)
        held = held if patch is None else patched(held, patch)
        assert held == [[row] for row in rows]


@pytest.mark.parametrize("game", GAMES)
def test_updates_add_up_to_the_whole_picture_and_then_stop(game):
    phone = Phone(table := table_of(game))
    for _ in range(2):
        table.carry_out(table.referee.let_bots_play)
        assert phone.screen.play(next(filter(None, phone.screen.session.hint())))
        phone.look(0.1)
    whole = json.loads(msgspec.json.encode(Frames().update(phone.app.frame())))
    for name in ("things", "marks", "controls"):
        assert phone.shown[name] == whole[name]
    assert phone.guest.outgoing() == []


@pytest.mark.parametrize("size", PHONES)
@pytest.mark.parametrize("game", GAMES)
def test_a_phone_has_large_targets_readable_text_and_mostly_board(game, size):
    phone = Phone(table_of(game), size=size)
    _, _, width, height = phone.shown["camera"]["viewport"]
    assert width * height > size[0] * size[1] / 2
    for step in (None, "Menu", "Settings"):
        if step:
            phone.send("press", key=step)
        frame = phone.app.frame()
        assert [c.key for c in frame.controls if c.kind != "area" and min(c.rect[2:]) < 44] == []
        words = [mark for mark in frame.marks if isinstance(mark.look, Words)]
        assert min(mark.look.font.pixels for mark in words) >= 12
        assert [m.look.text for m in words if m.rect.x < 0 or m.rect.right > size[0]] == []


def test_a_first_tap_previews_and_a_second_plays():
    phone = Phone(table := table_of("babel"))
    first, second = phone.screen.view.targets()[:2]
    played = len(table.match)
    for square in (first, second):
        phone.tap(square)
        assert len(table.match) == played
        assert phone.screen.view.footer() is not None
        assert "Confirm" in phone.controls()
    phone.tap(second, again=True)
    assert table.match.outcomes[played].command.at == second
    assert phone.screen.cursor is None


def test_a_finger_turns_a_tile_and_plays_the_fit_that_it_saw():
    phone = Phone(table := table_of("babel"))
    view = phone.screen.view
    phone.tap(square := next(filter(view.turns, view.targets())))
    first = view.option_at(square).command
    phone.send("press", key=view.special_label)
    turned = view.option_at(square).command
    phone.tap(square)
    assert table.match.outcomes[-1].command == turned != first


def test_a_piece_is_picked_at_once_and_a_long_press_lets_go():
    phone = Phone(table := table_of("siege"))
    move = next(c for c in table.match.legal() if c.keyword() == "move")
    start, end = msgspec.structs.astuple(move)[:2]
    phone.tap(start)
    assert phone.screen.view.selected == start
    phone.tap(end)
    phone.send("hold", at=phone.screen.camera.clear.centre)
    assert (phone.screen.view.selected, len(table.match)) == (None, 0)
    phone.tap(start)
    phone.tap(end)
    phone.send("press", key="Confirm")
    assert table.match.log.lines == [str(move)]


def test_a_pinch_keeps_its_square_under_the_fingers_and_a_double_tap_centres():
    phone = Phone(table_of("siege"))
    camera, home = phone.screen.camera, phone.shown["camera"]
    square, within = camera.under((100, 150))
    phone.send("slide", start=(100, 150), end=(220, 190), factor=1.5)
    assert camera.under((220, 190)) == (square, pytest.approx(within))
    assert phone.shown["camera"]["zoom"] == pytest.approx(home["zoom"] * 1.5, abs=0.01)
    phone.send("tap", at=(20, 150))
    phone.send("tap", at=(20, 150), again=True)
    phone.look(10)
    assert phone.shown["camera"] == home


def test_a_long_press_explains_a_control_without_pressing_it():
    phone = Phone(table_of("siege"))
    phone.send("hold", at=phone.app.surface.spots["Menu"].rect.centre)
    assert (phone.app.tip_showing, phone.app.dialogs) == (True, [])
    phone.send("scroll", area="panel", to=1)
    assert not phone.app.tip_showing


@pytest.mark.parametrize("game", GAMES)
def test_a_guest_reaches_nothing_of_the_hosts(game, home):
    phone = Phone(table_of(game))
    files = set(home.rglob("*"))
    for key in ("F3", "F5"):
        phone.send("key", name=key, down=True)
    assert not phone.screen.inspecting
    assert [key for key in phone.controls() if "code" in key.lower()] == []
    phone.app.router.act(Action.PAUSE)
    phone.look()
    assert set(phone.controls()) == {"dialog", "Resume", "Rules", "Settings", "Leave"}
    phone.app.change_settings(muted=True)
    phone.look()
    assert phone.shown["settings"]["muted"]
    assert set(home.rglob("*")) == files


def test_the_title_and_a_sound_say_whose_turn_it_is():
    first = Phone(table := table_of("babel"))
    second = Phone(table, 1 - first.screen.session.seats[0])
    assert (first.shown["title"], second.shown["title"]) == ("● Your turn · BABEL", "BABEL")
    table.send(next(c for c in table.match.legal() if c.keyword() == "place"))
    second.look()
    second.sounds.clear()
    table.send("pass")
    second.look()
    assert second.shown["title"].startswith("● Your turn")
    assert address(second.app.sounds["turn"]) in second.sounds


def test_settings_that_a_browser_kept_are_used_unless_they_are_spoilt():
    table = table_of("borderlines")
    assert Phone(table, settings={"volume": 0.2}).app.settings.volume == 0.2
    assert Phone(table, settings={"volume": "loud"}).app.settings.volume == 0.7


def test_a_malformed_message_is_refused():
    guest = Phone(table_of("borderlines")).guest
    for message in (
        {},
        {"type": "hello", "size": [360, 640]},
        {"type": "size", "size": [0, 10**6]},
        {"type": "tap", "at": [1e300, 0]},
        {"type": "slide", "start": [0, 0], "end": [0, 0], "factor": 0},
    ):
        with pytest.raises(msgspec.ValidationError):
            guest.receive(message)
