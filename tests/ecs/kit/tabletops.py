"""Small games made of parts and phases alone."""

from typing import Annotated, Literal

from msgspec import Meta

from ecs import CardPile, Market, Move, Pick, Purse, Table, Token
from ecs.core.ruleset import Source
from ecs.core.standings import player_seats
from ecs.kit.plugin import assemble
from ecs.opening import new_match

PACK = ["axe", "bow", "cap", "cap", "die", "elm"]


class Earn(Move, frozen=True):
    count: Literal[1, 2]

    def apply(self, world, seat):
        Purse.of(world).give({"coin": self.count}, Purse.of(world, seat))


class Bid(Move, frozen=True):
    coins: Annotated[int, Meta(ge=0, le=3)]


class Grab(Move, frozen=True):
    card: Annotated[str, Pick("card", "market")]

    def apply(self, world, seat):
        CardPile.of(world, "market").move(self.card, CardPile.of(world, "hand", seat))


class Spend(Move, frozen=True):
    def why_not(self, world, seat):
        return Purse.of(world, seat).refusal(world, {"coin": 1})

    def apply(self, world, seat):
        Purse.of(world, seat).give({"coin": 1}, Purse.of(world))


def coins(world):
    return [Purse.of(world, seat)["coin"] for seat in player_seats(world)]


def game(*phases, more=lambda plugin: None, extra=(), **ending):
    def parts(world, seats):
        yield from (CardPile("deck", list(PACK)), CardPile("tip", face_up=True))
        yield from (Market(2, discards="tip"), Purse({"coin": 20}))
        yield from (part.__copy__() for part in extra)
        for seat in seats:
            yield from (Purse(seat=seat), CardPile("hand", seat=seat))

    def register(plugin):
        plugin.table(Table((3, 2, 4), ("Ada", "Bo", "Cy", "Di")))
        plugin.cards(lambda world: PACK)
        plugin.tokens(Token("coin"), Token("gem", name="gemstones"))
        plugin.parts(parts)
        plugin.phases(*phases, **ending)
        plugin.scores(coins)
        more(plugin)

    return Source("fair", register=register)


def start(source, *mods, **options):
    return new_match(assemble(source, *mods), **options)
