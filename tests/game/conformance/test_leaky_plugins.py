"""The conformance suite catches each way of giving away a secret, and blames no sound game."""

import pytest

from ecs.turns.referee import Referee
from game.conformance.cases import Sample
from game.conformance.report import Promise
from game.conformance.suite import Suite
from game.mods.catalog import Catalog

# Hands are dealt, drawn from a hidden deck, and played face up with no pile to keep them in.
CARDS = """
from ecs import *

class Hand(Component):
    seat: int
    cards: list[int]

class Deck(Component):
    cards: list[int]

class Best(Index):
    def __init__(self, world):
        self.hands = world.all(Hand)

def held(world, seat=None):
    return world.all(Hand)[world.progress.active if seat is None else seat].cards

class Draw(Command, frozen=True):
    form = "draw"

    def refusal(self, world):
        return None if world.one(Deck).cards else "The deck is empty."

class Play(Command, frozen=True):
    form = "play {card}"
    card: int

    def refusal(self, world):
        return None if self.card in held(world) else "You do not hold that."

    @classmethod
    def candidates(cls, world):
        return map(cls, range(1, 21))

class Peek(Command, frozen=True):
    form = "peek"

class Drew(Event, frozen=True):
    seat: int
    card: int
    words: str = ""

    def seen_by(self, seat):
        return self if seat == self.seat else Drew(self.seat, 0)

class Dealt(Event, frozen=True):
    seat: int
    cards: list[int]

    def seen_by(self, seat): return self if seat == self.seat else None

class Played(Event, frozen=True):
    card: int

class Peeked(Event, frozen=True):
    seat: int
    cards: list[int]

    def seen_by(self, seat):
        return self if seat == self.seat else Peeked(self.seat, [])

def set_up(world, signal):
    deck = list(range(1, 21))
    world.stream("deal").shuffle(deck)
    for seat in range(signal.players):
        world.spawn(Hand(seat, [deck.pop() for _ in range(3)]))
        world.emit(Dealt(seat, list(held(world, seat))))
    world.spawn(Deck(deck))

def next_turn(world):
    world.progress.active = (world.progress.active + 1) % len(world.names)
    world.progress.round += 1
    if world.progress.round > 12:
        world.progress.finish("won", winners=[0])

def draw(world, command):
    deck = world.one(Deck).cards
    held(world).append(card := deck.pop(world.stream("draw").below(len(deck))))
    world.emit(Drew(world.progress.active, card))
    next_turn(world)

def play(world, command):
    held(world).remove(command.card)
    world.emit(Played(command.card))
    next_turn(world)

def peek(world, command):
    world.emit(Peeked(world.progress.active, list(held(world, world.progress.active - 1))))
    next_turn(world)

def own_hand(world, seat, entity, hand):
    return hand if hand.seat == seat else Hand(hand.seat, [0] * len(hand.cards))

def register(plugin):
    plugin.table(Table(players=(2, 3)))
    plugin.components(Hand, Deck)
    plugin.conceal(Hand, own_hand)
    plugin.conceal(Deck, lambda world, seat, entity, deck: Deck([0] * len(deck.cards)))
    plugin.commands(Draw, Play, Peek)
    plugin.system("set-up", set_up, on=SetUp)
    for kind, run in ((Draw, draw), (Play, play), (Peek, peek)):
        plugin.system(run.__name__, run, on=kind)
    plugin.state(lambda world: {"hands": world.all(Hand)})
    plugin.view("view:Table")
"""
VIEW = """
from game.toolkit import GameView, Text
from .plugin import held

class Table(GameView):
    def board(self, scene):
        for x, card in enumerate(held(self.world, 1)):
            scene.label(str(card), (x, 0))

    def panel(self):
        return Text(f"Total {sum(held(self.world, 0))}")
"""
# Both seats choose at once, and the choices are then shown and forgotten.
SIGNS = """
from ecs import *

class Fist(Component):
    seat: int
    sign: str = ""

class Throw(Command, frozen=True):
    form = "throw {seat} {sign}"
    seat: int
    sign: str

    def private_to(self, world):
        return self.seat

    def refusal(self, world):
        if self not in self.candidates(world) or world.all(Fist)[self.seat].sign:
            return "Not now."

    @classmethod
    def candidates(cls, world):
        return [cls(seat, sign) for seat in (0, 1) for sign in ("rock", "paper", "scissors")]

class Chose(Event, frozen=True):
    seat: int
    sign: str

class Shown(Event, frozen=True):
    signs: list[str]

def set_up(world, signal):
    world.spawn(Fist(0)), world.spawn(Fist(1))
    world.progress.shared = True

def throw(world, command):
    fists = world.all(Fist)
    fists[command.seat].sign = command.sign
    world.emit(Chose(command.seat, "something"))
    if all(fist.sign for fist in fists):
        world.emit(Shown([fist.sign for fist in fists]))
        fists[0].sign = fists[1].sign = ""
        world.progress.round += 1

def register(plugin):
    plugin.table(Table(players=(2,)))
    plugin.components(Fist)
    plugin.conceal(Fist, lambda w, me, e, f: f if f.seat == me else Fist(f.seat, f.sign and "?"))
    plugin.commands(Throw)
    plugin.system("set-up", set_up, on=SetUp)
    plugin.system("throw", throw, on=Throw)
"""
# Each seat hides a ship, which is an entity of its own, and fires at the other's.
SHIPS = """
from ecs import *

class Ship(Component):
    seat: int

class Shots(Component):
    at: list[Square]

class Hits(Index):
    def __init__(self, world):
        self.ships, self.shots = world.all(Position), world.one(Shots)

    def count(self):
        return sum(ship.at in self.shots.at for ship in self.ships)

class Sail(Command, frozen=True):
    form = "sail {x}"
    x: int

    def refusal(self, world):
        return None if self.x in range(6) else "That is off the map."

    @classmethod
    def candidates(cls, world):
        return map(cls, range(6))

class Fire(Sail, frozen=True):
    form = "fire {x}"

class Sailed(Event, frozen=True):
    to: Square | None

class Fired(Event, frozen=True):
    hits: int

def set_up(world, signal):
    for seat in (0, 1):
        world.spawn(Ship(seat), Position((world.stream("sea").below(6), seat)))
    world.spawn(Shots([]))

def sail(world, command):
    world.one(Shots).at.clear()
    world.all(Position)[world.progress.active].at = at = command.x, world.progress.active
    world.emit(Sailed(None))
    world.progress.active ^= 1

def fire(world, command):
    world.progress.active ^= 1
    world.one(Shots).at = [(command.x, world.progress.active)]
    world.emit(Fired(world.index(Hits).count()))

def register(plugin):
    plugin.table(Table(players=(2,)))
    plugin.components(Ship, Shots)
    plugin.conceal(Ship, lambda world, seat, entity, ship: ship if ship.seat == seat else None)
    plugin.commands(Sail, Fire)
    plugin.system("set-up", set_up, on=SetUp)
    plugin.system("sail", sail, on=Sail)
    plugin.system("fire", fire, on=Fire)
    plugin.state(lambda world: {"hits": world.index(Hits).count()})
"""
# Each seat moves a secret cargo from one of its boats to another.
BOATS = """
from ecs import *

class Boat(Component):
    cargo: bool = False

class Load(Command, frozen=True):
    form = "load {x}"
    x: int

    def refusal(self, world):
        return None if self.x in range(4) else "There is no such boat."

    @classmethod
    def candidates(cls, world):
        return map(cls, range(4))

class Loaded(Event, frozen=True):
    at: Square | None

def set_up(world, signal):
    for n in range(8):
        world.spawn(Boat(), Position((n % 4, n // 4)))

def load(world, command):
    at = command.x, world.progress.active
    for _, boat, place in world.pairs(Boat, Position):
        if place.at[1] == at[1]:
            boat.cargo = place.at == at
    world.emit(Loaded(None))
    world.progress.active ^= 1

def seen(world, seat, entity, boat):
    return boat if world.get(entity, Position).at[1] == seat else Boat()

def register(plugin):
    plugin.table(Table(players=(2,)))
    plugin.components(Boat)
    plugin.conceal(Boat, seen)
    plugin.commands(Load)
    plugin.system("set-up", set_up, on=SetUp)
    plugin.system("load", load, on=Load)
"""
# Only the wolf acts, and its role is a secret.
NIGHT = """
from ecs import *

class Role(Component):
    seat: int
    name: str

class Pack(Index):
    def __init__(self, world):
        self.wolves = [role.seat for role in world.all(Role) if role.name == "wolf"]

class Howl(Command, frozen=True):
    form = "howl {seat}"
    seat: int

    def private_to(self, world):
        return self.seat

    def refusal(self, world):
        return None if Role(self.seat, "wolf") in world.all(Role) else "Only a wolf howls."

    @classmethod
    def candidates(cls, world):
        return map(cls, range(3))

class Sleep(Command, frozen=True):
    form = "sleep"

def set_up(world, signal):
    wolf = world.stream("roles").below(3)
    for seat in range(3):
        world.spawn(Role(seat, "wolf" if seat == wolf else "sheep"))
    world.progress.shared = True

def dawn(world, command):
    world.progress.round += 1

def wait_for(plugin, seats):
    plugin.commands(Sleep)
    plugin.system("sleep", dawn, on=Sleep)
    plugin.table_step(Sleep, seats)

def register(plugin):
    plugin.table(Table(players=(3,)))
    plugin.components(Role)
    plugin.conceal(Role, lambda w, me, e, role: role if role.seat == me else Role(role.seat, "?"))
    plugin.system("set-up", set_up, on=SetUp)
    plugin.system("howl", dawn, on=Howl)
    plugin.commands(Howl)
"""
HOWL = "plugin.commands(Howl)"
SMALL = Sample(games=1, commands=30, variant_commands=8, stride=30, steps_by_hand=0)
DRAW_REFUSAL = '        return None if world.one(Deck).cards else "The deck is empty."'
RIVAL = "held(world, world.progress.active - 1)"


@pytest.fixture
def failures(write_mod):
    def examine(game, old="", new=""):
        assert old in game + VIEW
        files = {"plugin.py": game.replace(old, new), "view.py": VIEW.replace(old, new)}
        write_mod("duel", files, kind="ruleset")
        catalog = Catalog()
        catalog.trust("duel")
        return Suite(catalog, "duel", SMALL).examine().failures

    return examine


SOUND = {
    "boats": (BOATS,),
    "cards": (CARDS,),
    "signs": (SIGNS,),
    "ships": (SHIPS,),
    "a secret role acts alone": (NIGHT,),
    "a step waits for everybody": (NIGHT, HOWL, f"{HOWL}; wait_for(plugin, lambda w: range(3))"),
    "hands that are hidden whole": (
        CARDS.replace('plugin.view("view:Table")', ""),
        "Hand(hand.seat, [0] * len(hand.cards))",
        "None",
    ),
    "a card burnt face up": (
        CARDS,
        "    held(world).remove(",
        "    for card in world.one(Deck).cards[:1]:\n"
        "        world.emit(Played(world.one(Deck).cards.pop(0)))\n"
        "    held(world).remove(",
    ),
}
LEAKS = {
    "state": (
        CARDS,
        '"hands": world.all(Hand)',
        '"best": [max(hand.cards, default=0) for hand in world.index(Best).hands]',
        "in its state: best[",
    ),
    "legal list": (
        CARDS,
        DRAW_REFUSAL,
        f"        if sum({RIVAL}) % 2: return 'No.'\n{DRAW_REFUSAL}",
        "in its legal list",
    ),
    "refusal": (
        CARDS,
        '"You do not hold that."',
        f'"They hold it." if self.card in {RIVAL} else "Nobody holds it."',
        "in its refusals: 'play ",
    ),
    "secret of a fixed set-up": (
        SIGNS.replace("Fist(0))", "Fist(0, 'rock'))")
        .replace("Fist(1))", "Fist(1, 'paper'))")
        .replace("[self.seat].sign:", "[self.seat].sign == 'x':"),
        'return "Not now."',
        'return "Not now."\n        if world.all(Fist)[1].sign == self.sign: return "Taken."',
        "hidden from Player, that shows in its legal list",
    ),
    "drawn card": (CARDS, "else Drew(self.seat, 0)", "else self", "The event Drew tells"),
    "card in a sentence": (
        CARDS.replace("active, card))", "active, card, f'Drew the {card}.'))"),
        "Drew(self.seat, 0)",
        "Drew(self.seat, 0, self.words)",
        "that its words is 'Drew the",
    ),
    "deal": (CARDS, "self.seat else None", "self.seat else self", "The event Dealt tells"),
    "total of a hand": (
        CARDS,
        "def peek(world, command):",
        "def peek(world, command):\n    world.emit(Played(100 + sum(held(world))))",
        "the event Played tells",
    ),
    "choice": (SIGNS, '"something"', "command.sign", "fist.sign is still hidden"),
    "marked piece": (BOATS, "Loaded(None)", "Loaded(at)", "boat.cargo is still hidden"),
    "hidden move": (SHIPS, "Sailed(None)", "Sailed(at)", "position.at is still hidden"),
    "who is awaited": (
        NIGHT,
        HOWL,
        f"{HOWL}; wait_for(plugin, lambda world: world.index(Pack).wolves)",
        "in its list of who is awaited",
    ),
    "scene": (CARDS, "held(self.world, 1)", "held(self.match.view(1), 1)", "in its scene"),
    "panel": (CARDS, "held(self.world, 0)", "held(self.match.view(0), 0)", "in its panel"),
}


@pytest.mark.parametrize("game", SOUND.values(), ids=SOUND)
def test_a_sound_game_passes(failures, game):
    assert failures(*game) == []


@pytest.mark.parametrize("leak", LEAKS.values(), ids=LEAKS)
def test_it_says_what_leaked(failures, leak):
    *game, words = leak
    (failure,) = failures(*game)
    assert failure.promise is Promise.SECRETS, failure
    assert words in failure.problem


def test_it_would_catch_a_referee_that_named_the_secret_role(failures, monkeypatch):
    monkeypatch.setattr(Referee, "_awaited_as_seen", lambda self, _viewer: self.order.awaited())
    (failure,) = failures(NIGHT)
    assert "in its list of who is awaited" in failure.problem
