"""An on-screen keyboard, so that a gamepad or a touch screen can fill in a text field."""

from functools import partial

from game.ui.containers import Card, Column, Grid
from game.ui.dialog import Answer, Dialog
from game.ui.layout import Typing, Widget
from game.ui.widgets import Button, Text

_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789-.'!"


class LetterPad:
    def __init__(self, typing: Typing) -> None:
        self._typing = typing
        self._text = typing.text
        self._capitals = not typing.text

    def dialog(self) -> Dialog:
        done = Answer("Done", lambda: self._typing.change(self._text), "primary")
        answers = done, Answer("Cancel")
        return Dialog(self._typing.label, self._body, answers, width=480, focus="letter a")

    def _body(self) -> Widget:
        letters = [
            Button(shown, partial(self._add, shown), key=f"letter {letter}")
            for letter in _LETTERS
            for shown in [letter.upper() if self._capitals else letter]
        ]
        tools = [
            Button("Capitals", self._shift, selected=self._capitals),
            Button("Space", partial(self._add, " ")),
            Button("Delete", lambda: self._set(self._text[:-1])),
            Button("Clear", lambda: self._set("")),
        ]
        return Column(
            [
                Card(Text(f"{self._text[-80:]}_", "heading"), fill="background", border="line"),
                Grid(letters, columns=10, gap=4),
                Grid(tools, columns=4, gap=4),
            ]
        )

    def _shift(self) -> None:
        self._capitals = not self._capitals

    def _add(self, letter: str) -> None:
        self._set(self._text + letter)

    def _set(self, text: str) -> None:
        self._text = text[: self._typing.most]
        self._capitals = not text
