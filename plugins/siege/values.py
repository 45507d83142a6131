"""The shape of `rules.toml`."""

from typing import Annotated

from msgspec import Meta, Struct

from ecs import Amount, Name, unknown

KING = "king"

Few = Annotated[int, Meta(ge=0, le=1000)]
Some = Annotated[int, Meta(ge=1, le=1000)]
Radius = Annotated[int, Meta(ge=1, le=12)]
Stride = Annotated[int, Meta(ge=-12, le=12)]
Offsets = Annotated[tuple[tuple[Stride, Stride], ...], Meta(max_length=8)]
Names = Annotated[tuple[Name, ...], Meta(max_length=25)]


class Kind(Struct, frozen=True):
    """A kind of piece. With no `price` it is not sold, and with no `wave` it never attacks."""

    worth: Few
    sight: Radius
    letter: Annotated[str, Meta(pattern=r"^[a-zA-Z]?\Z")] = ""
    slides: Offsets = ()
    leaps: Offsets = ()
    steps: Offsets = ()
    strikes: Offsets = ()
    price: Amount | None = None
    limit: Amount | None = None
    wave: Some | None = None
    share: tuple[Few, Few] = (10, 10)
    art: Annotated[str, Meta(pattern=r"^[\w-]{1,60}\Z")] = "siege"

    def __post_init__(self) -> None:
        if (0, 0) in (*self.slides, *self.leaps, *self.steps, *self.strikes):
            raise ValueError("an offset of [0, 0] goes nowhere")


class Streak(Struct, frozen=True):
    step: Some
    most: Few


class Promotion(Struct, frozen=True):
    piece: Name
    captures: Few
    into: Names


class Waves(Struct, frozen=True):
    every: Some
    base: Few
    per_wave: Few
    square_over: Some
    distance: Some
    clearance: Annotated[int, Meta(ge=0, le=12)]
    heaviest_round: Some


class Enemy(Struct, frozen=True):
    wariness: Annotated[float, Meta(ge=0, le=1)]
    patience: Some


class Allies(Struct, frozen=True):
    gap: Annotated[int, Meta(ge=0, le=100)]
    wave_percent: tuple[Some, Some, Some]


class AlliedValues(Struct, frozen=True):
    allies: Allies


class Scoring(Struct, frozen=True):
    per_round: Few
    per_enemy: Few
    per_streak: Few


class Values(Struct, frozen=True):
    fog: bool
    slide: Annotated[int, Meta(ge=1, le=32)]
    placement: Radius
    milestones: tuple[Some, ...]
    #: An empty name leaves a gap.
    army: Annotated[tuple[Names, ...], Meta(max_length=25)]
    pieces: Annotated[dict[Name, Kind], Meta(max_length=64)]
    streak: Streak
    promotion: Promotion
    waves: Waves
    enemy: Enemy
    score: Scoring

    def __post_init__(self) -> None:
        for name in self.pieces:
            if not name.replace("-", "").isalnum():
                raise ValueError(f"pieces: {name!r} must be one word of letters, digits and dashes")
        army = [name for row in self.army for name in row if name]
        named = {"army": army, "promotion": [self.promotion.piece, *self.promotion.into]}
        for key, names in named.items():
            for name in names:
                if name not in self.pieces:
                    raise ValueError(f"{key}: {unknown('piece', name, self.pieces)}")
        if KING not in army:
            raise ValueError("army: it needs a king")
        if self.pieces[KING].wave is not None:
            raise ValueError("pieces.king.wave: red has no King")
