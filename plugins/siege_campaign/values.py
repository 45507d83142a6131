"""The Campaign's part of `rules.toml`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ecs import Name, unknown

Few = Annotated[int, Meta(ge=0, le=1000)]
Some = Annotated[int, Meta(ge=1, le=1000)]
Radius = Annotated[int, Meta(ge=1, le=12)]
Stride = Annotated[int, Meta(ge=-12, le=12)]
Offsets = Annotated[tuple[tuple[Stride, Stride], ...], Meta(max_length=8)]
Names = Annotated[tuple[Name, ...], Meta(max_length=25)]
Words = Annotated[str, Meta(max_length=200)]

Effect = Literal[
    "reach", "pierce", "shoot", "again", "banner", "blast", "ram", "commission", "bounty",
    "wall", "ward", "mist", "net", "revenge", "rebirth", "stakes", "levy", "recruit", "haste",
    "swap", "smite", "refresh", "convert",
]  # fmt: skip
BossRule = Literal["armour", "gaze", "brood", "guards", "shells", "raising", "ban"]


class Relic(Struct, frozen=True):
    name: Words
    about: Words
    effect: Effect
    #: The kind that it works on, if it is particular to one.
    piece: Name = ""
    against: Names = ()
    amount: Radius = 1
    leaps: Offsets = ()
    strikes: Offsets = ()
    #: What it costs, in words; `surcharge` and `foes` exact it.
    price: Words = ""
    surcharge: Few = 0
    foes: Few = 0
    art: Name = "siege-campaign"

    def __post_init__(self) -> None:
        if (0, 0) in (*self.leaps, *self.strikes):
            raise ValueError("an offset of [0, 0] goes nowhere")
        if self.effect in ("levy", "recruit") and not self.piece:
            raise ValueError(f"the effect {self.effect!r} needs a piece")


class Boss(Struct, frozen=True):
    name: Words
    rule: BossRule
    about: Words
    advice: Words = ""
    #: More than is usual for its wave, or fewer.
    lives: Stride = 0
    amount: Radius = 1


class Company(Struct, frozen=True):
    """A sort of wave, which may come from wave `first` to wave `last`."""

    name: Words
    groups: Annotated[int, Meta(ge=1, le=8)]
    favours: dict[Name, Some] = {}
    first: Some = 1
    last: Some = 1000


class Army(Struct, frozen=True):
    name: Words
    about: Words
    rows: Annotated[tuple[Names, ...], Meta(max_length=25)]
    relics: Names = ()


class Scoring(Struct, frozen=True):
    wave: Few
    enemy: Few
    #: For each rank.
    victory: Few
    #: A victory scores `early` for each round that it comes before `par`.
    par: Few
    early: Few


class Terms(Struct, frozen=True):
    rank: Some
    strengths: Annotated[tuple[Some, ...], Meta(min_length=1, max_length=30)]
    might: Some
    vanguard: Some
    rounds: Some
    rout: Annotated[int, Meta(ge=0, le=99)]
    boss_every: Some
    lives: Annotated[tuple[Radius, ...], Meta(min_length=1)]
    relief_every: Some
    relief: Few
    spoils: Some
    choices: Annotated[int, Meta(ge=1, le=6)]
    caution: Annotated[float, Meta(ge=0, le=1)]
    cunning: bool
    rise: dict[Name, Few]
    score: Scoring


class Values(Struct, frozen=True):
    starting_army: Name
    campaign: Terms
    armies: dict[Name, Army]
    companies: dict[Name, Company]
    bosses: dict[Name, Boss]
    relics: dict[Name, Relic]

    def __post_init__(self) -> None:
        if self.starting_army not in self.armies:
            raise ValueError(f"starting_army: {unknown('army', self.starting_army, self.armies)}")
        for key, army in self.armies.items():
            if not any("king" in row for row in army.rows):
                raise ValueError(f"armies.{key}: it needs a king")
            for name in army.relics:
                if name not in self.relics:
                    raise ValueError(f"armies.{key}: {unknown('relic', name, self.relics)}")
        waves = len(self.campaign.strengths)
        if waves // self.campaign.boss_every > len(self.bosses):
            raise ValueError("campaign.boss_every: there are too few bosses for that")
        for wave in range(1, waves + 1):
            if not any(one.first <= wave <= one.last for one in self.companies.values()):
                raise ValueError(f"companies: none may come in wave {wave}")
