"""Moving a table's parts in the editor, for a game that says nothing of editing."""

import shutil
from pathlib import Path

import pytest

from ecs import CardPile, Cast, CurrentPhase, Dice, Purse, Track
from game.editor.measures import goals_of
from game.mods.scaffold import new_mod
from game.storage.folders import mods_folder

FAIR = Path(__file__).parent.parent / "play" / "fair"


@pytest.fixture
def desk(launch):
    shutil.copytree(FAIR, mods_folder() / "fair")
    desk = launch()
    desk.catalog.trust("fair")
    desk.edit("fair")
    return desk


def test_each_part_is_changed_by_touching_it_and_is_there_in_test_play(desk):
    desk.press("seat: 0", "pie-1")
    desk.press("Bram's stall", "purse: coin more", "Done")
    desk.press("seat: 1", "Add to hand", "drum-3", "Give them the turn", "Done")
    desk.press("dice: 0", "dice: 0 more", "Done", "track: race", "Bram's race more", "Done")
    world = desk.draft.start().world
    assert CardPile.of(world, "stall", 1).cards == ["pie-1"]
    assert CardPile.of(world, "hand", 1).cards == ["pie-2", "pie-3", "drum-3"]
    assert (Purse.of(world, 0)["coin"], Dice.of(world).faces) == (4, [2, 3, 5])
    assert (Track.of(world, "race", 1).at, world.progress.active) == (1, 1)


def test_a_move_is_one_step_of_undo(desk):
    before = desk.draft.text
    desk.press("seat: 0", "pie-1", "Deck", "Done", "Undo")
    assert desk.draft.text == before


def test_the_goals_on_offer_can_be_played_and_are_not_met_at_once(desk):
    goals = goals_of(desk.draft)
    assert [goal.words for goal in goals[:3]] == [
        "Win the game",
        "Score {} points",
        "Have {} cards in your hand",
    ]
    for goal in goals:
        desk.draft.put(("challenge", "when"), [goal.when])
        assert desk.draft.complaint is None, goal.when


def test_a_seat_gets_a_role_in_exchange_and_the_phase_is_chosen(launch):
    desk = launch()
    desk.catalog.trust(new_mod(desk.catalog, "harbour", "roles").id)
    before = desk.edit("harbour").preview.world.one(Cast).roles
    desk.press("Phase", "seat: 0", "Role", "Done")
    world = desk.draft.start().world
    assert world.one(Cast).roles[0] != before[0]
    assert sorted(world.one(Cast).roles) == sorted(before)
    assert world.one(CurrentPhase).name == "night"


def test_a_card_is_offered_no_place_in_the_deck_of_another_pack(launch):
    plugin = shutil.copytree(FAIR, mods_folder() / "fair") / "plugin.py"
    source = plugin.read_text().replace("from (Dice", "from (CardPile('omens', ['owl']), Dice")
    plugin.write_text(source + "    plugin.cards(lambda _: ['owl'], 'omens')\n")
    desk = launch()
    desk.catalog.trust("fair")
    desk.edit("fair")
    desk.press("seat: 0", "pie-1")
    offered = {control.label for control in desk.app.frame().controls}
    assert {"Deck", "Omens"} & offered == {"Deck"}
