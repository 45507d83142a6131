"""Each pile, purse, set of dice and track as a widget, at whatever size is asked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ecs import CardPile, Dice, Market, Purse, Reader, Track
from ecs.core.faces import faces_of, name_for, token_name
from ecs.kit.cards import HIDDEN, is_deck, pile_title
from ecs.kit.parts import part_title
from game.play.tabletop import things
from game.play.tabletop.fitting import Line, Sized, in_lines, per_line
from game.play.tabletop.things import Thing, Touch
from game.play.tabletop.widgets import (
    Die,
    Fan,
    Gap,
    Marker,
    Miniature,
    TableCard,
    Touchable,
    TrackBar,
)
from game.ui.containers import Column, Flow, Row
from game.ui.face_layout import CARD_SHAPE
from game.ui.flights import Flights
from game.ui.icon_text import TokenPicture
from game.ui.layout import Widget
from game.ui.playing_card import PlayingCard

_SEAT_COLOURS = "#f0b64a #62b8ea #ee8577 #86d39c #c39bf0 #f29ac8 #6fd8cd #c9c2ac".split()  # noqa: SIM905
CARD_GAP = 8
#: In points: the width that a card needs for its text, and for its title and cost.
_READABLE, _LEAST_IN_A_MARKET = 116, 76
_LOWEST_IN_A_MARKET = 80
_MOST_FANNED = 24


def captioned(title: str, child: Widget) -> Widget:
    return Column([Line(title, "section", "muted"), child], gap=0)


def initial(names: Sequence[str], seat: int) -> str:
    """Of a name's last word, where an earlier name begins alike, as "Player 2" does."""
    name = names[seat].upper()
    is_taken = any(other[:1].upper() == name[:1] for other in names[:seat])
    return (name.rpartition(" ")[2] if is_taken else name)[:1]


@dataclass
class Parts:
    world: Reader
    touch: Callable[[Thing], Touch]
    flights: Flights
    #: Each seat's chosen colour, by name.
    colours: Sequence[str] = ()
    #: The seats of the people at the screen.
    people: Sequence[int] = ()

    def marker(self, seat: int | None, points: float, badge: str = "") -> Marker:
        if seat is None:
            return Marker("", "accent", points)
        chosen = self.world.ruleset.table.colours.get("".join(self.colours[seat : seat + 1]))
        colour = chosen or _SEAT_COLOURS[seat % len(_SEAT_COLOURS)]
        return Marker(initial(self.world.names, seat), colour, points, badge)

    # Cards

    def spread(self, pile: CardPile, width: float, room: float, *, gap: float = CARD_GAP) -> Widget:
        """Every card whole, on as many lines as that takes. A market is headed by its deck."""
        market = next((m for m in self.world.all(Market) if (m.name, None) == _place(pile)), None)
        deck = self.deck_of(market) if market else None
        places = max(len(pile.cards), market.size if market else 1)
        count, height = places + bool(deck), width * CARD_SHAPE
        across = per_line(count, room, max(width, _LEAST_IN_A_MARKET) if market else width, gap)
        if market:  # Where height is short, its cards are squat.
            height = max(height, _LOWEST_IN_A_MARKET)
            width = max(width, min(_READABLE, (room + gap) // across - gap - 1))
        order = list(range(len(pile.cards)))
        if things.is_own_hand(self.world, pile):
            order.sort(key=lambda n: things.hand_order(pile.cards[n]))
        cards = [self._card(pile, number, width, height) for number in order]
        cards += [self._gap(pile, width, height)] * (places - len(cards))
        return in_lines([self.stack(deck, width, height), *cards] if deck else cards, across, gap)

    def deck_of(self, market: Market) -> CardPile | None:
        """A deck that feeds several markets lies beside the first."""
        first = next(other for other in self.world.all(Market) if other.deck == market.deck)
        piles = things.loose_piles(self.world) if first.name == market.name else []
        return next((pile for pile in piles if _place(pile) == (market.deck, None)), None)

    def stack(self, pile: CardPile, width: float, height: float = 0) -> Widget:
        """Its top card, and how many there are."""
        thing, count = things.pile_thing(pile), len(pile.cards)
        touch, top = self.touch(thing), HIDDEN if is_deck(pile) or not count else pile.cards[-1]
        card = PlayingCard(top, width=width, height=height, deck=pile.name)
        shown = TableCard(card, touch, count) if count else Gap(card)
        name = f"{pile_title(self.world, pile)}: {count}"
        touchable = Touchable(shown, thing.key, touch, name, padding=0, glows=not count)
        return self.flights.landmark(("pile", *_place(pile)), touchable)

    def fan(self, pile: CardPile, width: float, lines: int = 1) -> Widget:
        """As a picture only, with the cards of one colour together."""
        if not pile.cards:
            return self._gap(pile, width, 0)
        if HIDDEN in pile.cards:
            back = PlayingCard(HIDDEN, width=width, deck=pile.name)
            count = Line(str(len(pile.cards)), "section", "muted") if pile.cards[1:] else None
            return Row([self.flights.landmark(("pile", *_place(pile)), back), count], gap=2)
        faces, held = faces_of(self.world), list(enumerate(pile.cards))[-_MOST_FANNED * lines :]
        held.sort(key=lambda each: faces[each[1]].colour if each[1] in faces else "")
        cards = [
            self.flights.landmark(("card", *_place(pile), number), Miniature(card, width))
            for number, card in held
        ]
        across = -(-len(cards) // lines)
        return Column([Fan(cards[n : n + across]) for n in range(0, len(cards), across)], gap=0)

    def _gap(self, pile: CardPile, width: float, height: float) -> Widget:
        gap = Gap(PlayingCard(HIDDEN, width=width, height=height))
        return self.flights.landmark(("pile", *_place(pile)), gap)

    def _card(self, pile: CardPile, number: int, width: float, height: float) -> Widget:
        thing = things.card_at(self.world, pile, pile.cards[number])
        touch = self.touch(thing)
        card = PlayingCard(thing.value, touch.press, width=width, height=height, key=thing.key)
        card = replace(card, reason=touch.reason, selected=touch.selected, previews=touch.previews)
        return self.flights.landmark(("card", *_place(pile), number), TableCard(card, touch))

    # Tokens, dice and tracks

    def heaps(self, purse: Purse, points: float) -> Widget:
        """Each kind is a thing to touch."""
        heaps: list[Widget] = []
        for token in things.tokens_shown(self.world, purse):
            thing = things.token_at(purse, token)
            name = (
                f"{part_title(self.world, purse)}: {purse[token]} {token_name(self.world, token)}"
            )
            picture, touch = self._token(purse, token, points), self.touch(thing)
            tip = "\n".join(filter(None, [name, self.world.ruleset.tokens[token].text]))
            heaps.append(Touchable(picture, thing.key, touch, name, radius=points / 3, tip=tip))
        return Flow(heaps, gap=points / 10, align="centre" if purse.seat is None else "start")

    def counts(self, purses: Sequence[Purse], points: float) -> Widget:
        """As a picture only, which keeps its room when they are empty."""
        held = [
            self._token(purse, token, points)
            for purse in purses
            for token in things.tokens_shown(self.world, purse)
        ]
        return Sized(Fan(held) if held else Widget(), height=points)

    def _token(self, purse: Purse, token: str, points: float) -> Widget:
        picture = TokenPicture(token, points, count=purse[token])
        return self.flights.landmark(("token", purse.name, purse.seat, token), picture)

    def dice(self, dice: Dice, points: float, *, touchable: bool = True) -> Widget:
        shown: list[Widget] = []
        for number, face in enumerate(dice.faces):
            thing, name = things.die_at(dice, number), f"{part_title(self.world, dice)}: {face}"
            die = self.flights.landmark(
                ("die", *_place(dice), number), Die(face, dice.sides, points)
            )
            shown.append(Touchable(die, thing.key, self.touch(thing), name) if touchable else die)
        return Flow(shown, gap=3, align="centre" if dice.seat is None else "start")

    def track(self, name: str, points: float) -> Widget:
        tracks = [track for track in self.world.all(Track) if track.name == name]
        markers = [(("marker", *_place(one)), self.marker(one.seat, points)) for one in tracks]
        for track, (_, marker) in zip(tracks, markers, strict=True):
            marker.text = marker.text or str(track.at)
        ours = (one for one in tracks if one.seat in (None, self.world.seat))
        figure = next((f"{one.at} of {one.length}" for one in ours), "")
        title = Row([Line(name_for(name), "section", "muted", grow=1), Line(figure, "section")])
        thing = Thing("track", name)
        words = ", ".join(f"{part_title(self.world, one)}: {one.at}" for one in tracks)
        bar = Column([title, TrackBar(tracks, markers, self.flights)], gap=1)
        return Touchable(bar, thing.key, self.touch(thing), words, padding=6, fill="#00000030")


def _place(part: CardPile | Dice | Track) -> tuple[str, int | None]:
    return part.name, part.seat
