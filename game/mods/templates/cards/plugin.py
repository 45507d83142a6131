from typing import Annotated, Literal, Self

from msgspec import Meta, Struct

import ecs
from ecs import CardPile, Command, Event, Reader, SetUp, World, card_label

SUITS = "cdhs"
RULES = """Play a card, and draw. It steals each card of its number and each lower card of its \
suit, for their numbers in points. But it stays on the table, as bait.
Nobody plays their last card: what you stole of its suit counts double."""


class Values(Struct):  # the keys of rules.toml
    ranks: Annotated[int, Meta(ge=5, le=13)]
    hand: Annotated[int, Meta(ge=2, le=7)]


class Scenario(Struct):  # the keys of `state`, which a scenario may set
    round: Annotated[int, Meta(ge=1, le=999)] = 1
    active: Literal[0, 1] = 0
    piles: tuple[CardPile, ...] = ()


class Play(Command, frozen=True):
    form = "play {card}"
    card: str

    def refusal(self, world: Reader) -> str | None:
        return None if self in self.candidates(world) else "Play a card that you hold, as in 7h."

    @classmethod
    def candidates(cls, world: Reader) -> list[Self]:
        return [cls(card) for card in CardPile.of(world, "hand", world.progress.active).cards]


class Played(Event, frozen=True):
    sound = "card"
    seat: int
    card: str
    stolen: list[str]

    def describe(self, world: Reader) -> str:
        loot = card_label(*self.stolen) or "nothing"
        return f"{world.names[self.seat]} plays {card_label(self.card)} and steals {loot}."


def pack(world: Reader) -> list[str]:
    return [f"{n + 1}{suit}" for suit in SUITS for n in range(world.values(Values).ranks)]


def rank(card: str) -> int:
    return int(card[:-1])


def loot(world: Reader, card: str) -> list[str]:
    table, top = CardPile.of(world, "table").cards, rank(card)
    return [one for one in table if rank(one) == top or (one[-1] == card[-1] and rank(one) < top)]


def score(world: Reader, seat: int) -> int:
    kept = CardPile.of(world, "hand", seat).cards if world.progress.over else []
    suits = {card[-1] for card in kept}
    return sum(rank(c) * (1 + (c[-1] in suits)) for c in CardPile.of(world, "nest", seat).cards)


def deal(world: World, signal: SetUp) -> None:
    deck, table = CardPile("deck", pack(world)), CardPile("table", face_up=True)
    hands = [CardPile("hand", seat=seat) for seat in (0, 1)]
    world.stream("deck").shuffle(deck.cards)
    for pile in (table, *hands):
        deck.deal(pile, 4 if pile is table else world.values(Values).hand)
    for pile in (deck, table, *hands, *(CardPile("nest", [], s, face_up=True) for s in (0, 1))):
        world.spawn(pile)
    start = signal.scenario(Scenario)
    world.progress.round, world.progress.active = start.round, start.active
    for pile in start.piles:
        CardPile.of(world, pile.name, pile.seat).cards = pile.cards
    end_at_the_last_card(world)


def play(world: World, command: Play) -> None:
    progress, me, stolen = world.progress, world.progress.active, loot(world, command.card)
    hand, table = CardPile.of(world, "hand", me), CardPile.of(world, "table")
    for card in stolen:
        table.move(card, CardPile.of(world, "nest", me))
    hand.move(command.card, table)
    CardPile.of(world, "deck").deal(hand)
    world.seal()  # a card has been seen, so this cannot be taken back
    world.emit(Played(me, command.card, stolen))
    progress.round, progress.active = progress.round + me, 1 - me
    end_at_the_last_card(world)


def end_at_the_last_card(world: World) -> None:
    progress = world.progress
    if len(CardPile.of(world, "hand", progress.active).cards) <= 1:
        for seat in (0, 1):
            CardPile.of(world, "hand", seat).face_up = progress.over = True
        lead = score(world, 0) - score(world, 1)
        progress.finish("won" if lead else "drawn", [int(lead < 0)] if lead else [])


def register(plugin: ecs.Plugin) -> None:
    plugin.table(ecs.Table(players=(2,), seats=("Pica", "Jay")))
    plugin.suggest(bots=("human", "search:300"))
    plugin.values(Values)
    plugin.scenario(Scenario)
    plugin.state(lambda world: {"round": world.progress.round, "active": world.progress.active})
    plugin.cards(pack)  # hides the deck and the hands, and deals them afresh for the search bot
    plugin.board(lambda world: ecs.SquareBoard(world.values(Values).ranks, len(SUITS)))
    plugin.commands(Play)
    plugin.system("deal", deal, on=SetUp)
    plugin.system("play", play, on=Play)
    plugin.scores(lambda world: [score(world, 0), score(world, 1)])
    plugin.rulebook(lambda _: [ecs.Chapter("How to play", [ecs.Entry("The game", RULES)])])
    plugin.view("view:Magpies")
