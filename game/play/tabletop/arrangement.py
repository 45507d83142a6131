"""Where everything lies: the others across the table, what is shared in the middle, and the
viewer's own in front, all as large as the room allows.
"""

import bisect
import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from ecs import CardPile, Cast, Dice, Market, Purse, Track
from ecs.core.faces import name_for
from ecs.core.standings import player_seats
from ecs.kit.parts import part_title
from game.play.tabletop import things
from game.play.tabletop.fitting import Sized, ToFit
from game.play.tabletop.parts import Parts, captioned
from game.play.tabletop.seats import Seats
from game.ui.containers import Column, Flow, Grid, Pin, Row
from game.ui.geometry import Rect
from game.ui.layout import Layout, Size, Widget

#: Widths of a card in the middle of the table, in points. All other sizes follow from that.
_SIZES = range(48, 200, 4)
_BESIDE_A_BOARD = 76
_LEAST_CARD = 44
#: A longer pile that lies face up shows only its top card, unless it is played from.
_MOST_SPREAD = 6
_SHORT = 420


class Arrangement:
    def __init__(self, parts: Parts, *, with_hand: bool = True) -> None:
        self._parts, self._seats = parts, Seats(parts, with_hand)
        world = self._world = parts.world
        self._piles = [pile for pile in things.loose_piles(world) if pile.seat is None]
        self._others = [seat for seat in player_seats(world) if seat != world.seat]
        # In the order of play, from the viewer's left.
        self._others.sort(key=lambda seat: seat < (world.seat or 0))

    def whole(self, sizes: dict[Size, int], *more: Widget | None) -> "Fitted":
        """For a game with no board. `more` goes under what is shared."""
        return Fitted(lambda size, sideways: self._bands(size, more, sideways=sideways), sizes)

    def in_a_panel(self, *, with_seats: bool) -> Widget | None:
        world, size = self._world, _BESIDE_A_BOARD
        owned: list[CardPile | Purse | Dice] = [*world.all(Purse), *world.all(Dice)]
        owned += [
            pile for pile in things.loose_piles(world) if pile.seat != world.seat or pile.face_up
        ]
        seated = with_seats or world.each(Cast) or any(part.seat is not None for part in owned)
        bands = [*self._shared(size), *([self._own(size), self._across(size)] if seated else [])]
        return Column(bands) if any(bands) else None

    def _bands(self, size: float, more: Sequence[Widget | None], *, sideways: bool) -> list[Widget]:
        middle = [*self._shared(size), *more]
        across, own = self._across(size), self._own(size)
        if not (sideways and any(middle)):
            return list(filter(None, [across, *middle, own]))
        left, right = (middle, [across, own]) if self._piles else ([across], [*middle, own])
        return [Row([Column(left, gap=4, grow=1.2), Column(right, gap=4, grow=1)])]

    def _across(self, size: float) -> Widget | None:
        portraits = not things.loose_piles(self._world) and self._seats.with_hand
        return self._seats.others(self._others, size, portraits=portraits) if self._others else None

    def _own(self, size: float) -> Widget | None:
        if (seat := self._world.seat) is None or seat not in player_seats(self._world):
            return None
        share = 0.62 if any(pile.face_up for pile in self._piles) or not self._piles else 0.85
        return self._seats.own(seat, size, max(_LEAST_CARD, size * share))

    def _shared(self, size: float) -> list[Widget | None]:
        world, parts, token = self._world, self._parts, min(64, max(36, size * 0.38))
        purses = [p for p in world.all(Purse) if p.seat is None and things.tokens_shown(world, p)]
        small: list[tuple[Purse | Dice, Widget]] = [
            *((purse, parts.heaps(purse, token)) for purse in purses),
            *((dice, parts.dice(dice, token)) for dice in world.all(Dice) if dice.seat is None),
        ]
        # The bank and a game's one set of dice are plain enough with no name.
        named = [
            each if part.name in ("", "dice") else captioned(part_title(world, part), each)
            for part, each in small
        ]
        names = dict.fromkeys(track.name for track in world.all(Track))
        tracks = [parts.track(name, min(32, max(20, size * 0.2))) for name in names]

        def middle(room: float) -> Widget:
            groups = [*self._cards(size, room), *named]
            return Flow(groups, gap=max(6, size / 9), align="centre")

        return [
            ToFit(middle) if self._piles or named else None,
            Grid(tracks, columns=min(2, len(tracks)), least_width=160, gap=6) if tracks else None,
        ]

    def _cards(self, size: float, room: float) -> Iterator[Widget]:
        parts, markets = self._parts, self._world.all(Market)
        decks = [parts.deck_of(market) for market in markets]
        piles = [pile for pile in self._piles if pile not in decks]
        for pile in piles:
            is_open = self._lies_open(pile)
            cards = parts.spread(pile, size, room) if is_open else parts.stack(pile, size)
            yield captioned(name_for(pile.name), cards) if piles[1:] or not markets else cards

    def _lies_open(self, pile: CardPile) -> bool:
        world, markets = self._world, self._world.all(Market)
        if not pile.face_up:
            return False
        touches = (self._parts.touch(things.card_at(world, pile, card)) for card in pile.cards)
        if any(pile.name == m.name for m in markets) or any(t.verb or t.selected for t in touches):
            return True
        is_spent = "discard" in pile.name or any(pile.name == m.discards for m in markets)
        return len(pile.cards) <= _MOST_SPREAD and not is_spent


@dataclass(eq=False)
class Fitted(Widget):
    """Bands at the largest size that fits its height, and spaced out to fill that."""

    bands: Callable[[float, bool], list[Widget]]
    #: The size that it last took in each room, which its owner keeps from one layout to the next.
    sizes: dict[Size, int]
    #: In pixels. It is longer only where even the least size does not fit.
    height: int = 0
    _chosen: dict[Size, list[Widget]] = field(default_factory=dict, init=False)

    def _fitting(self, ui: Layout, width: int) -> list[Widget]:
        if (room := (width, self.height)) not in self._chosen:
            sideways = self.height < ui.px(_SHORT) and width > 1.6 * self.height
            bands = functools.cache(lambda size: self.bands(size, sideways))

            def too_long(size: int) -> bool:
                return self._length(ui, bands(size), width) > self.height

            # It keeps its last size while that is nearly the best, and so lies still.
            size = self.sizes.get(room)
            if not size or too_long(size) or not too_long(size + 2 * _SIZES.step):
                size = _SIZES[max(0, bisect.bisect(_SIZES, False, key=too_long) - 1)]
            self.sizes[room], self._chosen[room] = size, bands(size)
        return self._chosen[room]

    def _length(self, ui: Layout, bands: Sequence[Widget], width: int) -> int:
        return Column(bands, gap=7).size(ui, width)[1]

    def measure(self, ui: Layout, width: int) -> Size:
        return width, max(self.height, self._length(ui, self._fitting(ui, width), width))

    def place(self, ui: Layout, rect: Rect) -> None:
        bands = self._fitting(ui, rect.width)
        spare = (rect.height - self._length(ui, bands, rect.width)) / ui.skin.scale
        gap = 7 + min(60, spare // max(1, len(bands) - 1))
        Pin(Sized(Column(bands, gap=gap), rect.width / ui.skin.scale + 1)).place(ui, rect)
