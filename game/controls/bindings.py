"""Which key or button does what: the defaults, with the player's changes over them."""

from collections.abc import Mapping, Sequence
from typing import Literal

from game.controls.actions import DEFAULTS, Action

Device = Literal["mouse", "keyboard", "gamepad", "touch"]

_SHOWN_AS = {
    "ESCAPE": "Esc",
    "EQUAL": "=",
    "MINUS": "−",
    "leftshoulder": "LB",
    "rightshoulder": "RB",
    "leftstick": "L3",
    "rightstick": "R3",
}


class Bindings:
    """The bindings of one device."""

    def __init__(self, device: Device, changes: Mapping[str, Sequence[str]]) -> None:
        self._defaults = {
            action: buttons if device == "gamepad" else keys
            for action, (_, keys, buttons) in DEFAULTS.items()
        }
        tidy = str.lower if device == "gamepad" else str.upper
        self._inputs = {
            action: [tidy(name.strip()) for name in changes.get(action.value, default)]
            for action, default in self._defaults.items()
        }

    def action_for(self, name: str) -> Action | None:
        return next((action for action, names in self._inputs.items() if name in names), None)

    def label(self, action: Action) -> str:
        names = self._inputs[action]
        return _SHOWN_AS.get(names[0], names[0].replace("_", " ").strip().title()) if names else ""

    def rebound(self, action: Action, name: str) -> dict[str, list[str]]:
        """The changes to store once `name` does `action`.

        An action that had `name` gets this one's old input in exchange, so that none is stranded.
        """
        inputs = dict(self._inputs)
        holder = self.action_for(name)
        if holder is not None and holder is not action:
            inputs[holder] = [n for n in inputs[holder] if n != name] or inputs[action][:1]
        inputs[action] = [name]
        return {a.value: names for a, names in inputs.items() if names != self._defaults[a]}
