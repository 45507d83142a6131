"""A dice game with two decks and no view: how it is shown, and what is said of each slip in it."""

import re

import pytest

from ecs.basics.errors import PluginFault
from game.conformance.cases import Sample
from game.conformance.suite import Suite
from game.mods.catalog import Catalog
from game.play.tabletop.parts import initial
from game.sim.holdings import Watcher
from game.testing import play, start
from game.ui.faces import Faces
from game.ui.gallery import Gallery

REEF = """
from typing import Annotated
from ecs import *

class Gear(SheetRow):
    def face(self):
        return Face(self.name)

class Tide(SheetRow):
    def face(self):
        return Face(self.name, deck="Sea")

class Boat(Component):
    pass

class Dive(Move):
    touch = "dice"

    def apply(self, world, seat):
        tell(world, "{} finds {} {}.", seat, "2", "{} shells")

class Buy(Move):
    card: Annotated[str, Pick("card", "market")]

    def apply(self, world, seat):
        CardPile.of(world, "market").move(self.card, CardPile.of(world, "hand", seat))

def parts(world, seats):
    yield from (CardPile("deck", Gear.pack(world)), CardPile("tides", Tide.pack(world)))
    yield from (CardPile("spent", face_up=True), Market(2, discards="spent"))
    yield from (Dice([1]), Track("air", 9))
    for seat in seats:
        yield from (Purse(seat=seat), CardPile("hand", seat=seat))

def register(plugin):
    plugin.table(Table(players=(2,)))
    plugin.sheet("cards", Gear)
    plugin.sheet("tides", Tide)
    plugin.cards(Gear.pack)
    plugin.cards(Tide.pack, "tides")
    plugin.tokens(Token("shell"))
    plugin.parts(parts)
    plugin.phases(Phase("turn", [Dive, Buy]))
"""
SHEETS = {"cards.csv": "name,copies\nFins,6", "tides.csv": "name,copies\nCalm,3"}


@pytest.fixture
def reef(write_mod, home):
    def write(was="", now=""):
        assert was in REEF
        write_mod("reef", {"plugin.py": REEF.replace(was, now), **SHEETS}, kind="ruleset")
        return home / "mods" / "reef"

    return write


def test_text_can_be_told_beside_seats(reef):
    match = start(reef())
    (told,) = match.play("dive").events
    assert told.describe(match.world) == "Player finds 2 {} shells."


def test_each_pile_shows_the_back_of_its_own_pack(reef):
    faces = Faces(Gallery({}), start(reef()).world)
    backs = [faces.design("?", pile).title for pile in ("deck", "hand", "tides", "sea")]
    assert backs == ["reef", "reef", "Sea", "Sea"]


def test_a_pack_that_is_nobodys_to_have_is_not_ranked(reef):
    match = start(reef())
    watcher = Watcher(match.world, ["card"])
    watcher.look(match.play("buy fins"))
    assert watcher.holdings()["card"].titles == {"fins": "Fins"}


def test_seats_whose_names_begin_alike_have_markers_of_their_own():
    names = ["Player", "Player 2", "Ada Brook", "Player 4"]
    assert [initial(names, seat) for seat in range(4)] == ["P", "2", "A", "4"]


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        ('Purse.of(world, seat).add({"shells": 1})', "token 'shells'; did you mean 'shell'?"),
        ('Track.of(world, "airs")', "unknown track 'airs'; did you mean 'air'?"),
        ('Track.of(world, "air", seat)', "only the table has the track 'air', so give no seat"),
        ('CardPile.of(world, "hand")', "only seats have the pile 'hand', so say whose"),
        ('CardPile.of(world, "hand", 2)', "seat 2 does not have the pile 'hand'"),
        ('CardPile.of(world, "spent").move("fins", None)', "'fins' is not in the pile 'spent'"),
        ("world.one(Boat)", "there is no Boat; spawn one"),
        ('Gear.rows(world)["fin"]', "unknown row 'fin'; did you mean 'fins'?"),
        ('Gear.rows(world)["?"]', "a hidden card, '?', has no row"),
        ('tell(world, "{} finds {}.", seat, 7)', "7 is no seat"),
    ],
)
def test_a_slip_in_a_move_is_named_and_changes_nothing(reef, slip, said):
    match = start(reef("        tell(", f"        {slip}\n        tell("))
    before = match.state()
    with pytest.raises(PluginFault, match=re.escape(said)):
        match.play("dive")
    assert match.state() == before
    play(match, "buy fins")


@pytest.mark.parametrize(
    ("was", "now", "said"),
    [
        ('touch = "dice"', 'touch = "die"', "Dive.touch: unknown part 'die'; did you mean 'dice'?"),
        ('"card", "market"', '"card", "markets"', "Buy.card: unknown place 'markets'; did you"),
        ('discards="spent"', 'discards="spend"', "discards: unknown pile 'spend'; did you"),
    ],
)
def test_the_check_finds_a_name_that_is_not_on_the_table(reef, was, now, said):
    reef(was, now)
    catalog = Catalog()
    catalog.trust("reef")
    sample = Sample(games=1, commands=2, variant_commands=2, stride=4, steps_by_hand=0)
    (failure,) = Suite(catalog, "reef", sample).examine().failures
    assert said in failure.problem
