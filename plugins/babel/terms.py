"""The game's vocabulary, and how it is written for players."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, get_args

from ecs import Square, listed

Resource = Literal["food", "wood", "brick", "metal"]
Terrain = Literal["farmland", "forest", "hills", "mountain", "desert", "lake"]
BuildingKind = Literal["farmstead", "sawmill", "brickworks", "mine", "tower"]
Step = Literal["confusion", "place", "action", "wall", "hits", "bonus", "beacon", "heaven", "over"]
#: An amount of some resources.
Goods = Mapping[Resource, int]

RESOURCES: tuple[Resource, ...] = get_args(Resource)
BUILDINGS: tuple[BuildingKind, ...] = get_args(BuildingKind)
PAYS: Mapping[Terrain, Resource] = {
    "farmland": "food",
    "forest": "wood",
    "hills": "brick",
    "mountain": "metal",
}
#: Each harvester, and the terrain that it stands on.
HARVESTERS: Mapping[str, Terrain] = {
    "farmstead": "farmland",
    "sawmill": "forest",
    "brickworks": "hills",
    "mine": "mountain",
}
#: What a card looks like from behind.
HIDDEN = "hidden"

STAGE_NUMERALS = {1: "I", 2: "II", 3: "III"}
STAGE_NAMES = {1: "Foundation of Defiance", 2: "The Great Ascent", 3: "The Siege of Heaven"}
LAST_STAGE = 3


def title(name: str) -> str:
    """The printed name of a card, Host or building.

    >>> title("march-of-heaven")
    'March of Heaven'
    """
    return " ".join(word if word == "of" else word.capitalize() for word in name.split("-"))


def card_name(written: str, known: Iterable[str]) -> str:
    """The card that is meant, whether its words are parted by spaces, hyphens or underscores."""
    words = re.findall(r"[^ _-]+", written)
    return next((name for name in known if re.findall(r"[^ _-]+", name) == words), written)


def host_name(kind: str, number: int) -> str:
    return f"{title(kind)} {number}"


def square_text(at: Square) -> str:
    return f"{at[0]},{at[1]}"


def goods_text(goods: Goods) -> str:
    return listed(f"{goods[name]} {name}" for name in RESOURCES if goods.get(name)) or "nothing"
