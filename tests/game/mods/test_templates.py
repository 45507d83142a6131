"""The games for two that `mods new` writes, and the boards and cards that they are made of."""

from collections import Counter

import pytest

from ecs import CardPile, InputError, Stream, Validate, let_bots_play
from ecs.core.onlooker import OnlookerView
from ecs.opening import new_match
from game.controls.actions import Action
from game.headless import Headless
from game.mods.catalog import Catalog
from game.mods.scaffold import TEMPLATES
from game.testing import play, start

ODD_CARDS = """
from ecs import CardPile, Command, SetUp, Square, SquareBoard, Table

PACK = ["spy", "kh", "2s"]


class Lay(Command, frozen=True):
    form = "lay {card} {at}"
    card: str
    at: Square

    def refusal(self, world):
        return "Keep the king." if self.card == "kh" else None

    @classmethod
    def candidates(cls, world):
        return [cls(card, (x, 0)) for card in CardPile.of(world, "hand", 0).cards for x in (0, 1)]


def register(plugin):
    plugin.table(Table(players=(2,)))
    plugin.cards(lambda world: PACK)
    plugin.board(lambda world: SquareBoard(2, 1))
    plugin.commands(Lay)
    plugin.system("deal", lambda world, _: world.spawn(CardPile("hand", PACK[:], 0)), on=SetUp)
    plugin.system("lay", lambda world, _: world.progress.finish("won", [1]), on=Lay)
"""

OWN_NAMES = """
from ecs import *


class Deck(Component): ...
class Hand(Component): ...
class Board(Component): ...


def register(plugin):
    plugin.components(Deck, Hand, Board)
    plugin.conceal(Hand, lambda world, seat, entity, hand: hand)
    plugin.system("own", lambda world, _: world.spawn(Deck(), Hand(), Board()), on=SetUp)
"""


@pytest.fixture(autouse=True)
def games(mods):
    for kind in ("duel", "cards"):
        mods("new", kind, "--kind", kind)


def lay(match, **cards):
    """Put cards on the table and in the first hand, and two of the others in the second."""
    piles = match.world.all(CardPile)
    rest = [card for pile in piles for card in pile.cards]
    for pile in piles:
        pile.cards = cards.get(pile.name, "").split() if pile.seat != 1 else []
        rest = [card for card in rest if card not in pile.cards]
    CardPile.of(match.world, "hand", 1).cards = rest[:2]


@pytest.mark.parametrize("kind", ["duel", "cards"])
def test_each_is_short_and_search_plays_it_to_the_end(kind):
    files = [file for file in (TEMPLATES / kind).iterdir() if file.is_file()]
    assert sum(len(file.read_text("utf-8").splitlines()) for file in files) <= 170
    match = start(kind, bots=["search:3", "random"])
    assert all(outcome.ok for outcome in let_bots_play(match))
    assert match.world.progress.over


@pytest.mark.parametrize("kind", ["duel", "cards", "ruleset", "code", "data"])
def test_each_state_from_first_to_last_is_its_own_scenario(mods, kind):
    is_a_mod = kind in ("code", "data")
    mods("new", "mine", "--kind", kind, *["--for", "borderlines"] * is_a_mod)
    match = start("borderlines", mods=["mine"]) if is_a_mod else start("mine")
    dice = Stream(1, kind)
    for _ in range(20 if is_a_mod else 80):
        twin = new_match(match.ruleset, seed=9, scenario=match.state())
        assert (twin.state(), twin.legal()) == (match.state(), match.legal())
        assert twin.world.progress.active == match.world.progress.active
        if match.legal():
            match.play(dice.choice(match.legal()))
    assert is_a_mod or match.world.progress.over


@pytest.mark.parametrize(
    ("kind", "scenario", "complaint"),
    [
        ("duel", {"stones": [[[9, 9], "O"]]}, r"\(9, 9\) is off the board"),
        ("ruleset", {"you": [-1, 0]}, r"\(-1, 0\) is outside the yard"),
        ("cards", {"piles": [{"name": "table", "cards": ["99h"]}]}, "one '99h' more"),
    ],
)
def test_an_impossible_scenario_is_refused(mods, kind, scenario, complaint):
    mods("new", "mine", "--kind", kind)
    with pytest.raises(InputError, match=complaint):
        start("mine", scenario=scenario)


def test_a_drop_pulls_stones_and_takes_one_that_three_touch():
    match = start("duel", values={"goal": 1})
    play(match, "drop 0,0", "drop 3,0")
    assert match.state()["stones"] == [[[2, 0], "O"], [[3, 0], "X"]]
    assert (
        match.play("drop 2,0").error == match.play("drop 4,0").error == "Drop it on an empty hex."
    )
    match = start("duel", values={"goal": 1})
    play(match, "drop 2,0", "drop 3,0", "drop 2,1", "drop -3,2", "drop 3,-1")
    assert (match.world.progress.winners, match.ruleset.scores(match.world)) == ([0], [1, 0])


def test_a_card_steals_its_number_and_its_lower_suit_and_the_last_card_doubles():
    match = start("cards")
    lay(match, table="2h 6h 5s 4s", hand="5h 1s")
    play(match, "play 5h")
    assert CardPile.of(match.world, "nest", 0).cards == ["2h", "5s"]
    assert match.undoable == 0
    play(match, str(match.legal(1)[0]))
    assert match.world.progress.over
    assert match.ruleset.scores(match.world)[0] == 2 + 5 * 2


def test_piles_hide_themselves_and_are_dealt_afresh():
    match = start("cards")
    view, held = match.view(0), CardPile.of(match.world, "hand", 1).cards
    assert CardPile.of(view, "hand", 1).cards == ["?"] * 5
    assert CardPile.of(OnlookerView(match.world), "hand", 0).cards == ["?"] * 5
    assert "Jay's hand: 5 face down" in match.ruleset.text(view)
    guesses = Counter()
    for seed in range(60):
        sample = view.sample(Stream(seed, "sample"))
        sample.world.run(Validate())
        assert sample.state(0) == match.state(0)
        guesses.update(CardPile.of(sample.world, "hand", 1).cards)
    assert set(guesses) == {*held, *CardPile.of(match.world, "deck").cards}


def test_a_card_that_is_lost_or_doubled_is_named():
    world = start("cards").world
    deck = CardPile.of(world, "deck").cards
    card = deck.pop()
    with pytest.raises(InputError, match=f"'{card}' is in no pile"):
        world.run(Validate())
    deck += [card, card]
    with pytest.raises(InputError, match=f"one '{card}' more than the pack"):
        world.run(Validate())


def test_a_mod_keeps_its_own_deck_hand_and_board(write_mod):
    for game in ("cards", "duel"):
        mod = write_mod(f"own-{game}", {"plugin.py": OWN_NAMES}, needs=[game])
        assert {"deck", "hand", "board"} < set(
            start(game, mods=[mod]).ruleset.component_names.values()
        )


def test_the_generic_view_takes_a_card_and_then_a_square_and_tells_a_loser_so(write_mod):
    game = write_mod("odd", {"plugin.py": ODD_CARDS}, kind="ruleset", api=2)
    shown = Headless(match := start(game, bots=["human", "random"]))
    assert {c.key: c.reason for c in shown.frame().controls}["kh"] == "Keep the king."
    shown.press("spy")
    shown.choose((1, 0))
    assert str(match.outcomes[-1].command) == "lay spy 1,0"
    assert "Player (you) lost Player 2 won" in shown.text()
    shown.settle()
    assert "Defeat" in shown.text()
    assert "Score" not in shown.text()
    assert "Result" not in shown.text()


def test_with_only_cards_to_pick_the_focus_starts_on_the_hand(write_mod):
    source = (
        ODD_CARDS.replace(" {at}", "").replace("    at: Square\n", "").replace(", (x, 0))", ")")
    )
    source = source.replace(" for x in (0, 1)", "").replace("plugin.board", "")
    game = write_mod("odd", {"plugin.py": source}, kind="ruleset", api=2)
    shown = Headless(match := start(game, bots=["human", "random"]))
    shown.app.devices.in_use = "gamepad"
    for action in (Action.RIGHT, Action.RIGHT, Action.CONFIRM):
        shown.act(action)
    assert match.log.lines == ["lay spy"]


@pytest.mark.parametrize("size", [(1280, 720), (480, 800)])
def test_the_whole_board_is_framed_and_a_move_can_be_taken_back(size):
    shown = Headless(match := start("duel", bots=["human", "random"]), size)
    hexes = match.ruleset.board(match.world)
    assert all(shown.screen.camera.clear.holds(*shown.pixel_of(square)) for square in hexes)
    shown.click(shown.pixel_of((-3, 3)))
    shown.settle()
    assert len(match) == 2
    shown.act(Action.UNDO)
    assert match.state()["stones"] == []


def test_both_play_by_each_device(ui, hands):
    ui.catalog.reload()
    ui.catalog.trust("duel", "cards")
    match = ui.play("duel", bots=["human", "random"])
    hands.choose((-1, 2))
    assert (str(match.outcomes[0].command), len(match)) == ("drop -1,2", 2)
    ui.assert_tidy()
    match = ui.play("cards", bots=["human", "random"])
    first, second, *_ = CardPile.of(match.world, "hand", 0).cards
    hands.press(first)
    hands.choose((int(second[0]) - 1, "cdhs".index(second[1])))
    assert [outcome.command.card for outcome in match.outcomes[::2]] == [first, second]


@pytest.mark.full
@pytest.mark.xdist_group("chromium")
@pytest.mark.parametrize("kind", ["duel", "cards"])
def test_a_phone_and_a_desktop_play_each_online_to_the_end(party, kind):
    party.host.catalog = Catalog()
    party.host.catalog.trust(kind)
    table = party.host.start(start(kind))
    first, second = (place.token for place in table.invitations.places[:2])
    players = party.join(first, name="Ana"), party.join(second, (1280, 720), touch=False, name="Bo")
    match, dice = table.match, Stream(1, "players")
    while not match.world.progress.over:
        player, before = players[match.world.progress.active], len(match)
        command = dice.choice(match.legal())
        player.catch_up()
        player.choose(command.at) if kind == "duel" else player.press(command.card)
        assert match.log.lines[before:] == [str(command)]
    winner = match.world.progress.winners[0]
    party.until(
        lambda: "Victory" in players[winner].text() and "Defeat" in players[1 - winner].text()
    )
