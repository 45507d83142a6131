"""What a seat had, was offered and took, told from its piles alone."""

import pytest

from ecs import CardPile, Command, Outcome
from ecs.turns.referee import Referee
from game.mods.catalog import Catalog
from game.mods.scaffold import new_mod
from game.sim.holdings import Watcher
from game.testing import start


class Name(Command, frozen=True):
    card: str


@pytest.fixture
def follow(home):
    """Lays out each position in turn. A pile is "NAME SEAT", and all but hands lie face up."""
    world = start(new_mod(Catalog(), "cards-game", "cards").path).world

    def lay_out(piles):
        for entity, _ in list(world.each(CardPile)):
            world.despawn(entity)
        for place, cards in piles.items():
            name, _, seat = place.partition(" ")
            hidden = name in ("deck", "hand")
            world.spawn(CardPile(name, list(cards), int(seat) if seat else None, not hidden))

    def run(piles, *moves):
        lay_out(piles)
        watcher = Watcher(world, ["card"])
        for seat, named, changes in moves:
            lay_out(piles := piles | changes)
            watcher.look(Outcome(Name(named), seat=seat))
        return [["".join(sorted(own)) for own in part] for part in watcher.holdings()["card"][:3]]

    return run


def test_a_card_that_was_played_or_discarded_still_counts(follow):
    had, offered, _ = follow(
        {"deck": "c", "hand 0": "a", "hand 1": "b", "discards": ""},
        (0, "a", {"hand 0": "c", "deck": "", "discards": "a"}),
        (1, "b", {"hand 1": "", "discards": "ab"}),
    )
    assert (had, offered) == (["ac", "b"], ["", ""])


def test_a_row_is_offered_to_whoever_moves_even_when_the_same_card_refills_it(follow):
    assert follow(
        {"deck": "dca", "row": "ab", "town 0": "", "town 1": ""},
        (0, "a", {"town 0": "a", "deck": "dc", "row": "ba"}),
        (1, "", {"town 1": "b", "deck": "d", "row": "ac"}),
    ) == [["a", "b"], ["ab", "ab"], ["a", "b"]]


def test_a_blind_draw_is_not_a_choice_of_the_copy_on_show(follow):
    assert follow(
        {"deck": "a", "row": "a", "hand 0": ""}, (0, "", {"deck": "", "hand 0": "a"})
    ) == [["a", ""], ["", ""], ["", ""]]


def test_a_card_that_is_used_as_it_is_bought_counts_and_one_swept_away_does_not(follow):
    assert follow({"row": "ab", "discards": ""}, (1, "b", {"row": "", "discards": "ab"})) == [
        ["", "b"],
        ["", "ab"],
        ["", "b"],
    ]


def test_in_a_draft_a_seat_has_only_what_it_kept(follow):
    assert follow(
        {"hand 0": "abc", "hand 1": "def", "town 0": "", "town 1": ""},
        (0, "a", {}),
        (1, "d", {"hand 0": "ef", "hand 1": "bc", "town 0": "a", "town 1": "d"}),
        (0, "e", {}),
        (1, "b", {"hand 0": "c", "hand 1": "f", "town 0": "ae", "town 1": "db"}),
    ) == [["ace", "bdf"], ["abcef", "bcdef"], ["ae", "bd"]]


def test_a_game_may_name_its_own_kinds():
    match = start("siege", mods=["siege-campaign"], bots=["greedy"])
    watcher = Watcher(match.world, ["relic"])
    for outcome in filter(None, Referee(match, 25).bot_turns()):
        watcher.look(outcome)
    [had], [offered], [taken], _ = watcher.holdings()["relic"]
    chosen = {line.removeprefix("choose ") for line in match.log.lines if "choose " in line}
    assert set() < had == taken == chosen < offered
