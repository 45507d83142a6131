"""The table as a person plays at it: what each thing does when touched, and what moves."""

from collections.abc import Sequence
from functools import cache, partial

from ecs import CardPile, Command, Event, Move, Purse, Track
from ecs.core.faces import faces_of, name_for, token_name
from ecs.kit.cards import HIDDEN, pile_title
from ecs.kit.parts import Rolled
from ecs.kit.picks import picked_fields
from game.play.tabletop import motion, things
from game.play.tabletop.arrangement import Arrangement, Fitted
from game.play.tabletop.command_picker import CommandPicker
from game.play.tabletop.fitting import Line, Sized, ToFit
from game.play.tabletop.move_picker import MovePicker
from game.play.tabletop.parts import Parts
from game.play.tabletop.things import Offer, Thing, Touch
from game.play.tabletop.wording import own_choice, values_of, verb_for
from game.play.view import Layer
from game.ui.containers import Column, Flow, Grid, Pin
from game.ui.dialog import Answer, Dialog
from game.ui.layout import Size, Widget
from game.ui.playing_card import PlayingCard, enlarged_card
from game.ui.widgets import Button, Text, section

_MOST_LARGE_CARDS = 5
_NEWS_LINES = 2


class Tabletop(Layer):
    """Its `GenericView` passes on what it hears."""

    def start(self) -> None:
        self.moves, self.commands = MovePicker(self._screen), CommandPicker(self._screen)
        self.commands.kinds = [k for k in self.world.ruleset.commands if not issubclass(k, Move)]
        self.commands.eager = True
        self._flights, self._seen = self._screen.board.flights, motion.Sighting.of(self.world)
        self._sizes: dict[Size, int] = {}
        #: The thing that has been opened to choose among its moves, and its dialog.
        self._opened: tuple[Thing, Dialog] | None = None

    def changed(self) -> None:
        self.moves.changed()
        self.commands.changed()
        before, self._seen = self._seen, motion.Sighting.of(self.world)
        if before.viewer != self._seen.viewer:
            self._flights.clear()  # One may show the last person's card.
            if self.world.ruleset.concealers.keys() & {Purse, Track}:
                before = self._seen  # The difference would be what only they could see.
        marker = self.parts().marker
        for sound, flights in motion.flights_between(before, self._seen, marker).items():
            self._flights.launch(flights)
            if flights:
                self.sound(sound)
        if self._opened and not self._opened[1].closed:  # A friend has moved meanwhile.
            thing, dialog = self._opened
            dialog.close()
            is_there = thing.kind != "card" or thing in things.cards_in_reach(self.world)
            if is_there and before.viewer == self._seen.viewer:
                self._open(thing)

    def animate(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, Rolled):
                self._flights.launch(motion.tumbling(self.world, event))

    def cancel(self) -> bool:
        return self.moves.cancel() | self.commands.cancel()

    # What is shown

    def parts(self) -> Parts:
        colours = [seat.colour for seat in self.match.setup.seats]
        return Parts(self.world, cache(self.touch), self._flights, colours, self.seats)

    def whole(self) -> Fitted:
        """All of it, for a game with no board."""
        world, buttons = self.world, self.buttons()
        buttons = [] if self._fit_the_corner(buttons) else [b for b in buttons if not b.shortcut]
        many = Flow(buttons, gap=6, align="centre") if buttons else None
        # A game that has neither board nor parts can only be told.
        told = None
        if not (self._seen.piles or self._seen.purses or self._seen.tracks or world.ruleset.phases):
            told = Pin(Text(world.ruleset.text(world)[:4000]))
        news = self._news() if self.narrow or not self._seen.piles else None
        return Arrangement(self.parts()).whole(self._sizes, told, news, many)

    def corner(self) -> list[Button]:
        """The buttons that go beside the prompt: all if there is room, or else only Done."""
        buttons = self.buttons()
        return buttons if self._fit_the_corner(buttons) else [b for b in buttons if b.shortcut]

    def _fit_the_corner(self, buttons: Sequence[Button]) -> bool:
        return sum(len(button.label) + 4 for button in buttons) <= (20 if self.narrow else 60)

    def buttons(self) -> list[Button]:
        return [*self.moves.buttons(), *self.commands.buttons()]

    def panel(self) -> Widget | None:
        """What lies beside a board."""
        kinds = [kind for kind in self.world.ruleset.commands if issubclass(kind, Move)]
        picks_seats = any(pick.thing == "seat" for k in kinds for _, pick in picked_fields(k))
        buttons = self.buttons()
        parts = [
            section("Commands", Grid(buttons, gap=6)) if buttons else None,
            Arrangement(self.parts(), with_hand=False).in_a_panel(with_seats=picks_seats),
        ]
        return Column(parts, gap=12) if any(parts) else None

    def hand(self) -> Widget | None:
        world, parts = self.world, self.parts()
        hands = [p for p in world.all(CardPile) if things.is_own_hand(world, p) and p.cards]
        width = 46 if sum(len(pile.cards) for pile in hands) > _MOST_LARGE_CARDS else 56
        rows = [ToFit(partial(parts.spread, pile, width, gap=6)) for pile in hands]
        return Column(rows, gap=6) if rows else None

    def _news(self) -> Widget:
        """The last of the log, which a phone has under the table."""
        log = self._screen.session.log
        if self._seen.piles:  # Cards need the room.
            return Pin(Line("".join(line.text for line in log[-1:]), "small", "hint"))
        lines = [Text(line.text, "body", "hint", "centre") for line in log[-_NEWS_LINES:]]
        return Sized(Pin(Column(lines, gap=0)), height=18 * (_NEWS_LINES + 1))

    # Touching

    def offers(self, thing: Thing) -> list[Offer]:
        cards = self.commands.offers(thing) if thing.kind == "card" else []
        return [*self.moves.offers.get(thing, ()), *cards]

    def touch(self, thing: Thing) -> Touch:
        offers = self.offers(thing)
        allowed = next((offer for offer in offers if not offer.reason), None)
        selected = self._is_selected(thing)
        if thing in self.moves.touched and not allowed:
            return Touch(self._put_down, selected=True)
        if allowed is None:
            if self._can_be_opened(thing):
                return Touch(partial(self._open, thing), selected=selected)
            reason = offers[0].reason if offers else None
            if thing.kind == "card" and not (thing.place or reason):
                reason = self.refusal() or "That card cannot be played now."
            return Touch(self.cancel, reason, selected=selected) if reason else Touch()
        # A finger cannot hover, so it reads a card before it plays it.
        unread = self.device == "touch" and allowed.final and thing.value in faces_of(self.world)
        if offers[1:] or (unread and thing.kind == "card"):
            rank = offers.index(allowed) + 1 if self.moves.offers.get(thing, [])[1:] else 0
            return Touch(partial(self._open, thing), None, allowed.verb, rank, selected)
        return Touch(allowed.press, None, allowed.verb, 0, selected, allowed.final)

    def kinds_on_offer(self) -> list[str]:
        """Such as "card", for a prompt."""
        return list(dict.fromkeys(thing.kind for thing in self._on_offer()))

    def _on_offer(self) -> list[Thing]:
        near = dict.fromkeys([*things.cards_in_reach(self.world), *self.moves.offers])
        return [thing for thing in near if thing.kind != "square" and self.touch(thing).verb]

    def first_control(self) -> str | None:
        """Where keys and a gamepad begin: where they were, if that can still be played."""
        keys = [thing.key for thing in self._on_offer()]
        keys += [button.key or button.label for button in self.buttons() if not button.reason]
        now = self._screen.surface.memory.focus
        return now if now in keys else next(iter(keys), None)

    def control_for(self, command: Command) -> str | None:
        is_open = self._opened is not None and not self._opened[1].closed
        if isinstance(command, Move):
            key, verb = self.moves.control_for(command), verb_for(type(command))
        else:
            key, verb = self.commands.control_for(command), self.commands.name(command)
        if self._opened and is_open:
            return verb if key in (None, self._opened[0].key) else "Close"
        return key

    def _is_selected(self, thing: Thing) -> bool:
        if thing in self.moves.touched or (thing.kind == "card" and self.commands.holds(thing)):
            return True
        choice = own_choice(self.world) if thing in self.moves.offers else None
        fields = zip(picked_fields(type(choice)), values_of(choice), strict=True) if choice else ()
        return any((pick.thing, value) == thing[:2] for (_, pick), value in fields)

    def _put_down(self) -> None:
        if not self._screen.app.guard.repeating:
            self.cancel()

    def _can_be_opened(self, thing: Thing) -> bool:
        if thing.kind == "card":
            return thing.value in faces_of(self.world)
        return any(pile.cards and HIDDEN not in pile.cards for pile in self._piles_of(thing))

    def _piles_of(self, thing: Thing) -> list[CardPile]:
        piles = things.loose_piles(self.world)
        if thing.kind == "seat":
            return [pile for pile in piles if pile.seat == thing.value]
        return [pile for pile in piles if things.pile_thing(pile) == thing]

    def _open(self, thing: Thing) -> None:
        """Show it large, with each of its moves."""
        offers = self.offers(thing)
        first = next((offer for offer in offers if not offer.reason), None)
        answers = [
            Answer(o.verb, o.press, "primary" if o is first else "plain", o.reason or "", o.reason)
            for o in offers
        ]
        if thing.kind == "card":
            dialog = enlarged_card(thing.value, *answers)
            dialog.width = max(dialog.width, 150 * min(3, len(dialog.answers)))
        else:
            body = partial(self._contents, thing)
            dialog = Dialog(self._title(thing), body, [*answers, Answer("Close")], width=640)
        dialog.surface.memory.focus = first.verb if first else "Close"
        self._opened = thing, dialog
        self.ask(dialog)

    def _title(self, thing: Thing) -> str:
        match thing.kind:
            case "seat":
                return self.world.names[int(thing.value)]
            case "pile":
                return pile_title(self.world, self._piles_of(thing)[0])
            case "token" | "track":
                return name_for(token_name(self.world, thing.value))
        return "Which?"

    def _contents(self, thing: Thing) -> Widget:
        width = 88 if self.narrow else 130

        def shown(card: str) -> Widget:
            if card not in faces_of(self.world):
                return PlayingCard(card)
            return PlayingCard(
                card, lambda: self.ask(enlarged_card(card)), width=width, previews=False
            )

        piles = [
            section(f"{name_for(p.name)} · {len(p.cards)}", Flow(list(map(shown, p.cards)), gap=6))
            for p in self._piles_of(thing)
            if p.cards
        ]
        return Column(piles, gap=12)
