"""An Xbox 360 pad with no hardware behind it, under a real pyglet `Controller`."""

from pyglet.input.base import AbsoluteAxis, Button, Controller, Device
from pyglet.input.controller import get_mapping

BUTTONS = "a b x y leftshoulder rightshoulder back start guide leftstick rightstick".split()  # noqa: SIM905


class FakePad(Device):
    def __init__(self):
        super().__init__(None, "Fake pad")
        self.buttons = {name: Button(name) for name in BUTTONS}
        self.axes = {
            name: AbsoluteAxis(name, *((0, 255) if name.endswith("z") else (-32767, 32767)))
            for name in ("x", "y", "z", "rx", "ry", "rz")
        }
        self.axes["hat_x"] = AbsoluteAxis("hat_x", -1, 1)
        self.axes["hat_y"] = AbsoluteAxis("hat_y", -1, 1, inverted=True)
        self.controller = Controller(self, get_mapping(self.get_guid()))

    def get_controls(self):
        return [*self.buttons.values(), *self.axes.values()]

    def get_guid(self):
        return "030000005e0400008e02000014010000"
