"""What moved on the table, found by comparing it with how the viewer last saw it."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import NamedTuple

from ecs import CardPile, Dice, Purse, Reader, Track
from ecs.kit.cards import HIDDEN
from ecs.kit.parts import Rolled
from game.play.tabletop.widgets import Die, Marker
from game.ui.face_layout import CARD_SHAPE
from game.ui.flights import Flight
from game.ui.icon_text import TokenPicture
from game.ui.layout import Widget
from game.ui.playing_card import PlayingCard

#: A part's name and seat.
Place = tuple[str, int | None]

_MOST_TOKENS = 4
_STAGGER = 0.07


class Sighting(NamedTuple):
    viewer: int | None
    piles: dict[Place, list[str]]
    #: The piles that everybody sees.
    open: set[Place]
    purses: dict[Place, Counter[str]]
    tracks: dict[Place, int]

    @classmethod
    def of(cls, world: Reader) -> "Sighting":
        piles = world.all(CardPile)
        return cls(
            world.seat,
            {(pile.name, pile.seat): [*pile.cards] for pile in piles},
            {(pile.name, pile.seat) for pile in piles if pile.face_up},
            {(purse.name, purse.seat): Counter(purse.tokens) for purse in world.all(Purse)},
            {(track.name, track.seat): track.at for track in world.all(Track)},
        )

    def public(self) -> "Sighting":
        piles = {at: c if at in self.open else [HIDDEN] * len(c) for at, c in self.piles.items()}
        return self._replace(piles=piles)


class _Slot(NamedTuple):
    place: Place
    number: int
    card: str

    @property
    def landmarks(self) -> list[Hashable]:
        return [("card", *self.place, self.number), ("pile", *self.place), ("seat", self.place[1])]


def flights_between(
    before: Sighting, now: Sighting, marker: Callable[[int | None, float], Marker]
) -> dict[str, list[Flight]]:
    """By the sound that they make."""
    if before.viewer != now.viewer:  # The device was passed, and no card may be seen going.
        before, now = before.public(), now.public()
    markers = [
        Flight(partial(_marker, partial(marker, at[1])), [("marker", *at)], [("marker", *at)])
        for at, space in now.tracks.items()
        if before.tracks.get(at, space) != space
    ]
    return {"card": list(_cards(before, now)), "coin": list(_tokens(before, now)), "move": markers}


def tumbling(world: Reader, rolled: Rolled) -> Iterator[Flight]:
    for dice in world.all(Dice):
        if dice.name == rolled.name and dice.seat in (None, rolled.seat):
            for n, face in enumerate(dice.faces):
                place = [("die", dice.name, dice.seat, n)]
                if n not in rolled.kept:
                    yield Flight(partial(_die, face, dice.sides), place, place, 0, 0.5 + n * 0.05)


def _cards(before: Sighting, now: Sighting) -> Iterator[Flight]:
    left: list[_Slot] = []
    came: list[_Slot] = []
    for place, cards in now.piles.items():
        had = [_Slot(place, *each) for each in enumerate(before.piles.get(place, cards))]
        for slot in (_Slot(place, *each) for each in enumerate(cards)):
            if (was := next((one for one in had if one.card == slot.card), None)) is None:
                came.append(slot)
                continue
            had.remove(was)
            if was.number != slot.number:
                yield Flight(partial(_card, was, slot), was.landmarks, slot.landmarks[:1], 0.1)
        left += had
    # A known card is followed first. Then one that turns over, and last one that stays unknown.
    tests: list[Callable[[str, str], bool]] = [
        lambda was, card: was == card != HIDDEN,
        lambda was, card: was != HIDDEN == card,
        lambda was, card: was == HIDDEN != card,
        lambda was, card: was == card,
    ]
    delay = 0.0
    for fits in tests:
        for slot in [*came]:
            others = (one for one in left if one.place != slot.place)
            if was := next((one for one in others if fits(one.card, slot.card)), None):
                left.remove(was)
                came.remove(slot)
                yield Flight(partial(_card, was, slot), was.landmarks, slot.landmarks, delay, 0.4)
                delay = min(0.5, delay + 2 * _STAGGER)


def _tokens(before: Sighting, now: Sighting) -> Iterator[Flight]:
    lost: list[tuple[str, Place]] = []
    gained: list[tuple[str, Place]] = []
    for place, held in now.purses.items():
        had = before.purses.get(place, held)
        for moved, difference in (lost, had - held), (gained, held - had):
            moved += [
                (t, place) for t, n in difference.items() for _ in range(min(n, _MOST_TOKENS))
            ]
    last: dict[str, Place] = {}
    for n, (token, to) in enumerate(gained):
        if source := next((one for one in lost if one[0] == token), None):
            lost.remove(source)
            last[token] = source[1]
        start = _purse_landmarks(token, last[token]) if token in last else []
        end, delay = _purse_landmarks(token, to), min(0.5, n * _STAGGER)
        yield Flight(partial(_token, token), start, end, delay, stands_in=False)


def _purse_landmarks(token: str, place: Place) -> list[Hashable]:
    return [("token", *place, token), ("seat", place[1])]


def _card(was: _Slot, slot: _Slot, width: float, height: float, fraction: float) -> Widget:
    shown = was if fraction < 0.3 or slot.card == HIDDEN else slot
    height = min(height - 5, width * CARD_SHAPE)
    return PlayingCard(shown.card, width=width, height=height, deck=was.place[0])


def _token(token: str, width: float, height: float, _fraction: float) -> Widget:
    return TokenPicture(token, min(width, height))


def _marker(
    marker: Callable[[float], Marker], width: float, _height: float, _part: float
) -> Widget:
    return marker(width)


def _die(face: int, sides: int, width: float, height: float, fraction: float) -> Widget:
    turns, side = int((1 - fraction) ** 2 * 9), min(width, height)
    hop = abs(math.sin(fraction * 3 * math.pi)) * (1 - fraction) * side * 0.6
    return Die((face - 1 + turns * turns) % sides + 1, sides, side, hop)
