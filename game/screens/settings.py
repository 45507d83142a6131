"""The settings screen."""

from functools import partial
from typing import Any

from game.controls.actions import DEFAULTS, Action
from game.controls.bindings import Device
from game.screens.page import Page, group, setting
from game.ui.containers import Column, Pin, Row
from game.ui.dialog import Answer, Dialog
from game.ui.inputs import Choice, Slider, Switch
from game.ui.layout import Widget
from game.ui.widgets import Button, Text

_SCALES = {scale: f"{scale:.0%}" for scale in (0.75, 0.9, 1.0, 1.15, 1.3, 1.5, 2.0)}
_SPEEDS = {0.5: "Slow", 1.0: "Normal", 1.5: "Brisk", 3.0: "Fast"}


class SettingsScreen(Page):
    title = "Settings"
    first_focus = "Full screen"

    def body(self) -> Widget:
        now = self.app.settings
        reset = partial(self.app.change_settings, keys={}, buttons={})
        full_screen = self._switch("Full screen", "full_screen")
        groups = [
            group(
                "Picture",
                full_screen if self.app.devices.can_fill_screen else None,
                self._choice("Interface scale", "interface_scale", _SCALES),
                self._choice("Animation speed", "animation_speed", _SPEEDS),
                self._switch(
                    "Reduced motion", "reduced_motion", "Nothing slides, tumbles or glides."
                ),
                self._switch(
                    "Colour-blind palette", "colour_blind", "Blue and orange, not green and red."
                ),
            ),
            group(
                "Sound",
                self._volume("Effects", "volume"),
                self._volume("Music", "music_volume"),
                self._switch("Mute", "muted"),
            ),
            group(
                "Help",
                self._switch(
                    "Explain new things", "explanations", "A card, the first time each appears."
                ),
                Button("Explain everything again", partial(self._change, "explained", []))
                if now.explained
                else None,
            ),
            group(
                "Keys and gamepad buttons",
                *map(self._binding, DEFAULTS),
                Button("Reset keys and buttons", reset),
            ),
        ]
        return Column(groups, gap=12)

    def _change(self, key: str, value: Any) -> None:
        self.app.change_settings(**{key: value})

    def _switch(self, label: str, key: str, about: str = "") -> Widget:
        switch = Switch(label, getattr(self.app.settings, key), partial(self._change, key))
        return setting(label, switch, about)

    def _choice(self, label: str, key: str, labels: dict[float, str]) -> Widget:
        value = getattr(self.app.settings, key)
        return setting(label, Choice(label, labels, value, partial(self._change, key)))

    def _volume(self, label: str, key: str) -> Widget:
        def slide(fraction: float) -> None:
            if (volume := round(fraction * 20) / 20) != getattr(self.app.settings, key):
                self._change(key, volume)
                if key == "volume":
                    self.app.sound("coin")

        now = getattr(self.app.settings, key)
        return setting(label, Slider(label, now, slide), f"{now:.0%}" if now else "Off")

    def _binding(self, action: Action) -> Widget:
        devices, label = self.app.devices, DEFAULTS[action][0]

        def button(device: Device, shown: str) -> Widget:
            listen = partial(self._listen, action, device)
            key = f"{label}: {device}"
            return Pin(Button(shown or "–", listen, icon=f"ui/{device}", key=key), width=112)

        keys, buttons = devices.keys.label(action), devices.buttons.label(action)
        return Row([Text(label, grow=1), button("keyboard", keys), button("gamepad", buttons)])

    def _listen(self, action: Action, wanted: Device) -> None:
        app = self.app
        what = "key" if wanted == "keyboard" else "gamepad button"
        dialog = Dialog(DEFAULTS[action][0], f"Press a {what} for this.", [Answer("Cancel")])

        def heard(device: Device, name: str) -> None:
            dialog.close()
            if name == "ESCAPE" and action not in (Action.CANCEL, Action.PAUSE):
                return  # People press it to back out.
            if device == wanted == "keyboard":
                app.change_settings(keys=app.devices.keys.rebound(action, name))
            elif device == wanted:
                app.change_settings(buttons=app.devices.buttons.rebound(action, name))

        app.ask(dialog)
        app.devices.capture = heard
