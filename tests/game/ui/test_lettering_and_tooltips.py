import itertools

import pytest

from game.controls.actions import Action
from game.mods.art import sprite_files
from game.ui.charts import bar_chart
from game.ui.dialog import Tooltip
from game.ui.gallery import Gallery
from game.ui.geometry import Rect
from game.ui.layout import Layout, Memory, Skin
from game.ui.marks import Words
from game.ui.theme import Theme, rgba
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


def test_a_colour_is_read_in_each_of_its_forms_or_refused_by_name():
    forms = "#1a2B3c", "#1a2b3c80", "#f80", "#f808"
    read = [(26, 43, 60, 255), (26, 43, 60, 128), (255, 136, 0, 255), (255, 136, 0, 136)]
    assert list(map(rgba, forms)) == read
    for wrong in ("", "red", "#12345", "#12 456", "#gggggg"):
        with pytest.raises(ValueError, match=f"{wrong!r} is not a colour"):
            rgba(wrong)


def test_no_bar_goes_without_a_label():
    assert words_of(bar_chart({"": 3}), 300) == ["Other", "3"]


def test_a_tooltip_stays_off_its_subject_wherever_there_is_room():
    window, words = Rect(0, 0, 700, 300), Text("word " * 80, "small")
    for x, y in itertools.product(range(0, 601, 100), range(0, 201, 50)):
        anchor = Rect(x, y, 100, 100)
        card = marks_of(Tooltip(words, anchor), window)[0].rect
        assert not card.touches(anchor)
        assert card.overlap(window) == card
