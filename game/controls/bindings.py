"""Which key or button does what: the defaults, with the player's changes over them."""

from collections.abc import Mapping, Sequence
from typing import Literal

from game.controls.actions import BY_PLACE, DEFAULTS, Action
from game.controls.gamepad import Family
from game.controls.keyboard import Keyboard

Device = Literal["mouse", "keyboard", "gamepad", "touch"]

Inputs = dict[Action, list[str]]
Changes = Mapping[str, Sequence[str]]

_KEY_LABELS = {"ESCAPE": "Esc", "-": "−"}
# For an action whose letter and whose place are both taken, as R's are on Colemak.
_SPARE_PLACES = "FGTVXBYUJKLNM"
_BUTTONS = """
    a b x y leftshoulder rightshoulder lefttrigger righttrigger back start leftstick rightstick
"""
_BUTTON_LABELS: dict[Family, str] = {
    "xbox": "A B X Y LB RB LT RT Back Start L3 R3",
    "playstation": "Cross Circle Square Triangle L1 R1 L2 R2 Share Options L3 R3",
    "switch": "B A Y X L R ZL ZR − + L3 R3",
}


class Bindings:
    """The bindings of one device. A key is known by its place, and a button as on an Xbox pad."""

    _defaults: Inputs
    _inputs: Inputs

    def action_for(self, name: str) -> Action | None:
        return next((action for action, names in self._inputs.items() if name in names), None)

    def label(self, action: Action) -> str:
        names = self._inputs[action]
        return self._label(names[0]) if names else ""

    def rebound(self, action: Action, name: str) -> dict[str, list[str]]:
        """The changes to store once `name` does `action`.

        An action that had `name` gets this one's old input in exchange, so that none is stranded.
        """
        inputs = dict(self._inputs)
        holder = self.action_for(name)
        if holder is not None and holder is not action:
            inputs[holder] = [n for n in inputs[holder] if n != name] or inputs[action][:1]
        inputs[action] = [name]
        return {
            each.value: [self._stored(each, name) for name in names]
            for each, names in inputs.items()
            if names != self._defaults[each]
        }

    def _label(self, name: str) -> str:
        return name.replace("_", " ").strip().title()

    def _stored(self, action: Action, name: str) -> str:
        return name


class ButtonBindings(Bindings):
    def __init__(self, changes: Changes, family: Family) -> None:
        self._labels = dict(zip(_BUTTONS.split(), _BUTTON_LABELS[family].split(), strict=True))
        self._defaults = {action: buttons for action, (_, _, buttons) in DEFAULTS.items()}
        self._inputs = {
            action: [name.strip().lower() for name in changes.get(action.value, default)]
            for action, default in self._defaults.items()
        }

    def _label(self, name: str) -> str:
        return self._labels.get(name) or super()._label(name)


class KeyBindings(Bindings):
    def __init__(self, changes: Changes, keyboard: Keyboard) -> None:
        self._keyboard = keyboard
        self._defaults, self._inputs = _places({}, keyboard), _places(changes, keyboard)

    def _label(self, name: str) -> str:
        cap = self._keyboard.cap(name)
        return _KEY_LABELS.get(cap or name) or cap or super()._label(name)

    def _stored(self, action: Action, name: str) -> str:
        return self._keyboard.name_of(name, by_place=action in BY_PLACE)


def _places(changes: Changes, keyboard: Keyboard) -> Inputs:
    """The player's choices come first, then moving, then the letters. No default shares a key."""
    places = {
        action: [keyboard.place_of(name.strip().upper()) for name in changes.get(action.value, ())]
        for action in DEFAULTS
    }
    taken = {place for each in places.values() for place in each}

    def give(action: Action, *choices: str) -> bool:
        free = [place for place in choices if place not in taken][:1]
        places[action] += free
        taken.update(free)
        return bool(free)

    wanted = [(a, name) for a, (_, keys, _) in DEFAULTS.items() for name in keys]
    wanted = [(action, name) for action, name in wanted if action.value not in changes]
    wanted = [(a, name) for a, name in wanted if not (a in BY_PLACE and give(a, name))]
    homeless = [
        (action, name)
        for action, name in wanted
        if not (keyboard.has(name) and give(action, keyboard.place_of(name)))
    ]
    for action, name in homeless:
        give(action, name)
    for action, _ in homeless:
        if not places[action]:
            give(action, *_SPARE_PLACES)
    # A prompt shows the first, which should be a character where the action has one.
    return {
        action: each if action.value in changes else sorted(each, key=lambda p: not keyboard.cap(p))
        for action, each in places.items()
    }
