import itertools
import subprocess
import sys

import pytest
from PIL import ImageFont

from game.desktop.painting import paint
from game.ui.geometry import Rect
from game.ui.lettering import FONT_FILES, Font, advance, font_for, has_letter, width_of
from game.ui.marks import Box, Mark, Words

WITHOUT_PILLOW = """
import sys
sys.modules["PIL"] = None
import game.editor.screen, game.online.guest, game.screens.navigator, game.toolkit
from game.headless import Headless
from game.testing import start
for name in ("borderlines", "siege", "babel"):
    shown = Headless(match := start(name, seed=1))
    shown.settle(2)
    assert shown.screen.play(match.legal()[0])
    shown.settle(2)
    print(len(shown.text().split()))
"""


def line_of(text, font):
    whole = Rect(0, 0, width_of(text, font) + 1, font.line_height)
    return paint([Mark(Words(text, font, "#ffffff"), whole, whole)], whole).getchannel(3)


def test_every_game_is_shown_and_played_where_there_is_no_pillow():
    command = [sys.executable, "-c", WITHOUT_PILLOW]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.stderr == ""
    assert [int(words) > 20 for words in done.stdout.split()] == [True] * 3


@pytest.mark.parametrize("face", FONT_FILES)
def test_letters_are_laid_out_as_wide_as_the_font_paints_them(face):
    """If a font has changed, run build/make_advances.py."""
    typeface = ImageFont.truetype(FONT_FILES[face], 1000, layout_engine=ImageFont.Layout.BASIC)
    font = Font(face, 1000)
    for letter in map(chr, [*range(0x530), *range(0x2000, 0x2700, 3), 0x4E2D, 0x1F600]):
        if font_for(letter, font) == font and has_letter(letter, font):
            assert advance(letter, font) == typeface.getlength(letter), letter


@pytest.mark.parametrize("face", ["regular", "display"])
def test_a_name_in_any_script_is_never_boxes(face):
    font, letters = Font(face, 20), "さくら田中汉語한글שมकم😀🎲"
    drawn = {line_of(letter, font).tobytes() for letter in letters + "\u3400"}
    assert len(drawn) == len(letters) + 1
    assert line_of("\U00020000", font).tobytes() == line_of("\u3400", font).tobytes()
    assert line_of("กี", font).tobytes() != line_of("ก", font).tobytes()
    assert line_of("😀\ufe0f\u200d🎲", font).tobytes() == line_of("😀🎲", font).tobytes()


def test_each_suit_has_a_glyph_of_its_own_in_every_face():
    for face in ("regular", "bold", "display"):
        drawn = [line_of(letter, Font(face, 20)) for letter in "♠♥♦♣\U0010fff0"]
        assert len({picture.tobytes() for picture in drawn}) == 5
        assert all(picture.getbbox() for picture in drawn[:4])


@pytest.mark.parametrize(("pixels", "least_gap"), [(11, 4), (12, 5), (13.5, 5)])
def test_a_space_in_small_text_is_always_plain_to_see(pixels, least_gap):
    font, text = Font("regular", pixels), "7 pieces to move. Pick one, or end the turn."
    alpha = line_of(text, font)
    for space in (n for n, letter in enumerate(text) if letter == " "):
        around = range(width_of(text[: space - 1], font), width_of(text[: space + 2], font))
        inked = [alpha.crop((x, 0, x + 1, alpha.height)).getextrema()[1] > 90 for x in around]
        assert max(len(list(run)) for ink, run in itertools.groupby(inked) if not ink) >= least_gap


def test_the_soft_edge_of_a_letter_lies_between_its_ink_and_its_ground():
    whole = Rect(0, 0, 40, 20)
    looks = Box("#404040"), Words("Soft", Font("regular", 13), "#c0c0c0")
    picture = paint([Mark(look, whole, whole) for look in looks], whole)
    assert picture.getchannel(0).getextrema() == (0x40, 0xC0)
    assert len(picture.getcolors()) > 20


def test_a_veil_darkens_what_is_under_it_and_leaves_it_opaque():
    left, whole = Rect(0, 0, 1, 1), Rect(0, 0, 2, 1)
    picture = paint([Mark(Box("#c86400"), left, left), Mark(Box("#00000080"), whole, whole)], whole)
    assert list(picture.getdata()) == [(100, 50, 0, 255), (0, 0, 0, 128)]
