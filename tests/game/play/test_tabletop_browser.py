"""A guest's phone at a table that has no board."""

import pytest

from ecs import CardPile
from game.testing import start
from tests.game.play.test_tabletop import FAIR

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("chromium")]


def test_a_guest_rolls_the_dice_and_gives_a_card_by_touch(party):
    table = party.host.start(start(FAIR, bots=["human", "human"]))
    phone = party.join(table.invitations.places[0].token, size=(360, 640), name="Ana")
    assert not phone.has("Zoom in")
    for key in "Roll", "pie-0", "seat: 1":
        phone.press(key)
    assert CardPile.of(table.match.world, "stall", 1).cards == ["pie-0"]
