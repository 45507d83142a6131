"""The Hosts, the account of other turns, and what a phone keeps in sight."""

import pytest

from game.headless import Headless
from plugins.babel import api
from plugins.babel.view.style import plate_of
from tests.plugins.babel.positions import RICH, host, new, position, row

PHONE = 360, 640


def phone(match):
    screen = Headless(match, PHONE)
    screen.app.devices.fingers, screen.app.devices.in_use = True, "touch"
    screen.app.refresh()
    screen.settle()
    return screen


def tap(screen, square, within=(0, 0)):
    screen.app.lay_out()
    point = square[0] + within[0], square[1] + within[1]
    screen.app.router.touch.tap(screen.screen.camera.to_pixel(point))


def test_every_kind_of_host_has_a_shape_and_a_colour_of_its_own():
    plates = [plate_of(kind) for kind in new().world.values(api.Values).hosts]
    assert [len(set(each)) for each in zip(*plates, strict=True)] == [len(plates)] * 2
    assert not {plate_of(f"modded-{n}") for n in range(99)} & set(plates)


def test_hosts_are_listed_by_who_strikes_first():
    hosts = [host("0,-3"), host("0,-4", "seraph"), host("0,-1", "warded")]
    text = Headless(position("place", stage=3, hosts=hosts)).text()
    assert text.index("Warded 3 now") < text.index("Seraph 2 in 2") < text.index("Ophanim 1 in 3")


def test_the_account_tells_only_what_followed_your_turn_and_the_log_is_one_press_away():
    state = {"hosts": [host("0,-1")], "babel": [0], "leaders": [RICH, {}], "round": 4}
    state["beacons"] = [{"at": [0, -4]}]
    match = position("action", **state)
    screen = Headless(match, seats=[0])
    screen.press("Muster")
    table = screen.screen.table
    for line in (match.legal()[0], "pass", "heaven"):
        assert table.send(line).ok
    told = screen.text().partition("Since your turn")[2]
    assert "Heaven felled 1 piece of Babel and sent 1 Ophanim. Kubaba passed." in told
    assert "mustered" not in told
    screen.press("Log")
    assert "Round 5. Kubaba goes first." in screen.text()


def test_the_account_forgets_what_was_taken_back():
    match = position("place", leaders=[RICH, RICH], drawn={"terrain": "farmland"})
    screen = Headless(match)
    table = screen.screen.table
    assert table.send(match.legal()[0]).ok
    assert table.send("pass").ok
    assert table.send(match.legal()[0]).ok
    assert "passed." in screen.text().partition("Since your turn")[2]
    assert table.undo().ok
    assert table.send(match.legal()[0]).ok
    assert "passed." in screen.text().partition("Since your turn")[2]


def test_the_buyer_of_a_scheme_is_shown_it_and_company_only_on_asking():
    match = new(scenario=position("action").state(), bots=["human", "architect"])
    (screen := phone(match)).press("Scheme")
    assert api.title(api.hand(match.world, 0)[0]) in screen.text()
    match = position("action")
    (screen := phone(match)).press("Scheme")
    assert (name := api.title(api.hand(match.world, 0)[0])) not in screen.text()
    screen.press("Look")
    assert name in screen.text()


def test_on_a_phone_the_hosts_to_be_hit_come_into_sight():
    far = [host("12,0"), host("0,-4")]
    screen = phone(position("action", *row(12), me=RICH | {"army": 5}, hosts=far, seed=3))
    screen.press("Attack")
    screen.settle()
    assert len(screen.screen.view.aim.options) == 2
    assert all(screen.screen.camera.clear.holds(*screen.pixel_of(at)) for at in [(12, 0), (0, -4)])


def test_on_a_phone_a_new_step_shows_its_card_wherever_the_panel_was_scrolled():
    screen = phone(position("action", leaders=[RICH, RICH]))
    screen.app.router.touch.scroll("panel", 400)
    screen.press("Pass")
    assert "Pays" in screen.text()
    held = {"schemes": ["common-tongue"]}
    screen = phone(position("confusion", me=held, confusion="lost-ledgers"))
    assert "Confusion: Lost Ledgers" in screen.text()


def test_a_fingers_tooltip_stays_off_the_board_while_a_square_is_being_chosen():
    screen = phone(position("place", drawn={"terrain": "farmland"}))
    tap(screen, (1, 1))
    (payout,) = (m for m in screen.frame().marks if getattr(m.look, "text", "") == "+2")
    assert payout.rect.y > screen.screen.camera.viewport.bottom


@pytest.mark.parametrize("within", [(-0.3, 0), (0.3, 0)])
def test_a_tap_means_the_nearer_of_two_marks_and_a_tap_on_the_other_only_previews(within):
    match = position("hits", dice=[6], hosts=[host("0,-2"), host("0,-2") | {"bank": "ne"}])
    screen = phone(match)
    for where in ((-within[0], 0), within):
        tap(screen, (0, -2), where)
    assert not match.log.lines
    tap(screen, (0, -2), within)
    assert match.log.lines == [f"hit 6 {1 if within[0] < 0 else 2}"]


def test_a_screen_that_has_heard_nothing_shows_the_log_instead():
    match = position("place", drawn={"terrain": "farmland"}, round=3)
    screen = Headless(match)
    screen.screen.session.note("Kubaba passes.", "plain")
    screen.app.refresh()
    assert "Kubaba passes." in screen.text().partition("Since your turn")[2]
