"""What each seat has in front of it: the viewer's own at full size, and the others' in brief."""

from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from ecs import CardPile, Cast, CurrentPhase, Dice, Face, Purse
from ecs.core.faces import faces_of, name_for, tokens_in_words
from ecs.core.standings import result_for
from ecs.kit.cards import HIDDEN
from ecs.kit.phases import takes_turns
from game.play.tabletop import things
from game.play.tabletop.fitting import Line, Sized, ToFit, in_lines, per_line
from game.play.tabletop.parts import CARD_GAP, Parts, captioned
from game.play.tabletop.things import Thing
from game.play.tabletop.widgets import Miniature, Touchable
from game.ui.containers import Card, Column, Pin, Row
from game.ui.face_layout import CARD_SHAPE
from game.ui.icon_text import IconText
from game.ui.layout import Widget
from game.ui.playing_card import PlayingCard
from game.ui.theme import Style
from game.ui.widgets import Counter, Picture

P = TypeVar("P", Purse, Dice)

_GAP = 6
_PLATE = "#0a1418b8"
#: In points: the narrowest plate, one that has room for two things abreast, and the widest.
_LEAST, _ROOMY, _MOST = 76, 230, 420
#: A tableau of narrower cards is one thing to touch.
_LEAST_OPEN = 70
_LEAST_HELD = 44


@dataclass
class Seats:
    parts: Parts
    #: Whether the viewer's hand is shown here, and not under a board's panel.
    with_hand: bool

    def __post_init__(self) -> None:
        world = self._world = self.parts.world
        self._scores = world.ruleset.scores(world) if world.ruleset.scores else None
        self._roles = next((cast.roles for cast in world.all(Cast)), [])

    def others(self, seats: list[int], size: float, *, portraits: bool) -> Widget:
        """As `portraits` they are the main thing on the table."""

        def lines(room: float) -> Widget:
            least = max(_LEAST, size * (0.95 if portraits else 1.2 * (room > 2 * _ROOMY)))
            across = per_line(len(seats), room, least, _GAP)
            width = min((room + _GAP) // across - _GAP - 1, 1.25 * least if portraits else _MOST)
            plate = self._portrait if portraits else self._plate
            plates = [Sized(self._framed(n, plate(n, width, size)), width) for n in seats]
            return in_lines(plates, across, _GAP)

        return ToFit(lines)

    def own(self, seat: int, size: float, card: float) -> Widget:
        parts, thing, token = self.parts, Thing("seat", seat), min(44, max(28, size * 0.3))
        touch = parts.touch(thing)
        purses = [parts.heaps(purse, token) for purse in self._of(Purse, seat)]
        dice = [parts.dice(some, token) for some in self._of(Dice, seat)]
        held = Sized(Column([*purses, *dice], gap=2), height=44 * bool(purses))
        piles = [p for p in self.piles(seat) if self.with_hand or not self._is_hand(p)]

        def arranged(room: float) -> Widget:
            you = " (you)" * (seat in parts.people and room > 2 * _ROOMY)
            heading = self._heading(seat, token - 4, "heading", you)
            if touch.verb or touch.selected:
                heading = Touchable(heading, thing.key, touch, self._world.names[seat], padding=0)
            cards = ToFit(partial(self._own_cards, seat, piles, card), grow=1)
            if not (piles or self._roles):
                return Row([Sized(heading, min(room / 2, _ROOMY)), Column([held], grow=1)])
            if room > 2.5 * _ROOMY and (purses or dice or not piles):
                left = Sized(Column([heading, held], gap=6), min(room / 3, 6.2 * token + 20))
                return Row([left, cards], gap=16, align="start")
            if dice or len(self._world.ruleset.tokens) * (token + 11) > room * 0.62:
                top: Widget = Column([heading, held], gap=0)
            else:
                top = Row([Column([heading], grow=1), held])
            cards.grow = 0
            return Column([top, cards], gap=0)

        border = "accent" if self._is_awaited(seat) else "line"
        return Card(
            ToFit(arranged), fill=_PLATE, border=border, padding=_GAP + size / 40, radius=12
        )

    def piles(self, seat: int) -> list[CardPile]:
        return [pile for pile in things.loose_piles(self._world) if pile.seat == seat]

    def _own_cards(self, seat: int, piles: list[CardPile], card: float, room: float) -> Widget:
        """Piles to play from lie open, and the rest share what room is left beside them."""
        opened = [pile for pile in piles if self._is_hand(pile) or self._is_in_play(pile)]
        closed = [pile for pile in piles if pile not in opened]
        rows: list[Widget | None] = [self._role(seat, card)]
        # A long hand shrinks, sooner than take a second line.
        count = sum(max(1, len(pile.cards)) for pile in opened)
        spare = room - (card + 2 * CARD_GAP) * len(closed) - CARD_GAP * len(opened)
        width = min(card, spare // max(1, count) - _GAP - 1)
        beside = width >= _LEAST_HELD
        width, taken = (width, count * (width + _GAP + 1)) if beside else (card, 0)
        spread = [self._opened(pile, width, room) for pile in opened]
        share = (room - taken - CARD_GAP * len(piles)) / max(1, len(closed))
        fans = [self._closed(pile, card, share) for pile in closed]
        if beside:
            return Column([*rows, Row([*spread, *fans], gap=14, align="start")], gap=0)
        return Column([*rows, *spread, Row(fans) if fans else None], gap=2)

    def _opened(self, pile: CardPile, card: float, room: float) -> Widget:
        return captioned(name_for(pile.name), self.parts.spread(pile, card, room, gap=_GAP))

    def _closed(self, pile: CardPile, card: float, room: float) -> Widget:
        whole = min(card, room // max(1, len(pile.cards)) - _GAP)
        if whole >= _LEAST_OPEN or not pile.cards:
            return Sized(self._opened(pile, whole, room), height=card * CARD_SHAPE + 20)
        lines = 2 if card >= _LEAST_OPEN and whole < card / 2 else 1
        thing, title = things.pile_thing(pile), f"{name_for(pile.name)} · {len(pile.cards)}"
        fan = self.parts.fan(pile, card / 2 - 2 if lines > 1 else min(card, max(whole, 44)), lines)
        touchable = Touchable(fan, thing.key, self.parts.touch(thing), title, padding=0, radius=5)
        return Sized(captioned(title, touchable), room, card * CARD_SHAPE + 20)

    def _role(self, seat: int, card: float) -> Widget | None:
        if (face := self._role_face(seat)) is None:
            return None
        role = self._roles[seat]
        touch = self.parts.touch(Thing("card", role, "role", seat))
        picture = Miniature(role, card) if card < _LEAST_OPEN else PlayingCard(role, width=card)
        shown = Touchable(picture, "role", touch, face.title, padding=0, tip="")
        words = [Line("Your role", "section", "muted"), Line(face.title, "heading", "accent")]
        return Row([shown, Column([*words, IconText(face.text)], gap=1, grow=1)], gap=12)

    def _plate(self, seat: int, width: float, size: float) -> Widget:
        parts, small = self.parts, min(34, max(20, size * 0.21))
        purses, piles = self._of(Purse, seat), self.piles(seat)
        tokens = parts.counts(purses, small) if purses else None
        mini = min(46, max(20, size * 0.25))
        held = [pile for pile in piles if pile.cards]
        fans = [Column([parts.fan(p, mini)], grow=float(HIDDEN not in p.cards)) for p in held]
        dice = [parts.dice(some, small - 2, touchable=False) for some in self._of(Dice, seat)]
        cards = Sized(Row(fans, gap=_GAP), height=mini * CARD_SHAPE + 6) if piles else None
        if width < _ROOMY:
            heading = self._heading(seat, 20, "strong", bare=width < 1.3 * _LEAST)
            return Column([heading, self._role_name(seat), tokens, *dice, cards], gap=2)
        heading = self._heading(seat, small, "heading")
        tokens = tokens and Sized(
            tokens, min(width / 2, (small + 3) * len(self._world.ruleset.tokens))
        )
        if cards:
            cards.grow = 1
        return Column([heading, self._role_name(seat), Row([tokens, cards]), *dice], gap=2)

    def _portrait(self, seat: int, _width: float, size: float) -> Widget:
        purses, small = self._of(Purse, seat), min(30, size * 0.46)
        name = Line(self._world.names[seat], "heading" if size > 110 else "strong")
        status = self._role_name(seat) or Line(self._status(seat), "small", "muted")
        parts = [
            self._marker(seat, size * 0.42),
            Row([name, self._score(seat, "strong")]),
            status,
            self.parts.counts(purses, small) if purses else None,
            *(self.parts.dice(some, small, touchable=False) for some in self._of(Dice, seat)),
        ]
        return Column(parts, gap=2, align="centre")

    def _framed(self, seat: int, plate: Widget) -> Widget:
        world, thing = self._world, Thing("seat", seat)
        role = self._role_face(seat)
        facts = [
            world.names[seat],
            role.title if role else "",
            f"score {self._scores[seat]}" if self._scores else "",
            *(tokens_in_words(world, purse.tokens) for purse in self._of(Purse, seat)),
            *(f"{name_for(pile.name).lower()} {len(pile.cards)}" for pile in self.piles(seat)),
            self._status(seat).lower(),
        ]
        meanings = [
            f"{name_for(token.name or token.id)}: {token.text}"
            for token in world.ruleset.tokens.values()
            if token.text and any(purse[token.id] for purse in self._of(Purse, seat))
        ]
        to_move = self._is_awaited(seat) and not world.progress.shared
        touch = self.parts.touch(thing)
        return Touchable(
            plate,
            thing.key,
            touch,
            "; ".join(filter(None, facts)),
            padding=_GAP,
            fill=_PLATE,
            border="accent" if to_move else "",
            tip="\n".join([world.names[seat], *meanings]),
        )

    def _heading(
        self, seat: int, points: float, style: Style, note: str = "", *, bare: bool = False
    ) -> Widget:
        name = Line(self._world.names[seat] + note, style, grow=1)
        marker = self._marker(seat, 14 if bare else points)
        return Row([marker, name, self._score(seat, style, bare=bare)], gap=3 if bare else 6)

    def _marker(self, seat: int, points: float) -> Widget:
        badges = {"Ready": "ui/check", "Won": "ui/trophy", "Playing": "ui/play"}
        badges["Their turn"] = badges["Playing"]
        marker = self.parts.marker(seat, points, badges.get(self._status(seat), ""))
        return self.parts.flights.landmark(("seat", seat), marker)

    def _score(self, seat: int, style: Style, *, bare: bool = False) -> Widget | None:
        if self._scores is None:
            return None
        score = self._scores[seat]
        figure = Counter(str(score), style, "hint", key=f"score {seat}", value=score)
        return figure if bare else Row([Picture("ui/trophy", 14, "muted"), figure], gap=3)

    def _role_face(self, seat: int) -> Face | None:
        """None where the viewer may not know it."""
        return faces_of(self._world).get(self._roles[seat]) if seat < len(self._roles) else None

    def _role_name(self, seat: int) -> Widget | None:
        face = self._role_face(seat)
        return Pin(Line(face.title, "section", "accent"), "start") if face else None

    def _status(self, seat: int) -> str:
        world = self._world
        if result := result_for(world, seat):
            return result.capitalize()
        if self._is_awaited(seat):
            return "Choosing…" if world.progress.shared else "Playing"
        has_chosen = any(any(now.chosen[seat : seat + 1]) for now in world.all(CurrentPhase))
        if has_chosen:
            return "Ready"
        return "Their turn" if seat == world.progress.active and takes_turns(world) else ""

    def _is_awaited(self, seat: int) -> bool:
        progress = self._world.progress
        if progress.shared:
            return any(seat in now.waiting for now in self._world.all(CurrentPhase))
        return seat == progress.active and not progress.over

    def _is_hand(self, pile: CardPile) -> bool:
        return things.is_own_hand(self._world, pile)

    def _is_in_play(self, pile: CardPile) -> bool:
        touches = (self.parts.touch(things.card_at(self._world, pile, c)) for c in pile.cards)
        return any(touch.verb or touch.selected for touch in touches)

    def _of(self, kind: type[P], seat: int) -> list[P]:
        return [part for part in self._world.all(kind) if part.seat == seat]
