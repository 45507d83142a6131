"""Keys on any layout, buttons on any pad, and instructions for any device."""

import random

import pytest

from game.controls.actions import DEFAULTS, PANS, Action
from game.controls.bindings import ButtonBindings, KeyBindings
from game.controls.keyboard import _US, Keyboard
from game.controls.wording import worded

US = "1234567890-=qwertyuiop[]asdfghjkl;'zxcvbnm,./"
LAYOUTS = {
    "us": US,
    "french": "&é\"'(-è_çà)=azertyuiop^$qsdfghjklmùwxcvbn,;:!",
    "german": "1234567890ß´qwertzuiopü+asdfghjklöäyxcvbnm,.-",
    "dvorak": "1234567890[]',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz",
    "colemak": "1234567890-=qwfpgjluy;[]arstdhneio'zxcvbkm,./",
    "russian": "1234567890-=йцукенгшщзхъфывапролджэячсмитьбю.",
    "hebrew": "1234567890-=/'קראטוןםפ][שדגכעיחלךף,זסבהנמצתץ.",
}
PLACES = list(_US)
SHOWN = "pan-up pan-left pan-down pan-right previous switch special undo hint centre pause zoom-in"


def keys_on(layout, changes=None):
    printed = dict(zip(US, LAYOUTS.get(layout, layout), strict=True))
    return KeyBindings(changes or {}, Keyboard(printed))


@pytest.mark.parametrize(
    ("layout", "labels"),
    [
        ("us", "WASDQERZHCP="),
        ("french", "ZQSDAERWHCP="),
        ("german", "WASDQERZHCP+"),
        ("dvorak", ",AOE'.RZHCP="),
        ("colemak", "WARSQFTZHCP="),
        ("russian", "ЦФЫВЙУКЯРСЗ="),
        ("hebrew", "'ASD/ERZHCP="),
    ],
)
def test_prompts_show_what_is_on_the_players_key(layout, labels):
    keys = keys_on(layout)
    assert "".join(keys.label(Action(name)) for name in SHOWN.split()) == labels


@pytest.mark.parametrize("seed", range(30))
def test_on_any_layout_panning_keeps_its_place_and_every_action_has_a_key(seed):
    dice = random.Random(seed)
    keys = keys_on("".join(dice.sample(LAYOUTS[dice.choice(list(LAYOUTS))], len(US))))
    assert [keys.action_for(place) for place in "WSAD"] == list(PANS)
    others = [name for _, names, _ in DEFAULTS.values() for name in names if len(name) > 1]
    assert {keys.action_for(place) for place in PLACES + others} >= set(Action)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_key_can_be_bound_and_is_found_again(layout):
    for action in (Action.HINT, Action.PAN_UP):
        for place in PLACES:
            assert (
                keys_on(layout, keys_on(layout).rebound(action, place)).action_for(place) is action
            )


def test_stored_letters_still_mean_the_keys_that_type_them():
    """As version 1.0 stored them for a player who moved panning to Z Q S D."""
    stored = {"pan-up": ["Z"], "undo": ["BACKSPACE"], "pan-left": ["Q"], "previous": ["A"]}
    french = keys_on("french", stored)
    assert [french.action_for(place) for place in "WAQ"] == [
        Action.PAN_UP,
        Action.PAN_LEFT,
        Action.PREVIOUS,
    ]
    assert keys_on("german", {"hint": [" y"]}).action_for("Z") is Action.HINT
    assert keys_on("russian", {"hint": ["Y"]}).action_for("Y") is Action.HINT
    assert keys_on("us", {"hint": ["NUM_PAGE_UP"]}).action_for("NUM_9") is Action.HINT


def test_a_default_gives_way_to_a_stored_key_and_is_not_stranded():
    keys = keys_on("french", {"hint": ["Q"], "previous": ["H"]})
    assert (keys.action_for("A"), keys.action_for("Q")) == (Action.HINT, Action.PAN_LEFT)


def test_a_rebound_move_keeps_its_place_on_another_layout():
    stored = keys_on("us").rebound(Action.PAN_UP, "I")
    assert keys_on("dvorak", stored).action_for("I") is Action.PAN_UP


@pytest.mark.parametrize(
    ("family", "labels"),
    [("xbox", "A X RB"), ("playstation", "Cross Square R1"), ("switch", "B Y R")],
)
def test_buttons_are_called_what_the_pad_calls_them(family, labels):
    buttons = ButtonBindings({}, family)
    assert " ".join(map(buttons.label, (Action.CONFIRM, Action.SPECIAL, Action.NEXT))) == labels


@pytest.mark.parametrize(
    ("device", "words"),
    [
        ("mouse", "Click a tile. A right click turns it. Point at Clickton, then click."),
        ("touch", "Tap a tile. A long press turns it. Touch Clickton, then tap."),
        ("gamepad", "Pick a tile. Move to Clickton, then pick."),
        ("keyboard", "Pick a tile. Move to Clickton, then pick."),
    ],
)
def test_instructions_follow_the_device(device, words):
    written = "Click a tile. A right click turns it. Point at Clickton, then click."
    assert worded(written, device) == words
