"""Rows and controls that the editor's forms share."""

import re
from collections.abc import Callable
from functools import partial

from game.ui.containers import Column, Pin, Row
from game.ui.inputs import Field
from game.ui.layout import Memory, Widget
from game.ui.widgets import Button, Text

CONTROL_WIDTH = 170


class Numbers:
    """Makes number controls, and remembers a half-typed one, such as "-", until it is whole."""

    def __init__(self, memory: Callable[[], Memory]) -> None:
        self._memory = memory
        self._typed: tuple[str, str] | None = None

    def control(
        self,
        key: str,
        value: float,
        change: Callable[[float], object],
        least: float | None = None,
        most: float | None = None,
        *,
        whole: bool = True,
    ) -> Widget:
        def typed(text: str) -> None:
            self._typed = key, text
            if re.fullmatch(r"-?[0-9]{1,19}", text.strip()):
                change(int(text))
            elif not whole and re.fullmatch(r"-?[0-9]{0,12}\.[0-9]{1,9}", text.strip()):
                change(float(text))

        def step(by: float) -> None:
            self._typed = None
            change(round(value + by, 9))

        stride = 1 if whole or value == int(value) else 0.1
        is_typed_in = self._typed and self._typed[0] == key == self._memory().editing
        text = self._typed[1] if self._typed and is_typed_in else str(value)
        low = "It goes no lower." if least is not None and value - stride < least else None
        high = "It goes no higher." if most is not None and value + stride > most else None
        parts = [
            Button("", partial(step, -stride), icon="ui/minus", key=f"{key} less", reason=low),
            Field(key, text, typed, most=20, grow=1),
            Button("", partial(step, stride), icon="ui/plus", key=f"{key} more", reason=high),
        ]
        return Row(parts, gap=3)


def labelled(label: str, control: Widget, *after: Widget | None, at_fault: bool = False) -> Widget:
    name = Text(label, "small", "bad" if at_fault else "text", grow=1)
    return Row([name, *after, Pin(control, "end", width=CONTROL_WIDTH)], gap=4)


def sentence(
    key: str, text: object, change: Callable[[str], None], placeholder: str, most: int = 200
) -> Widget:
    field = Field(key, str(text or ""), change, placeholder=placeholder, most=most)
    return Column([Text(key, "small"), field], gap=2)


def remover(key: str, press: Callable[[], object]) -> Widget:
    return Button("", press, icon="ui/trash", style="quiet", key=f"Remove {key}", tip="Remove it")
