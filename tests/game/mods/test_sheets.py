"""A game's cards change, and nothing that was stored is stranded."""

import pickle
from collections import Counter

import pytest

from ecs import CardPile, InputError, Stream
from ecs.core.snapshot import check_position
from ecs.formats.codes import code_of, decode_code
from ecs.formats.saves import decode_save, encode_save, save_of
from ecs.opening import new_match
from game.controls.actions import Action
from game.editor.sources import draft_of
from game.hall.hall import Hall
from game.launch import open_replay, open_save, reloaded
from game.mods.catalog import Catalog
from game.mods.lint import lint
from game.testing import start
from tests.game.screens.test_modes_and_endings import Menus

RULES = """
from typing import Annotated
import ecs
from ecs import CardPile, Pick

class Card(ecs.SheetRow, frozen=True):
    points: int = 0
    tier: int = 1
    cost: dict[str, int] = {}

class Take(ecs.Move, frozen=True):
    card: Annotated[str, Pick("card", "market")]

    def apply(self, world, seat):
        CardPile.of(world, "market").move(self.card, CardPile.of(world, "won", seat))
        CardPile.of(world, "events").deal(CardPile.of(world, "hand", seat))
        CardPile.of(world, "deck").deal(CardPile.of(world, "hand", seat))

def first(world): return Card.pack(world, tier=1)
def second(world): return Card.pack(world, tier=2)

def parts(world, seats):
    yield from (CardPile("events", second(world)), CardPile("deck", first(world)), ecs.Market(3))
    for seat in seats:
        yield from (CardPile("hand", [], seat), CardPile("won", [], seat, True))

def scores(world):
    won = [CardPile.of(world, "won", seat).cards for seat in (0, 1)]
    return [sum(Card.rows(world)[card].points for card in cards) for cards in won]

def register(plugin):
    plugin.table(ecs.Table((2,)))
    plugin.sheet("cards", Card)
    plugin.cards(first, "deck", "hand")
    plugin.cards(second, "events", "hand")
    plugin.parts(parts)
    plugin.phases(ecs.Phase("turn", [Take], "Take a card."))
    plugin.scores(scores)
"""
SHEET = """\
name,copies,points,tier,cost
Mill,4,1,1,2 wood
Inn,4,2,1,
Hall,4,3,1,
Flood,3,0,2,
Fair,3,0,2,
"""
CHANGED = SHEET.replace("Inn,4,2", "Dock,5,7").replace("Mill,4,1", "Mill,4,9")


@pytest.fixture
def fair(write_mod):
    return write_mod("fair", {"plugin.py": RULES, "cards.csv": SHEET}, kind="ruleset", api=3)


def trusting(*names):
    (catalog := Catalog()).trust("fair", *names)
    return catalog


def played(match, moves):
    dice = Stream(1, "moves")
    for _ in range(moves):
        assert match.play(dice.choice(match.legal())).ok
    return match


def stored(match):
    return decode_save(encode_save(save_of(match)).decode())


def held(match, *names):
    piles = [pile for pile in match.world.all(CardPile) if pile.name in names or not names]
    return Counter(card for pile in piles for card in pile.cards)


def cells(match, column="points"):
    return {key: row[column] for key, row in match.setup.values["cards"].items()}


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")


def test_a_save_a_code_and_a_replay_keep_the_rows_that_they_began_with(fair):
    match = played(start("fair"), 3)
    save, code = stored(match), code_of(match)
    (fair / "cards.csv").write_text(CHANGED)
    catalog = trusting()
    for twin in (open_save(catalog, save), open_save(catalog, decode_code(code))):
        assert (twin.state(), cells(twin)) == (match.state(), cells(match))
        again = new_match(twin.ruleset, values=pickle.loads(pickle.dumps(twin.setup.values)))
        assert again.state() == new_match(match.ruleset).state()
    replay = open_replay(catalog, save)
    assert (replay.problem, replay.length) == (None, 3)


def test_a_stored_table_plays_on_with_the_rows_that_it_began_with(fair):
    match, hall = played(start("fair"), 3), Hall(trusting(), serving=True)
    table_id = hall.start(match).id
    hall.close_all()
    (fair / "cards.csv").write_text(CHANGED)
    for _ in range(2):  # It is stored again under the new sheet.
        table = (hall := Hall(Catalog(), serving=True)).open(table_id)
        assert (table.match.state(), cells(table.match)) == (match.state(), cells(match))
        move = str(match.legal()[0])
        assert table.send(move).ok
        assert match.play(move).ok
        hall.close_all()


def test_a_save_opens_after_a_column_is_added_or_removed(fair):
    save = stored(start("fair"))
    edit(fair / "plugin.py", "points: int = 0", "points: int = 0\n    size: int = 1")
    edit(fair / "plugin.py", "    cost: dict[str, int] = {}\n", "")
    (fair / "cards.csv").write_text("name,size\nMill,5\n")
    (catalog := trusting()).reload()
    assert cells(open_save(catalog, save), "size") == dict.fromkeys(save.values["cards"], 1) | {
        "mill": 5
    }


@pytest.mark.parametrize("continued", [False, True])
def test_reloading_takes_up_the_changed_sheet(fair, continued):
    market = {"piles": [{"name": "market", "cards": ["mill", "inn", "inn"]}]}
    match = start("fair", scenario=market, settings=["cards.hall.points=4"])
    assert match.play("take mill").ok
    (fair / "cards.csv").write_text(CHANGED)
    match = open_save(trusting(), stored(match)) if continued else match
    fresh = reloaded(trusting(), match)
    assert held(fresh) == {"mill": 4, "dock": 5, "hall": 4, "flood": 3, "fair": 3}
    assert (held(fresh, "market").total(), held(fresh, "deck", "market")["dock"]) == (3, 5)
    assert (fresh.state()["score"], cells(fresh)["hall"]) == (9, 3 if continued else 4)


def test_f5_explains_a_bad_cell_and_takes_up_the_mended_sheet(fair):
    menus = Menus(trusting())
    menus.go.play(match := start("fair"))

    def press_f5(sheet):
        (fair / "cards.csv").write_text(sheet)
        menus.app.router.key_down("F5", shift=False, control=False)
        menus.app.router.key_up("F5")

    press_f5(CHANGED.replace("Dock,5,7", "Dock,5,lots"))
    assert "row 3, column C (points)" in menus.text()
    menus.app.router.act(Action.CANCEL)
    assert held(menus.match) == held(match)
    press_f5(CHANGED)
    assert (held(menus.match)["dock"], held(menus.match)["inn"]) == (5, 0)
    menus.app.quit()


def test_set_changes_a_cell_or_the_whole_sheet(fair, tmp_path):
    settings = ["Cards.Mill.Points=5", "cards.mill.cost=clay clay", "cards.inn.cost.wool=1"]
    match = start("fair", settings=[*settings, "cards.hall=none"])
    assert cells(match) == {"mill": 5, "inn": 2, "flood": 0, "fair": 0}
    assert list(cells(match, "cost").values())[:2] == [{"clay": 2}, {"wool": 1}]
    assert draft_of(trusting(), match).start().setup.values == match.setup.values
    (tmp_path / "other.csv").write_text(CHANGED)
    other = start("fair", settings=[f"cards={tmp_path / 'other.csv'}", "cards.dock.copies=1"])
    assert held(other) == {"mill": 4, "dock": 1, "hall": 4, "flood": 3, "fair": 3}


@pytest.mark.parametrize(
    ("setting", "complaint"),
    [
        ("cards.mil.points=1", "unknown row 'mil'; did you mean 'mill'"),
        ("cards.mill.pionts=1", r"cards\.mill: unknown column 'pionts'; did you mean 'points'"),
        ("cards.mill.points=lots", r"cards\.mill\.points: write a whole number"),
        ("cards.mill.copies=10000", "limit of 10,000"),
        ("cards.mill.id=inn", "its id is its key"),
        ("cards.mill=3", "name a column too"),
        ("cards={mil={points=1}}", "did you mean 'mill'.*give it a name"),
        ("cards=absent.csv", "cannot read absent.csv"),
    ],
)
def test_a_bad_setting_names_its_cell(fair, setting, complaint):
    with pytest.raises(InputError, match=complaint):
        start("fair", settings=[setting])


def test_a_data_mod_changes_and_adds_rows_by_a_sheet_or_by_its_rules(fair, mods, home):
    assert mods("new", "more", "--kind", "data", "--for", "fair")[0] == 0
    more = home / "mods/more"
    assert cells(start("fair", mods=["more"]), "copies")["mill"] == 5
    with (more / "cards.csv").open("a") as sheet:
        sheet.write("mill,,,,,clay\n,Dock,2,7\n")
    (more / "rules.toml").write_text('[cards]\ninn.points = 6\nwell = { name = "Well" }')
    match = start("fair", mods=["more"])
    assert cells(match) == cells(start("fair")) | {"inn": 6, "dock": 7, "well": 0}
    assert (cells(match, "cost")["mill"], held(match)["dock"]) == ({"clay": 1}, 2)
    (more / "cards.csv").rename(more / "card.csv")
    (more / "~$cards.xlsx").touch()
    catalog = trusting()
    assert lint(catalog, catalog.mods["more"]) == [
        "more/card.csv: nothing reads this; did you mean 'cards.csv'?"
    ]


def test_a_missing_sheet_is_named(fair):
    (fair / "cards.csv").rename(fair / "cards.xls")
    with pytest.raises(InputError, match=r"fair: its folder has no cards\.csv.*save cards\.xls "):
        start("fair")


def test_samples_keep_each_pack_to_its_own_piles(fair):
    match, hands = played(start("fair"), 4), set()
    for seed in range(30):
        sample = match.view(0).sample(Stream(seed, "sample"))
        check_position(sample.world)
        assert held(sample, "events").keys() <= {"flood", "fair"}
        assert held(sample, "deck").keys() <= {"mill", "inn", "hall"}
        hands.add(tuple(CardPile.of(sample.world, "hand", 1).cards))
    assert len(hands) > 20
    with pytest.raises(InputError, match="'flood' is in 'deck'"):
        start("fair", scenario={"piles": [{"name": "deck", "cards": ["flood"]}]})


@pytest.mark.parametrize("suits", ["cdhsx", "cdh"])
def test_a_save_opens_whole_after_a_pack_in_code_has_changed(mods, home, suits):
    mods("new", "magpies", "--kind", "cards")
    match = played(start("magpies"), 6)
    edit(home / "mods/magpies/plugin.py", '"cdhs"', f'"{suits}"')
    (catalog := trusting("magpies")).reload()
    twin = open_save(catalog, stored(match))
    assert (twin.state(), open_replay(catalog, stored(match)).problem) == (match.state(), None)
    assert held(twin.view(0).sample(Stream(1, "sample"))) == held(match)
    assert open_replay(catalog, stored(played(twin, 2))).problem is None
    assert {card[-1] for card in held(reloaded(catalog, twin))} == set(suits)


def test_a_card_that_the_rules_no_longer_know_leaves_a_saved_game(mods, home):
    mods("new", "magpies", "--kind", "cards")
    save = stored(match := played(start("magpies"), 2))
    file = home / "mods/magpies/plugin.py"
    edit(file, "Values).ranks)]", 'Values).ranks) if n or suit != "c"]')
    edit(file, "int(card[:-1])", '{} [card] if card == "1c" else int(card[:-1])')
    (catalog := trusting("magpies")).reload()
    assert held(match) - held(played(open_save(catalog, save), 4)) == {"1c": 1}
