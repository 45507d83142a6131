"""The look of the board: its colours, what lies on what, and how Leaders are told apart."""

from typing import NamedTuple

from game.toolkit import MatchAsSeen, Picture, Scene, Theme, Widget

THEME = Theme(
    background="#1c120c",
    glow="#5b3a22",
    panel="#2a1c14",
    card="#38271b",
    control="#523927",
    line="#63482f",
    text="#fbf0d9",
    muted="#c7ae8c",
    accent="#f0b84a",
    good="#a5dc86",
    bad="#ff9480",
    hint="#ffe6a3",
)
INK, CREAM, ALARM, HEAVENLY = "#2b1a10", "#fff6dc", "#c8281e", "#4b2a82"

SHADOW, LAND, WATER, MARKS, ROUTES, PIECES, TOWER, HALOS = range(8)
HOSTS, BADGES, OPTIONS, PREVIEW = range(8, 12)
SPECTACLE = 14

#: Oiled planks under a lamp.
PLANKS = """#version 330
in vec2 board;
in vec2 screen;
out vec4 colour;

void main() {
    float along = board.y / 3.0 + 0.1;
    float plank = fract(floor(along) * 0.618);
    float wave = abs(fract(board.x * 0.07 + plank) - 0.5);
    float grain = abs(fract(along * 9.0 + wave * wave * 5.0) - 0.5);
    float seam = min(1.0, 0.72 + (0.5 - abs(fract(along) - 0.5)) * 36.0);
    float lamp = 1.0 - dot(screen, screen) * 0.24;
    colour = vec4(vec3(0.30, 0.195, 0.125) * (0.9 + plank * 0.12 + grain * 0.1) * seam * lamp, 1.0);
}
"""

_COLOUR_BLIND = {
    "crimson": "#d55e00",
    "azure": "#1f7fd0",
    "violet": "#f2f2f2",
    "orange": "#f0e442",
    "teal": "#009e73",
    "rose": "#cc79a7",
}


#: Each kind of Host stands on a plate of its own shape and colour.
_PLATES = {
    "ophanim": ("round", "#ffd84a"),
    "warded": ("shield", "#38a8ff"),
    "herald": ("diamond", "#ff7ad0"),
    "colossus": ("square", "#ffffff"),
    "swarm": ("hexagon", "#20c878"),
    "seraph": ("star", "#ff8a1e"),
    "fist-of-god": ("wedge", "#9a6cf0"),
}


def plate_of(kind: str) -> tuple[str, str]:
    """Its sprite and tint. A mod's kind gets a pairing that no other has."""
    shapes, colours = zip(*_PLATES.values(), strict=True)
    turns, n = divmod(sum(kind.encode()), len(shapes))
    other = shapes[n], colours[(n + 1 + turns % (len(shapes) - 1)) % len(shapes)]
    shape, colour = _PLATES.get(kind, other)
    return art(f"plate-{shape}"), colour


class Livery(NamedTuple):
    """A Leader's colour, and the shape that says the same without it."""

    name: str
    colour: str
    emblem: str

    def badge(self, points: float = 18) -> Widget:
        return Picture(self.emblem, points, self.colour)


def liveries_of(match: MatchAsSeen, *, colour_blind: bool) -> list[Livery]:
    colours = {**match.ruleset.table.colours, **(_COLOUR_BLIND if colour_blind else {})}
    defaults = list(colours.values())
    return [
        Livery(seat.name, colours.get(seat.colour, defaults[n]), art(f"emblem-{n}"))
        for n, seat in enumerate(match.seats)
    ]


def art(name: str) -> str:
    return f"babel/{name}"


def die(face: int) -> str:
    return art(f"die-{face}")


def legible(scene: Scene, size: float, least_pixels: float) -> float:
    """`size`, grown by up to four fifths where it would be too small to read."""
    return min(size * 1.8, max(size, least_pixels * scene.pixel))


def percent(chance: float) -> str:
    """Never rounds a real chance to certainty, or to nothing."""
    return f"{min(99, max(1, round(chance * 100))) if 0 < chance < 1 else round(chance * 100)}%"
