import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ecs import Face, Token
from game.board.camera import Area, Camera
from game.board.scene import Caption, Scene
from game.headless import Headless
from game.mods.art import sprite_files
from game.mods.catalog import Catalog
from game.mods.scaffold import new_mod
from game.screens.rulebook import Rulebook
from game.testing import start
from game.ui.containers import Column, Pin
from game.ui.dialog import Dialog
from game.ui.face_layout import gists, lay_out
from game.ui.faces import Faces
from game.ui.gallery import Gallery
from game.ui.geometry import Rect
from game.ui.marks import Box, Words
from game.ui.pieces import Sprite, icon_pieces
from game.ui.playing_card import PlayingCard, enlarged_card
from game.ui.theme import Theme
from game.ui.widgets import Button

GALLERY = Gallery(sprite_files([]))
MILL = Face("Saw Mill", "Each round, gain 2{wood}.", cost={"clay": 3}, value=7, kind="Industry")


def faces_with(*tokens):
    faces = Faces(GALLERY)
    faces.tokens = {token.id: token for token in tokens}
    return faces


FACES = faces_with(Token("wood"), Token("clay"), Token("fame", sprite="ui/star"))


def words(pieces):
    return [look.text for look, _ in pieces if isinstance(look, Words)]


def said(pieces):
    return [look.said for look, _ in pieces if isinstance(look, Sprite) and look.said]


@pytest.fixture
def market(home):
    return start(new_mod(Catalog(), "town", "market").folder)


def test_a_large_card_says_everything_and_a_small_one_what_can_be_read():
    large, small = (lay_out(FACES.design(MILL), w, round(w * 1.4), 12) for w in (300, 64))
    assert large.whole
    assert words(large.pieces) == ["Saw Mill", "Industry", "S", "7", "Each round, gain 2", ".", "3"]
    assert said(large.pieces) == ["wood", "clay"]
    assert not small.whole
    assert words(small.pieces) == ["Saw Mill", "7", "2", "3"]


TEXTS = st.lists(
    st.sampled_from(
        ["a", "Draw", "Antidisestablishment", "図書館", "Ёж", "{wood}", "2{fame}", "\n"]
    ),
    max_size=60,
).map(" ".join)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    TEXTS,
    TEXTS,
    st.dictionaries(st.sampled_from(["wood", "clay", "fame"]), st.integers(1, 1200)),
    st.sampled_from(["", 3, 120, "+2 each"]),
    st.integers(24, 400),
    st.sampled_from([1.4, 1, 0.7, 0.3]),
)
def test_whatever_it_says_stays_on_the_card_and_can_be_read(title, text, cost, value, width, shape):
    face, height = Face(title[:80], text, cost=cost, value=value, flavour="Ha."), int(width * shape)
    laid = lay_out(FACES.design(face), width, height, 12)
    lines = [(look, at) for look, at in laid.pieces if isinstance(look, Words)]
    for look, at in lines:
        assert look.font.pixels >= 12
        assert 0 <= at.x <= at.right <= width
        assert 0 <= at.centre[1] - look.font.pixels / 3 < at.centre[1] + 4 <= height
    if laid.whole:
        shown = "".join(words(laid.pieces)).replace("-", "").replace(" ", "")
        plain = text.replace("{wood}", "").replace("{fame}", "")
        assert "".join(plain.split()) in shown
        assert len(said(laid.pieces)) == text.count("{") + len(cost)


def test_tokens_of_one_colour_differ_in_shape_or_mark():
    names = [f"{letter}-good" for letter in "abcdefghijklmnop"]
    faces = faces_with(*(Token(name, "#808080") for name in names))
    icons = [faces.icon(name) for name in names]
    assert len({(icon.sprite, icon.mark) for icon in icons}) == len(names)
    assert all(icon.sprite in GALLERY for icon in icons)


def test_braces_round_what_is_no_icon_stay():
    assert FACES.wording("{nothing} {wood}").text.startswith("{nothing} ")


def test_a_games_colours_each_have_a_pattern(market):
    faces = Faces(GALLERY, market.world)
    looks = {(design.colour, design.ground) for design in map(faces.design, faces.by_card)}
    assert len(looks) == len({ground for _, ground in looks}) == 4


def test_a_scene_finds_a_face_by_itself_and_a_hidden_card_gives_nothing_away(market):
    def labels(card):
        camera = Camera((3, 60))
        scene = Scene(camera, Theme(), Area(-9, -9, 9, 9), faces=Faces(GALLERY, market.world))
        scene.card(card, (0, 0), 300 * scene.pixel)
        return [i.picture.text for i in scene.drawing().items() if isinstance(i.picture, Caption)]

    assert labels("clay-pit")[0] == "Clay Pit"
    assert labels("?") == ["Town"]


def test_one_tap_enlarges_a_small_card_and_a_second_plays_it(market):
    shown, played = Headless(market, (360, 640)), []
    shown.app.devices.fingers = True
    card = PlayingCard(MILL, lambda: played.append(1), width=60)
    shown.app.ask(Dialog("", lambda: Pin(card), []))
    for expected in [], [1]:
        assert ("Industry" in shown.text()) == bool(expected)
        shown.app.guard.comes_after()
        shown.app.router.touch.tap(shown.app.surface.spots["Saw Mill"].rect.centre)
        assert played == expected


def test_a_tap_puts_an_enlarged_card_away_and_presses_nothing_under_it(market):
    shown, pressed = Headless(market, (360, 640)), []
    shown.app.devices.fingers = True
    under = Button("Under", lambda: pressed.append(1))
    shown.app.ask(Dialog("", lambda: Column([under, PlayingCard(MILL, width=60)]), []))
    shown.app.lay_out()
    for key, enlarged in ("Saw Mill", True), ("Under", False):
        shown.app.guard.comes_after()
        shown.app.router.touch.tap(shown.app.surface.spots[key].rect.centre)
        assert ("Industry" in shown.text()) == enlarged
    assert not pressed


def test_what_does_not_fit_on_an_enlarged_card_is_under_it(market):
    shown = Headless(market, (800, 2000))
    shown.app.ask(enlarged_card(Face("Saga", "And then more. " * 60 + "Finis")))
    assert "Finis" in shown.text()


def test_the_rulebook_shows_every_card(market):
    shown = Headless(market, (1000, 6000))
    shown.app.push(Rulebook(shown.app, shown.screen.view.match, GALLERY, Theme()))
    text = shown.text()
    assert all(face.title in text for face in shown.screen.faces.by_card.values())
    assert "2 copies" in text


@pytest.mark.parametrize("size", [(108, 80), (108, 90), (96, 80)])
def test_every_squat_card_of_a_phones_market_says_what_it_makes(market, size):
    faces = Faces(GALLERY, market.world)
    for design in map(faces.design, faces.by_card):
        pieces = lay_out(design._replace(badge=None), *size, 12).pieces
        assert len(said(pieces)) == len(design.text.icons) + len(design.cost), design.title


def test_a_gist_that_is_too_long_keeps_its_end():
    text = FACES.wording("When anybody gathers {wood}, gain 2{clay} 1{fame}.")
    icons = [[icon.name for icon in gist.icons] for gist in gists(text)]
    assert icons == [["wood", "clay", "fame"], ["clay", "fame"]]


@pytest.mark.parametrize(("side", "badged"), [(20, False), (40, True)])
def test_a_count_never_hides_its_token(side, badged):
    pieces = icon_pieces(FACES.icon("fame"), Rect(0, 0, side, side), "#ffffff", 12, 14)
    assert words(pieces) == ["14"]
    assert any(isinstance(look, Box) for look, _ in pieces) == badged
