from typing import Annotated, Literal

from msgspec import Struct

import ecs
from ecs import Amount, CardPile, Move, Pick, Purse, Reader, World

Good = Literal["wood", "clay", "wool", "iron"]
GOODS = {"wood": "#4f9d55", "clay": "#cf6a3c", "wool": "#9a6fd0", "iron": "#4a86c5"}


class Values(Struct):  # the keys of rules.toml
    goal: Amount
    rounds: Amount
    market: Amount
    bank: Amount
    plans: Amount


class Card(ecs.SheetRow, frozen=True):  # the columns of cards.csv, after id, name and copies
    trade: Good
    cost: dict[Good, Amount]
    makes: dict[Literal[Good, "fame"], Amount] = {}  # noqa: RUF012
    points: Amount = 0
    art: str = ""

    def face(self) -> ecs.Face:
        gains = " ".join(f"{count}{{{token}}}" for token, count in self.makes.items())
        text = f"When anybody gathers {{{self.trade}}}, gain {gains}." if gains else "A landmark."
        return ecs.Face(
            self.name, text, art=self.art, cost=self.cost, value=self.points, colour=self.trade
        )


class Gather(Move, frozen=True):
    good: Annotated[str, Pick("token", "bank")]

    def apply(self, world: World, seat: int) -> None:
        taken = Purse.of(world).give({self.good: 2}, Purse.of(world, seat))[self.good]
        order = *range(seat, len(world.names)), *range(seat)  # the bank may run dry
        works = [(n, card) for n in order for card in town(world, n) if card.trade == self.good]
        for owner, card in works:
            Purse.of(world).give(card.makes, Purse.of(world, owner))
            Purse.of(world, owner).add({"fame": card.makes.get("fame", 0)})
        also = " Workshops pay {}." if works else ""
        ecs.tell(world, f"{{}} gathers {taken} {self.good}.{also}", seat, dict(works).keys())


class Build(Move, frozen=True):
    card: Annotated[str, Pick("card", "market", "plans")]

    def why_not(self, world: Reader, seat: int) -> str | None:
        return Purse.of(world, seat).refusal(world, Card.rows(world)[self.card].cost)

    def apply(self, world: World, seat: int) -> None:
        card, plans = Card.rows(world)[self.card], CardPile.of(world, "plans", seat)
        Purse.of(world, seat).give(card.cost, Purse.of(world))
        source = plans if self.card in plans.cards else CardPile.of(world, "market")
        source.move(self.card, CardPile.of(world, "town", seat))
        ecs.tell(world, f"{{}} builds the {card.name}.", seat)


class Plan(Move, frozen=True):
    card: Annotated[str, Pick("card", "market")]

    def why_not(self, world: Reader, seat: int) -> str | None:
        full = len(CardPile.of(world, "plans", seat).cards) >= world.values(Values).plans
        return "Build one of your plans first." if full else None

    def apply(self, world: World, seat: int) -> None:
        card = Card.rows(world)[self.card]
        CardPile.of(world, "market").move(self.card, CardPile.of(world, "plans", seat))
        Purse.of(world).give({card.trade: 1}, Purse.of(world, seat))
        ecs.tell(world, f"{{}} plans the {card.name}.", seat)


def parts(world: Reader, seats: range) -> list[ecs.Component]:
    rules = world.values(Values)
    bank = Purse(dict.fromkeys(GOODS, rules.bank * len(seats)))
    own = [(Purse({}, n), CardPile("plans", [], n), CardPile("town", [], n, True)) for n in seats]
    return [CardPile("deck", Card.pack(world)), ecs.Market(rules.market), bank, *sum(own, ())]


def town(world: Reader, seat: int) -> list[Card]:
    return [Card.rows(world)[card] for card in CardPile.of(world, "town", seat).cards]


def scores(world: Reader) -> list[int]:
    built = [sum(card.points for card in town(world, seat)) for seat in range(len(world.names))]
    return [points + Purse.of(world, seat)["fame"] for seat, points in enumerate(built)]


def builder(view: ecs.SeatView, dice: ecs.Stream) -> ecs.Command:
    def liking(move: ecs.Command) -> float:
        if isinstance(move, Build):  # the dearest card that it can pay for
            return 100 + sum(Card.rows(view)[move.card].cost.values())
        if isinstance(move, Gather):  # its own trades, and what it is short of
            mine = sum(card.trade == move.good for card in town(view, view.seat))
            return mine - Purse.of(view, view.seat)[move.good] / 2
        return -100

    return max(view.legal(), key=lambda move: liking(move) + dice.fraction())


def register(plugin: ecs.Plugin) -> None:
    def ending(world: Reader) -> bool:
        rules = world.values(Values)
        return max(scores(world)) >= rules.goal or world.progress.round >= rules.rounds

    plugin.table(ecs.Table((2, 3, 4), ("Alder", "Brook", "Carr", "Dell"), bots=("builder",)))
    plugin.values(Values)
    plugin.sheet("cards", Card)
    plugin.cards(Card.pack)
    plugin.tokens(*(ecs.Token(t, GOODS.get(t, "#d9a432"), f"ui/{t}") for t in [*GOODS, "fame"]))
    plugin.parts(parts)
    turn = ecs.Phase("turn", [Gather, Build, Plan], "Gather a good, or build or plan a card.")
    plugin.phases(turn, last_round=ending, tie_break=lambda world, seat: -len(town(world, seat)))
    plugin.scores(scores)
    plugin.bot("builder", builder, "Builds the dearest card that it can.")
    plugin.suggest(bots=("human", "builder"))
