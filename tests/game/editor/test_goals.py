"""The goals that games offer in plain words."""

import pytest

from game.controls.actions import Action
from game.editor.measures import goals_of

DUEL = """
pieces = [
    { side = "white", kind = "king", at = [0, 0] },
    { side = "red", kind = "pawn", at = [9, 9] },
]
"""
JOURNEY = 'rules = { road = "map" }'
CONTINENT = 'rules = { map = "continent" }'


def test_raw_fields_are_behind_advanced(desk):
    desk.edit("siege", DUEL)
    desk.press("Goal", "Add a condition")
    assert {"Capture every enemy", "Survive", "Hold a flagged square"} <= set(desk.spots())
    assert "Lull" not in desk.spots()
    desk.press("Advanced")
    assert "Lull" in desk.spots()


@pytest.mark.parametrize(
    ("game", "mods", "offered"),
    [("siege", (), False), ("siege", ["siege-campaign"], True), ("borderlines", (), True)],
)
def test_only_a_game_that_can_be_won_offers_winning(desk, game, mods, offered):
    desk.edit(game, "", mods)
    desk.press("Goal", "Add a condition")
    assert ("Win the game" in desk.spots()) == offered


def test_the_journey_offers_no_streak_since_it_counts_none(desk):
    desk.edit("siege", JOURNEY, ["siege-campaign"])
    desk.press("Goal", "Add a condition")
    assert "Survive" in desk.spots()
    assert not any("streak" in key for key in desk.spots())


def test_words_that_the_editor_wrote_from_a_raw_field_follow_too(desk):
    terms = '[challenge]\ngoal = "Gold at least 200."\nwhen = ["gold >= 200"]'
    draft = desk.edit("borderlines", terms)
    desk.press("Goal", "Goal 1 more")
    assert draft.terms.goal == f"Hold {draft.terms.conditions[0].split()[-1]} gold."


def test_the_words_follow_the_number(desk):
    draft = desk.edit("siege", DUEL)
    desk.press("Goal", "Add a condition", "Make 3 captures", "Goal 1 more")
    desk.press("Add a condition", "Survive")
    assert (draft.terms.goal, draft.terms.after_round) == ("Make 4 captures, and survive.", 3)


@pytest.mark.parametrize(("to", "result"), [("1,0", "won"), ("0,1", "lost")])
def test_holding_a_square_is_judged_at_the_end(desk, to, result):
    draft = desk.edit("siege", DUEL)
    desk.press("Goal", "Add a condition", "Hold a flagged square")
    desk.screen.choose((1, 0))
    match = draft.start()
    match.play(f"move 0,0 {to}")
    assert match.state()["result"] is None
    for _ in range(6):
        match.play("end")
    assert match.state()["result"] == result


def test_picking_a_square_can_be_called_off(desk):
    draft = desk.edit("siege", DUEL)
    desk.press("Goal", "Add a condition", "Hold a flagged square")
    desk.act(Action.CANCEL)
    desk.screen.choose((1, 0))
    assert not draft.has_goal


@pytest.mark.parametrize(
    ("game", "text", "mods"),
    [
        ("siege", DUEL, ()),
        ("siege", DUEL, ["siege-campaign"]),
        ("siege", JOURNEY + DUEL.replace("9, 9", "7, 7"), ["siege-campaign"]),
        ("borderlines", "", ()),
        ("borderlines", CONTINENT, ["borderlines-conquest"]),
        ("babel", "hosts = [{ at = [0, -3] }]", ()),
    ],
)
def test_every_goal_on_offer_makes_a_challenge_that_can_start(desk, game, text, mods):
    draft = desk.edit(game, text, mods)
    desk.press("Goal")
    for goal in goals_of(draft):
        desk.press("Add a condition")
        begins = goal.words.partition("{}")[0]
        ends = goal.words.rpartition("{}")[2]
        desk.press(next(k for k in desk.spots() if k.startswith(begins) and k.endswith(ends)))
        if goal.on_square:
            desk.screen.choose((99, 99) if text == CONTINENT else (2, 0))
        assert (draft.has_goal, draft.complaint) == (True, None), goal.words
        desk.act(Action.UNDO)
        assert not draft.has_goal


def test_on_a_phone_the_goal_has_room_except_while_a_square_is_chosen(desk):
    desk.front_end.pixels, desk.app.devices.fingers = (360, 640), True
    desk.edit("siege", DUEL)
    desk.press("Goal")
    button = desk.spots()["Add a condition"]
    assert button.visible == button.rect
    small = desk.screen.camera.viewport
    desk.press("Add a condition", "Hold a flagged square")
    assert desk.screen.camera.viewport.height > 2 * small.height
    desk.screen.choose((1, 0))
    desk.app.refresh()
    desk.spots()
    assert desk.screen.camera.viewport == small


@pytest.mark.parametrize(
    ("mode", "brush"), [("Conquest", "Owner: Raider"), ("The Campaign", "Terrain: Bridge")]
)
def test_a_mode_is_edited_as_its_page_suggests_playing_it(desk, mode, brush):
    desk.press("Editor", mode)
    assert brush in desk.spots()
    assert "White: Gorgon" not in desk.spots()
    assert desk.screen.problem is None
