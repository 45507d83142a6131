"""The fixed map: twelve named lands on a 4×3 grid, numbered in name order."""

from typing import Literal, NamedTuple

from msgspec.structs import astuple

from ecs import Event, Square

Owner = Literal["player", "neutral", "enemy"]
Terrain = Literal["plains", "forest", "mountain"]

TERRAINS: tuple[Terrain, ...] = ("plains", "forest", "mountain")
COLUMNS, ROWS = 4, 3
CAPITAL = 0
#: From the centre of one land to the next, on the map.
PITCH = 1.22, 1.0


class Land(NamedTuple):
    name: str
    owner: Owner
    terrain: Terrain
    population: int


LANDS = (
    Land("Alder Reach", "player", "plains", 9),
    Land("Brine Coast", "player", "plains", 10),
    Land("Cinder Vale", "neutral", "plains", 9),
    Land("Dawnmarch", "neutral", "mountain", 5),
    Land("Ember Pass", "neutral", "plains", 9),
    Land("Frostmere", "neutral", "plains", 7),
    Land("Gilded Steppe", "neutral", "plains", 7),
    Land("Hollow Crown", "neutral", "plains", 6),
    Land("Ironwood", "neutral", "forest", 4),
    Land("Juniper Plain", "neutral", "mountain", 4),
    Land("Kestrel Bay", "enemy", "plains", 8),
    Land("Larkspur", "enemy", "plains", 8),
)
NAMES = tuple(land.name for land in LANDS)


def proper_name(written: str) -> str:
    """A territory's name with its capitals, or `written` itself if it names none."""
    return written.title() if written.title() in NAMES else written


def neighbours(number: int) -> list[int]:
    """The lands that share a side with this one, in name order."""
    row, column = divmod(number, COLUMNS)
    sides = ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
    return [r * COLUMNS + c for r, c in sides if 0 <= r < ROWS and 0 <= c < COLUMNS]


def centre(number: int) -> tuple[float, float]:
    """Where a territory is drawn."""
    row, column = divmod(number, COLUMNS)
    return column * PITCH[0], -row * PITCH[1]


def square_of(number: int) -> Square:
    return number % COLUMNS, -(number // COLUMNS)


def number_at(square: Square) -> int:
    return square[0] - square[1] * COLUMNS


class LandEvent(Event, frozen=True):
    """An event that happened in the lands that its fields name."""

    def marked_squares(self) -> list[Square]:
        return [square_of(NAMES.index(field)) for field in astuple(self) if field in NAMES]
