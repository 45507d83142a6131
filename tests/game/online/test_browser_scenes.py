"""A game's last scene, in Chromium."""

import pytest

from game.testing import start
from tests.game.online.test_browser import picture_of

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("chromium")]


def test_a_phone_plays_the_last_scene_and_a_tap_skips_it(party):
    rich = dict.fromkeys(("food", "wood", "brick", "metal"), 9)
    state = {"step": "action", "first": 0, "confusion": None, "babel": [0] * 8}
    match = start("babel", scenario=state | {"leaders": [rich, {}]}, bots=["human", "merchant"])
    table = party.host.start(match)
    phone = party.join(table.invitations.places[0].token, size=(360, 640), name="Ana")
    phone.app.change_settings(animation_speed=0.5)
    phone.press("Babel")
    party.until(lambda: "that a brick" in phone.text())
    red, _, blue = picture_of(phone).getpixel((180, 60))
    assert blue > red, "the sky's shader is not drawn"
    phone.tap((180, 300))
    party.until(lambda: phone.has("Charts"))
    assert "Ana takes the glory" in phone.text()
