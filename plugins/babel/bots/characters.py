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
        "Adds the most pieces to Babel, and opens a new Stage most often.",
        {"babel": 2.2, "attack": 0.9, "tower": 0.8, "wall": 0.6},
        army=2,
        caution=0.6,
    ),
    Character(
        "commander",
        "Musters the largest Army, kills the most Hosts, and scorns Schemes.",
        {"attack": 1.25, "muster": 1.1, "harvester": 1.55, "babel": 1.3, "scheme": 0.5},
        army=4,
        caution=0.7,
    ),
    Character(
        "industrialist",
        "Builds a harvester more than the others do, and attacks most often.",
        {"harvester": 1.8, "wall": 0.6, "babel": 0.8},
        army=2,
        caution=0.8,
    ),
    Character(
        "engineer",
        "Builds the most Towers and Walls, and adds the fewest pieces to Babel.",
        {"tower": 1.5, "wall": 1.5, "river": 2.5, "harvester": 1.25, "babel": 1.2},
        army=2,
        caution=0.75,
    ),
    Character(
        "merchant",
        "Barters most, and buys the most Schemes: about one a game.",
        {"scheme": 2.0, "barter": 3.0, "babel": 1.3, "harvester": 1.15},
        army=2,
        caution=0.7,
        cards=2,
    ),
)
