"""Who the bots are. They reason alike, and differ in what they like."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Character:
    name: str
    about: str
    #: Scales the worth of `babel`, `attack`, `muster`, `harvester`, `tower`, `wall`, `river`,
    #: `scheme` and `barter`. What is left out counts once.
    likes: Mapping[str, float]
    #: The dice that it wants.
    army: int
    #: How much of the rest of Babel the table must be able to pay for before it opens a Stage.
    caution: float
    #: The Schemes that it likes to hold.
    cards: int = 1

    def liking(self, what: str) -> float:
        return self.likes.get(what, 1.0)


CHARACTERS = (
    Character(
        "architect",
        "Lives for the tower, and is the first to open a new Stage.",
        {"babel": 2.2, "attack": 0.9, "tower": 0.8, "wall": 0.6},
        army=2,
        caution=0.6,
    ),
    Character(
        "commander",
        "Musters the largest Army, and meets the Hosts far from the gate.",
        {"attack": 1.25, "muster": 1.1, "harvester": 1.55, "babel": 1.3, "scheme": 0.5},
        army=4,
        caution=0.7,
    ),
    Character(
        "industrialist",
        "Puts a harvester in every great feature, and builds from plenty.",
        {"harvester": 1.8, "wall": 0.6, "babel": 0.8},
        army=2,
        caution=0.8,
    ),
    Character(
        "engineer",
        "Lines the Hosts' road with Towers and Walls, and lengthens the river.",
        {"tower": 1.5, "wall": 1.5, "river": 2.5, "harvester": 1.25, "babel": 1.2},
        army=2,
        caution=0.75,
    ),
    Character(
        "merchant",
        "Barters every surplus, and always has a Scheme in hand.",
        {"scheme": 2.0, "barter": 3.0, "babel": 1.3, "harvester": 1.15},
        army=2,
        caution=0.7,
        cards=2,
    ),
)
