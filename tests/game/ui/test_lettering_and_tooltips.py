import itertools

import pytest

from game.controls.actions import Action
from game.mods.art import sprite_files
from game.ui.charts import bar_chart
from game.ui.dialog import Tooltip
from game.ui.gallery import Gallery
from game.ui.geometry import Rect
from game.ui.layout import Layout, Memory, Skin
from game.ui.lettering import Font, render_line, width_of
from game.ui.marks import Words
from game.ui.theme import Theme
from game.ui.widgets import Button, Text

SKIN = Skin(Theme(), Gallery(sprite_files([])), 1, lambda _action: "Space")


def marks_of(widget, rect):
    ui = Layout(SKIN, Memory(), rect)
    widget.size(ui, rect.width)
    widget.place(ui, rect)
    return ui.marks


def words_of(widget, width):
    marks = marks_of(widget, Rect(0, 0, width, 80))
    return [mark.look.text for mark in marks if isinstance(mark.look, Words)]


def test_a_narrow_button_gives_up_its_key_and_its_icon_before_it_breaks_a_word():
    def words(width):
        return words_of(Button("Pass", print, icon="ui/flag", shortcut=Action.END_TURN), width)

    assert words(200) == ["Pass", "Space"]
    assert {tuple(words(width)) for width in range(50, 200)} == {("Pass",), ("Pass", "Space")}


@pytest.mark.parametrize(("pixels", "least_gap"), [(11, 4), (12, 5), (13.5, 5)])
def test_a_space_in_small_text_is_always_plain_to_see(pixels, least_gap):
    font, text = Font("regular", pixels), "7 pieces to move. Pick one, or end the turn."
    alpha = render_line(text, font, "#ffffff").getchannel("A")
    for space in (n for n, letter in enumerate(text) if letter == " "):
        around = range(width_of(text[: space - 1], font), width_of(text[: space + 2], font))
        inked = [alpha.crop((x, 0, x + 1, alpha.height)).getextrema()[1] > 90 for x in around]
        assert max(len(list(run)) for ink, run in itertools.groupby(inked) if not ink) >= least_gap


def test_no_bar_goes_without_a_label():
    assert words_of(bar_chart({"": 3}), 300) == ["Other", "3"]


def test_a_tooltip_stays_off_its_subject_wherever_there_is_room():
    window, words = Rect(0, 0, 700, 300), Text("word " * 80, "small")
    for x, y in itertools.product(range(0, 601, 100), range(0, 201, 50)):
        anchor = Rect(x, y, 100, 100)
        card = marks_of(Tooltip(words, anchor), window)[0].rect
        assert not card.touches(anchor)
        assert card.overlap(window) == card
