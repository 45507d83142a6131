from typing import Annotated, Literal

from msgspec import Meta

import ecs
from ecs import CardPile, Dice, Move, Phase, Pick, Purse, Track

NAMES = "Ada", "Bram", "Cleo", "Dov", "Esme", "Finn", "Gus", "Hildegard the Bold"
CARDS = [f"{kind}-{n}" for kind in ("pie", "kite", "drum", "mask") for n in range(10)]


class Roll(Move, frozen=True):
    touch = "dice"

    def apply(self, world, seat):
        Dice.of(world).roll(world)


class Draw(Move, frozen=True):
    touch, verb = "deck", "Draw a card"

    def why_not(self, world, seat):
        return None if CardPile.of(world, "deck").cards else "The deck is empty."

    def apply(self, world, seat):
        CardPile.of(world, "deck").deal(CardPile.of(world, "hand", seat))
        world.seal()


class Run(Move, frozen=True):
    die: Annotated[int, Pick("die")]
    track: Annotated[str, Pick("track")]

    def why_not(self, world, seat):
        return "Only a 1 moves the rain." if self.track == "rain" and self.pips(world) > 1 else None

    def pips(self, world):
        return Dice.of(world).faces[self.die]

    def apply(self, world, seat):
        Track.of(world, self.track, None if self.track == "rain" else seat).advance(
            self.pips(world)
        )


class Give(Move, frozen=True):
    card: Annotated[str, Pick("card", "hand")]
    friend: Annotated[int, Pick("seat", "others")]

    def apply(self, world, seat):
        CardPile.of(world, "hand", seat).move(self.card, CardPile.of(world, "stall", self.friend))


class Bet(Move, frozen=True):
    token: Annotated[str, Pick("token", "purse")]
    amount: Annotated[int, Meta(ge=1, le=9)]

    def why_not(self, world, seat):
        return Purse.of(world, seat).refusal(world, {self.token: self.amount})

    def apply(self, world, seat):
        Purse.of(world, seat).give({self.token: self.amount}, Purse.of(world, name="pot"))


class Shout(Move, frozen=True):
    word: Literal["hooray", "boo"]


def parts(world, seats):
    yield CardPile("deck", CARDS[2 * len(seats) :])
    yield from (Dice([1, 3, 5]), Track("rain", 5), Purse({"coin": 0, "ticket": 0}, name="pot"))
    for seat in seats:
        yield CardPile("hand", CARDS[2 * seat : 2 * seat + 2], seat)
        yield CardPile("stall", [], seat, face_up=True)
        yield from (Purse({"coin": 3, "ticket": 1}, seat), Track("race", 30, seat))


def register(plugin):
    plugin.table(ecs.Table((2, 3, 4, 5, 6, 7, 8), NAMES))
    plugin.cards(lambda _: CARDS)
    plugin.faces(lambda _: {c: ecs.Face(c.replace("-", " no. ").title(), "Fun.") for c in CARDS})
    plugin.tokens(ecs.Token("coin", "#e0b04f"), ecs.Token("ticket", "#cf6a8c"))
    plugin.parts(parts)
    plugin.phases(
        Phase("roll", [Roll], "Roll the dice."),
        Phase("act", [Run, Give, Bet, Draw, Shout], "Do something.", optional=True),
        last_round=lambda world: world.progress.round >= 4,
    )
    plugin.scores(lambda world: [one.at for one in world.all(Track) if one.name == "race"])
