"""Typing in a field, with no display."""

import random

import pytest

from game.headless import Headless, NoDisplay
from game.shell.app import App
from game.shell.screen import Screen
from game.storage.settings import Settings
from game.testing import start
from game.ui.containers import Pin
from game.ui.inputs import Field
from game.ui.lettering import width_of
from game.ui.marks import Words


class Form(Screen):
    def __init__(self, text, most=24, tidy=str):
        self.front_end, self.text, self._most, self._tidy = NoDisplay(), text, most, tidy
        super().__init__(App(self.front_end, Settings()))
        self.app.push(self)
        self.router = self.app.router
        self.keys("SPACE")

    def tree(self):
        def change(text):
            self.text = self._tidy(text)

        return Pin(Field("Name", self.text, change, most=self._most))

    def keys(self, presses):
        """Capitals name keys, with ^ for Ctrl and + for Shift. Anything else is typed."""
        for press in presses.split():
            name = press.lstrip("^+")
            self.router.key_down(name, shift="+" in press, control="^" in press)
            if not name.isupper() or name == "SPACE":
                self.router.editor.typed(" " if name == "SPACE" else name)
            self.router.key_up(name)
        return self.text

    def words(self):
        (mark,) = [mark for mark in self.app.frame().marks if isinstance(mark.look, Words)]
        return mark

    def gap(self, letters):
        mark = self.words()
        return mark.rect.x + width_of(letters, mark.look.font), mark.rect.centre[1]


@pytest.mark.parametrize(
    ("presses", "text"),
    [
        ("", "old red fox"),
        ("né", "né"),
        ("DELETE", ""),
        ("LEFT x", "xold red fox"),
        ("RIGHT LEFT x", "old red foxx"),
        ("END BACKSPACE HOME DELETE", "ld red fo"),
        ("HOME BACKSPACE END DELETE", "old red fox"),
        ("END ^BACKSPACE", "old red "),
        ("HOME ^RIGHT ^+RIGHT x", "old xfox"),
        ("END +LEFT +LEFT ^X HOME ^V", "oxold red f"),
        ("END ^X", "old red fox"),
        ("END ^A x", "x"),
        ("^C END ^V +INSERT HOME x", "old red foxold red foxol"),
        ("END ESCAPE x", "old red fox"),
    ],
)
def test_keys_move_select_and_edit(presses, text):
    assert Form("old red fox").keys(presses) == text


def test_the_caret_stays_put_when_a_letter_is_refused():
    form = Form("123", tidy=lambda text: "".join(filter(str.isdigit, text)))
    assert form.keys("HOME RIGHT x 9") == "1923"


def test_a_click_places_the_caret_and_a_drag_selects():
    form = Form("old red fox")
    form.router.mouse_down(form.gap("old"), primary=True)
    form.router.mouse_up(form.gap("old"))
    assert form.keys("er") == "older red fox"
    form.router.mouse_down(form.gap("older "), primary=True)
    form.router.mouse_up(form.gap("older red"))
    assert form.keys("tan") == "older tan fox"


def test_a_held_key_repeats_until_the_focus_is_lost():
    form = Form("a" * 24)
    form.keys("END")
    form.router.key_down("BACKSPACE", shift=False, control=False)
    for _ in range(6):
        form.app.update(0.1)
    form.router.release_all()
    form.app.settle()
    assert form.text == "a" * 20


def test_the_number_pad_moves_only_without_num_lock():
    form = Form("ab")
    for num_lock, text in ((True, "4"), (False, "x")):
        form.router.key_down("NUM_4", shift=False, control=False, num_lock=num_lock)
        form.router.editor.typed(text)
    assert form.text == "x4"


def test_a_long_text_scrolls_to_keep_the_caret_in_sight():
    form, dice = Form("[" + "wi" * 5000 + "]", most=20_000), random.Random(1)
    assert form.words().look.text.endswith("wi]")
    form.keys("HOME")
    assert form.words().look.text.startswith("[wi")
    for _ in range(200):
        form.keys(dice.choice(["LEFT", "+RIGHT", "RIGHT", "END", "HOME", "mmmm", "BACKSPACE"]))
        shown, caret = form.words().look.text, form.surface.memory.caret
        assert form.text.startswith(shown, caret.first)
        assert caret.first <= caret.at <= caret.first + len(shown)


def test_a_game_does_not_say_click_to_a_pad():
    table = Headless(start("borderlines"))
    assert "Click a territory" in table.text()
    table.app.router.button("guide")
    assert "Pick a territory" in table.text()
    assert "click" not in table.text().lower()
    table.press("Trade routes")
    assert "Trade Routes: pick the first" in table.text()
