"""The `journey` section of `rules.toml`. A data mod can add to every mapping in it."""

from collections.abc import Collection, Iterable, Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from ecs import Name, Reader, Square, unknown
from plugins.siege_campaign.values import Few, Names, Offsets, Radius, Some, Stride, Words

#: The side of a battlefield, in squares.
SIZE = 8
#: In place of a relic or a trait: one that is drawn by lot.
ANY = "any"

Change = Annotated[int, Meta(ge=-1000, le=1000)]
Handful = Annotated[int, Meta(ge=0, le=8)]
Colour = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")]
Prose = Annotated[str, Meta(max_length=400)]
StopKind = Literal["battle", "elite", "shop", "camp", "event", "boss"]
Effect = Literal[
    # In a battle.
    "reach", "shoot", "heavy", "cleave", "quake", "daze", "again", "rally", "free", "vault",
    "wade", "steady", "cover", "thorns", "shield", "meek", "rooted",
    # By an `amount`.
    "hearts", "mend", "orders", "drills", "income",
]  # fmt: skip


class Perk(Struct, frozen=True, kw_only=True):
    name: Words
    about: Words
    sprite: Words
    effect: Effect
    amount: Stride = 1
    leaps: Offsets = ()
    strikes: Offsets = ()

    def __post_init__(self) -> None:
        if (0, 0) in (*self.leaps, *self.strikes):
            raise ValueError("an offset of [0, 0] goes nowhere")


class Trait(Perk, frozen=True, kw_only=True):
    #: The kinds that can learn it, or none for all.
    kinds: Names = ()


class Relic(Perk, frozen=True, kw_only=True):
    """It works on the whole army, or on one kind of `piece`, on `veterans`, or `on` a terrain."""

    piece: Name = ""
    veterans: bool = False
    on: Name = ""
    #: Its price: the per cent that it adds to every enemy force.
    menace: Few = 0


class Terrain(Struct, frozen=True):
    name: Words
    about: Words
    sprite: Words
    letter: Annotated[str, Meta(pattern=r"^[a-z]\Z")]
    #: The sides that can neither enter it nor slide across it.
    bars: tuple[Literal["white", "red"], ...] = ()
    drowns: bool = False
    halts: bool = False
    burns: bool = False
    grants: tuple[Effect, ...] = ()


class Barrage(Struct, frozen=True):
    """In place of a charge, it hits the `pattern` round each of several `targets`."""

    targets: Radius = 1
    pattern: Annotated[tuple[tuple[Stride, Stride], ...], Meta(max_length=32)] = ((0, 0),)
    leaves: Name = ""


class Role(Struct, frozen=True):
    """An enemy, or something of yours to protect. It moves as its `kind` of piece does."""

    name: Words
    kind: Name
    about: Words = ""
    sprite: Words = ""
    hearts: Annotated[int, Meta(ge=1, le=30)] = 1
    cost: Some = 1
    effects: tuple[Effect, ...] = ()
    leaps: Offsets = ()
    barrage: Barrage | None = None
    summons: Name = ""
    #: What it turns into when its hearts run out.
    becomes: Name = ""
    size: Annotated[int, Meta(ge=1, le=2)] = 1
    #: The goal `slay` is to kill every one of these.
    leader: bool = False
    flees: bool = False


class Objective(Struct, frozen=True):
    name: Words
    about: Words
    sprite: Words
    goal: Literal["clear", "slay", "reach", "hold", "gather", "last"]
    turns: Some
    #: There is no falling back: each turn past the last costs your King a heart.
    to_the_death: bool = False
    #: The turns to hold, marks to gather, wards that must last, or enemies that may be left.
    count: Handful = 0
    #: The kind or role that must reach a mark, and how many steps away that is.
    who: Name = "king"
    steps: Radius = 4
    wards: Annotated[tuple[Name, ...], Meta(max_length=4)] = ()
    quarry: Name = ""
    surrounded: bool = False
    #: How many times more enemies land, and the per cent of the usual force.
    landings: Few = 1000
    might: Some = 100
    #: The first act whose battles may have it. With 0 it is left to elites and bosses.
    act: Few = 1


class Battlefield(Struct, frozen=True):
    name: Words
    act: Some
    #: North first. A terrain's letter is that terrain, and its capital is so half of the time.
    rows: tuple[str, ...]


class Deal(Struct, frozen=True, omit_defaults=True):
    """One choice between battles. All that it names happens."""

    label: Words
    gold: Change = 0
    relic: Name = ""
    recruit: Name = ""
    #: Added to every enemy force until the act ends, in per cent.
    menace: Change = 0
    #: An elite must be fought.
    fight: bool = False
    #: Whom the rest befalls, among those of the kind `piece`; or else the recruit, or one `at`.
    who: Literal["all", "chosen", "veteran", "weakest"] = "all"
    piece: Name = ""
    at: Square | None = None
    hearts: Change = 0
    captures: Few = 0
    trait: Name = ""
    becomes: Name = ""
    leaves: bool = False
    #: It keeps its place in a shop, so that a second tap buys nothing else.
    sold: bool = False


class Offer(Struct, frozen=True):
    title: Words
    text: Prose
    sprite: Words
    deals: Annotated[tuple[Deal, ...], Meta(min_length=1, max_length=16)]
    #: It stays open until its last deal is picked, as a shop does.
    stays: bool = False


class Happening(Offer, frozen=True):
    #: The acts in which it may happen, or none for all.
    acts: tuple[Some, ...] = ()


class Act(Struct, frozen=True, kw_only=True):
    name: Words
    #: The picture under its map, the colour of its fields, and the colour round both.
    sprite: Words
    ground: Colour = "#3c5734"
    sky: Colour = "#1b2530"
    #: The worth of the enemies at the start, and of each landing; and the per cent more each row.
    opening: Some
    landing: Few
    growth: Few
    foes: dict[Name, Few]
    elites: Names
    bosses: Names


class Company(Struct, frozen=True):
    pieces: Annotated[tuple[Name, ...], Meta(max_length=12)]
    relics: Names = ()
    gold: Few = 0


class Terms(Struct, frozen=True):
    might: Some
    caution: Few
    vigour: Some
    retreat: Radius
    orders: Radius
    drills: Handful
    hearts: dict[Name, Radius]
    most_pieces: Annotated[int, Meta(ge=1, le=12)]
    most_traits: Radius
    honours: tuple[Some, ...]
    names: Annotated[tuple[Words, ...], Meta(min_length=1)]
    rows: Annotated[tuple[dict[StopKind, Some], ...], Meta(min_length=1, max_length=SIZE - 2)]
    pay: dict[StopKind, Few]
    prices: dict[Name, Few]
    relic_price: Few
    spoils: Offer
    camp: Offer
    shop: Offer
    armies: dict[Name, Company]
    acts: dict[Name, Act]
    terrain: dict[Name, Terrain]
    fields: dict[Name, Battlefield]
    objectives: dict[Name, Objective]
    roles: dict[Name, Role]
    traits: dict[Name, Trait]
    relics: dict[Name, Relic]
    events: dict[Name, Happening]

    def __post_init__(self) -> None:
        for key, what, names, known in self._references():
            for name in filter(None, names):
                if name not in known:
                    raise ValueError(f"{key}: {unknown(what, name, sorted(known))}")
        letters = [one.letter for one in self.terrain.values()]
        if len(set(letters)) < len(letters):
            raise ValueError("terrain: two have the same letter")
        for key, field in self.fields.items():
            if [len(row) for row in field.rows] != [SIZE] * SIZE:
                raise ValueError(f"fields.{key}: it has {SIZE} rows of {SIZE} letters")
            if "".join(field.rows).count(".") < SIZE * SIZE // 2:
                raise ValueError(f"fields.{key}: at least half of it is bare ground")
        for number, (key, act) in enumerate(self.acts.items(), start=1):
            has_field = any(field.act == number for field in self.fields.values())
            if not (has_field and act.elites and act.bosses and any(act.foes.values())):
                raise ValueError(f"acts.{key}: it needs a battlefield, foes, an elite and a boss")
        if not all(self.rows) or any("boss" in row for row in self.rows):
            raise ValueError("rows: each names some stops, and the boss comes by itself")

    def _references(self) -> Iterator[tuple[str, str, Iterable[str], Collection[str]]]:
        letters = {".", *(one.letter for one in self.terrain.values())}
        for key, field in self.fields.items():
            yield f"fields.{key}", "letter", "".join(field.rows).lower(), letters
        for key, act in self.acts.items():
            yield f"acts.{key}", "role", (*act.foes, *act.elites, *act.bosses), self.roles
        for key, role in self.roles.items():
            yield f"roles.{key}", "role", (role.summons, role.becomes), self.roles
            yield f"roles.{key}", "terrain", [(role.barrage or Barrage()).leaves], self.terrain
        for key, objective in self.objectives.items():
            yield f"objectives.{key}", "role", (*objective.wards, objective.quarry), self.roles
            yield f"objectives.{key}", "runner", [objective.who], ("king", *objective.wards)
        for key, relic in self.relics.items():
            yield f"relics.{key}", "terrain", [relic.on], self.terrain
        for key, army in self.armies.items():
            yield f"armies.{key}", "relic", army.relics, self.relics
        for key, offer in self.offers().items():
            yield key, "relic", (deal.relic for deal in offer.deals), (ANY, *self.relics)
            yield key, "trait", (deal.trait for deal in offer.deals), (ANY, *self.traits)

    def offers(self) -> dict[str, Offer]:
        events = {f"events.{key}": event for key, event in self.events.items()}
        return {"spoils": self.spoils, "camp": self.camp, "shop": self.shop, **events}


class Values(Struct, frozen=True):
    road: Literal["short", "map"]
    journey: Terms


def terms(world: Reader) -> Terms:
    return world.values(Values).journey


def on_the_map(world: Reader) -> bool:
    return world.values(Values).road == "map"
