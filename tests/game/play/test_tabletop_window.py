"""A table that has no board, by real input: each device in the window, and a guest's phone."""

import shutil

import pytest

from ecs import CardPile
from game.storage.folders import mods_folder
from game.testing import start
from tests.game.play.test_tabletop import FAIR

pytestmark = pytest.mark.full


def test_each_device_alone_picks_a_die_and_then_a_track(ui, hands):
    shutil.copytree(FAIR, mods_folder() / "fair")
    ui.catalog.reload()
    ui.catalog.trust("fair")
    match = ui.play("fair", bots=["human", "random", "random"])
    for key in "Roll", "dice: 2", "track: race":
        hands.press(key)
    assert match.log.lines[:2] == ["roll", "run 2 race"]
    ui.assert_tidy()


@pytest.mark.xdist_group("chromium")
def test_a_guest_rolls_the_dice_and_gives_a_card_by_touch(party):
    table = party.host.start(start(FAIR, bots=["human", "human"]))
    phone = party.join(table.invitations.places[0].token, size=(360, 640), name="Ana")
    assert not phone.has("Zoom in")
    for key in "Roll", "pie-0", "seat: 1":
        phone.press(key)
    assert CardPile.of(table.match.world, "stall", 1).cards == ["pie-0"]
