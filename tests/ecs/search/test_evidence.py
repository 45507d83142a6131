"""Search weighs its samples by what its seat saw, in a game that keeps its own secrets."""

from collections import Counter

import pytest

from ecs import Command, Component, SetUp, Stream, Table, tell
from ecs.core.ruleset import Source
from ecs.formats.saves import load_save, save_of
from ecs.search.belief import Belief
from ecs.turns.witness import history_of
from game.testing import play
from tests.ecs.duels import start
from tests.ecs.search.test_search import choice

#: Two raids with two seats each, and then the first seat names the spy.
TURNS = 1, 2, 2, 3, 0


class Agent(Component):
    role: str
    unmasked: bool = False


class Raid(Component):
    cards: list[str]
    turn: int = 0


class Lay(Command, frozen=True):
    """Nothing says that it is private, and yet only its sender knows the card."""

    form = "lay {card}"
    card: str

    def refusal(self, world):
        seat = world.progress.active
        may = self.card == "help" or world.all(Agent)[seat].role == "spy"
        return None if seat and may else "Not that card."

    @classmethod
    def candidates(cls, world):
        return cls("help"), cls("spoil")


class Name(Command, frozen=True):
    form = "name {seat}"
    seat: int

    def refusal(self, world):
        return "Wait for the raids." if world.progress.active else None

    @classmethod
    def candidates(cls, world):
        return map(cls, range(1, 6))


def lay(world, command):
    raid = world.one(Raid)
    raid.cards.append(command.card)
    if len(raid.cards) == 2:
        tell(world, f"{raid.cards.count('spoil')} spoiled.")
        raid.cards.clear()
    raid.turn += 1
    world.progress.active = TURNS[raid.turn]
    world.all(Agent)[5].unmasked = raid.turn > 2


def name(world, command):
    spy = [agent.role for agent in world.all(Agent)].index("spy")
    world.progress.finish("won", {*range(6)} - {spy} if command.seat == spy else [spy])


def own_role(world, seat, _entity, agent):
    return agent if agent.unmasked or world.all(Agent)[seat] is agent else Agent("?")


def guess(world, _seat, dice):
    """Its cards need not even fit its roles."""
    unknown = [agent for agent in world.all(Agent) if agent.role == "?"]
    spy = all(agent.role != "spy" for agent in world.all(Agent)) and dice.choice(unknown)
    for agent in unknown:
        agent.role = "spy" if agent is spy else "loyal"
    raid = world.one(Raid)
    raid.cards = [dice.choice(["help", "spoil"]) for _ in raid.cards]


def raids(spy, cards):
    def set_up(world, _signal):
        for seat in range(6):
            world.spawn(Agent("spy" if seat == spy else "loyal"))
        world.spawn(Raid([]))
        world.progress.active = TURNS[0]

    def register(plugin):
        plugin.table(Table(players=(6,), seats=tuple("ABCDEF"), take_backs=True))
        plugin.components(Agent, Raid)
        plugin.conceal(Agent, own_role)
        plugin.conceal(Raid, lambda *told: Raid(["?"] * len(told[-1].cards), told[-1].turn))
        plugin.resample(guess)
        plugin.commands(Lay, Name)
        plugin.system("set-up", set_up, on=SetUp)
        plugin.system("lay", lay, on=Lay)
        plugin.system("name", name, on=Name)

    match = start(Source("raids", register=register))
    play(match, *(f"lay {card}" for card in cards.split()))
    return match


def suspects(match):
    """How often each seat is the spy in the first seat's samples."""
    belief, dice = Belief(match.view(0)), Stream(1, "samples")
    list(belief.weigh(history_of(match, 0)))
    casts = (belief.deal(dice).all(Agent) for _ in range(100))
    return Counter([agent.role for agent in cast].index("spy") for cast in casts)


@pytest.mark.parametrize("player", ["search:1", "search"])
def test_it_acts_on_proof(player):
    match = raids(2, "help spoil spoil help")
    assert suspects(match) == {2: 100}
    assert choice(match, player) == "name 2"


def test_what_proves_nothing_only_shifts_the_odds():
    odds = suspects(raids(1, "spoil help help help"))
    assert set(odds) == {1, 2}
    assert odds[1] > odds[2]  # Seat 2 let a chance go by.


def test_truths_that_looked_the_same_give_the_same_samples():
    one, other = raids(1, "spoil help help help"), raids(2, "help spoil help help")
    assert suspects(one) == suspects(other)
    assert choice(one, "search:40") == choice(other, "search:40")


def test_the_evidence_is_the_same_after_a_load_or_an_undo():
    match = raids(2, "help spoil")
    assert set(suspects(match)) == {1, 2}
    play(match, "lay spoil", "lay help")
    assert set(suspects(match)) == {2}
    assert match.undo(2).ok
    play(match, "lay help", "lay help")
    loaded = load_save(match.ruleset, save_of(match))
    assert suspects(match) == suspects(loaded) == suspects(raids(2, "help spoil help help"))


def test_a_log_that_leads_elsewhere_is_no_evidence():
    match = raids(2, "help spoil spoil help")
    save = save_of(match)
    save.log[1] = "lay help"
    assert set(suspects(load_save(match.ruleset, save))) == {1, 2, 3, 4}
